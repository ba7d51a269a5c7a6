/* Which generated code the library can run. */
#ifndef TRIVET_LIB_BASE_GENERATED_ABI_H
#define TRIVET_LIB_BASE_GENERATED_ABI_H

#include "lib/base/error.h"

#include <trivet/generated.h>

static inline unsigned trivet_needs_of(const trivet_kernel *kernel)
{
    return kernel->abi >= 2 ? kernel->needs : TRIVET_NEEDS_DENORMALS | TRIVET_NEEDS_DIVISION;
}

static inline unsigned trivet_exemptions_of(const trivet_kernel *kernel)
{
    return kernel->abi >= 2 ? kernel->exemptions : 0;
}

static inline size_t trivet_item_bytes_of(const trivet_kernel *kernel)
{
    return kernel->abi >= 2 ? kernel->item_bytes : 0;
}

static inline size_t trivet_stack_bytes_of(const trivet_kernel *kernel)
{
    return kernel->abi >= 2 ? kernel->stack_bytes : 0;
}

/* But for those, each ABI only gives a meaning to what was zero in those before it. */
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
