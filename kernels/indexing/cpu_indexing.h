/* Gather and scatter on CPU threads. A bad index gives TRIVET_ERROR_INDEX, once the rest is done.
 */
#ifndef TRIVET_KERNELS_INDEXING_CPU_INDEXING_H
#define TRIVET_KERNELS_INDEXING_CPU_INDEXING_H

#include "lib/family.h"

trivet_status trivet_gather_on_cpu(trivet_context *ctx, trivet_array out, trivet_array table,
                                   trivet_array indices);
trivet_status trivet_gather_rows_on_cpu(trivet_context *ctx, trivet_matrix out, trivet_matrix table,
                                        trivet_array indices);
trivet_status trivet_scatter_on_cpu(trivet_context *ctx, trivet_array out, trivet_array in,
                                    trivet_array indices, bool are_distinct);

#endif
