/* Scalars for kernels that take their inputs in device memory. */
#ifndef TRIVET_LIB_MEMORY_SCALARS_H
#define TRIVET_LIB_MEMORY_SCALARS_H

#include "lib/base/view.h"

enum {
    /* More than one call has, so that none of a call's scalars displaces another. */
    TRIVET_SCALAR_SLOTS = 32
};

/* What the slots on the device will hold once the queue has run. */
typedef struct trivet_scalar_slots {
    trivet_element values[TRIVET_SCALAR_SLOTS];
    uint8_t sizes[TRIVET_SCALAR_SLOTS]; /* bytes; 0 in one that holds nothing */
    uint64_t last_use[TRIVET_SCALAR_SLOTS];
    uint64_t uses;
} trivet_scalar_slots;

/* On a GPU, replaces a scalar operand with a view of its value on the device, which is lent as
   scratch memory is. It never waits. Other arrays are left as they are. */
trivet_status trivet_place_scalar(trivet_context *ctx, trivet_array *array);

#endif
