/* Showing that a device runs a built-in program rightly. */
#ifndef TRIVET_LIB_CALL_PROOF_H
#define TRIVET_LIB_CALL_PROOF_H

#include "lib/device/builtins.h"

/* Wrong results are a TRIVET_ERROR_DEVICE. */
trivet_status trivet_prove(trivet_context *ctx, const trivet_builtin *builtin);

#endif
