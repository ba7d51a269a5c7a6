#include "lib/device/proofs.h"

#include "lib/device/context.h"

trivet_status trivet_prove_once(trivet_context *ctx, bool *holds, trivet_proof proof,
                           trivet_prover *prove)
{
    const unsigned bit = 1U << proof;
    if (!(ctx->proofs_tried & bit) && !ctx->capture) {
        TRIVET_TRY(prove(ctx, holds));
        ctx->proofs_tried |= bit;
        ctx->proofs_held |= *holds ? bit : 0;
    }
    *holds = (ctx->proofs_held & bit) != 0;
    return TRIVET_OK;
}
