/* Scalars for kernels that take their inputs in device memory. */
#ifndef TRIVET_LIB_MEMORY_SCALARS_H
#define TRIVET_LIB_MEMORY_SCALARS_H

#include <trivet/array.h>

/* On a GPU, replaces a scalar operand with a view of its value on the device, which is lent as
   scratch memory is. It never waits. Other arrays are left as they are. */
trivet_status trivet_place_scalar(trivet_context *ctx, trivet_array *array);

#endif
