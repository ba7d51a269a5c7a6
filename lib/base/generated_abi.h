/* Which generated code the library can run. */
#ifndef TRIVET_LIB_BASE_GENERATED_ABI_H
#define TRIVET_LIB_BASE_GENERATED_ABI_H

#include "lib/base/error.h"

#include <trivet/generated.h>

/* Each ABI only gives a meaning to what was zero in those before it, so all are read alike. */
static inline trivet_status trivet_check_abi(const trivet_kernel *kernel)
{
    if (kernel->abi > TRIVET_GENERATED_ABI)
        return TRIVET_REFUSE(
            "a kernel is from a trivet-kernel newer than this libtrivet %s; upgrade the library",
            trivet_version());
    if (kernel->abi == 0 || kernel->parameter_count > TRIVET_MAX_PARAMETERS)
        return TRIVET_REFUSE("a kernel was not written by trivet-kernel; pass its NAME_kernel");
    return TRIVET_OK;
}

#endif
