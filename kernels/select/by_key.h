#ifndef TRIVET_KERNELS_SELECT_BY_KEY_H
#define TRIVET_KERNELS_SELECT_BY_KEY_H

#include "kernels/select/compact.h"

/* The selection is that of the keys. Out is not empty, and the values are apart from the outputs.
 */
trivet_status trivet_reduce_by_key_on_gpu(trivet_context *ctx, const trivet_selection *keys,
                                          trivet_array out, trivet_array values, trivet_op op);

#endif
