/* Conversions inside other calls, on non-empty arrays that are where the context works. */
#ifndef TRIVET_KERNELS_COMMON_CONVERT_H
#define TRIVET_KERNELS_COMMON_CONVERT_H

#include "lib/family.h"

trivet_status trivet_convert_array(trivet_context *ctx, trivet_array out, trivet_array in,
                                   bool truncates);

trivet_status trivet_count_up(trivet_context *ctx, trivet_array out, int64_t first, int64_t step);

/* Copies exactly into an accumulator's type: one as wide or wider, of either sign. */
trivet_status trivet_widen_into(trivet_context *ctx, trivet_array out, trivet_array in);

/* Replaces *array with an exact copy in scratch memory, if the accumulator's type is wider. */
trivet_status trivet_widen(trivet_context *ctx, trivet_array *array, trivet_type accumulator);

/* Between two different types, of which neither is a float of 16 bits. */
void trivet_convert_on_cpu(const trivet_cpu *cpu, const trivet_array *out, const trivet_array *in,
                           bool truncates);

#endif
