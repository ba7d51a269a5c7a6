#include "lib/device/proofs.h"

#include "lib/device/context.h"

static const char *const subjects[] = {
    [TRIVET_PROOF_OF_F64_MATRIX_UNIT] = "the tensor cores for f64",
    [TRIVET_PROOF_OF_I8_MATRIX_UNIT] = "the tensor cores for i8"};

trivet_status trivet_prove_once(trivet_context *ctx, bool *holds, trivet_proof proof,
                                trivet_prover *prove)
{
    const unsigned bit = 1U << proof;
    if (!(ctx->proofs_tried & bit) && !ctx->capture) {
        TRIVET_TRY(prove(ctx, holds));
        ctx->proofs_tried |= bit;
        ctx->proofs_held |= *holds ? bit : 0;
        TRIVET_LOG(
            &ctx->log, TRIVET_LOG_EVENTS, "%s %s", subjects[proof],
            *holds ? "gave the known answers"
                   : "are not used: this build has no code for them, or they gave other answers");
    }
    if (!(ctx->proofs_tried & bit))
        TRIVET_LOG(&ctx->log, TRIVET_LOG_EVENTS,
                   "%s are not used: they cannot be checked during a capture", subjects[proof]);
    *holds = (ctx->proofs_held & bit) != 0;
    return TRIVET_OK;
}
