/* Selection on CPU threads. These take no notice of a selection's places. */
#ifndef TRIVET_KERNELS_SELECT_CPU_SELECT_H
#define TRIVET_KERNELS_SELECT_CPU_SELECT_H

#include "kernels/select/compact.h"

trivet_status trivet_compact_on_cpu(trivet_context *ctx, const trivet_selection *selection);

/* Keys selects the starts of runs. Out is not empty, and is apart from the values. */
trivet_status trivet_reduce_by_key_on_cpu(trivet_context *ctx, const trivet_selection *keys,
                                          trivet_array out, trivet_array values, int op);

#endif
