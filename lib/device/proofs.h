/* Checks of a device that are made once for a context, on first need. */
#ifndef TRIVET_LIB_DEVICE_PROOFS_H
#define TRIVET_LIB_DEVICE_PROOFS_H

#include <stdbool.h>
#include <trivet/context.h>

typedef enum trivet_proof {
    TRIVET_PROOF_OF_F64_MATRIX_UNIT,
    TRIVET_PROOF_OF_I8_MATRIX_UNIT
} trivet_proof;

typedef trivet_status trivet_prover(trivet_context *ctx, bool *holds);

/* A prover waits for the queue, so during a capture nothing holds that is not proven yet. */
trivet_status trivet_prove_once(trivet_context *ctx, bool *holds, trivet_proof proof,
                                trivet_prover *prove);

#endif
