/* The checking mode: tries a user's kernel on the CPU, on copies of its arrays, before it runs. */
#ifndef TRIVET_LIB_CALL_CHECKING_H
#define TRIVET_LIB_CALL_CHECKING_H

#include "lib/call/binding.h"

trivet_status trivet_check_kernel(trivet_context *ctx, const trivet_call *call);

#endif
