/* The launches of reductions and dot products, on arrays that are not empty. */
#ifndef TRIVET_KERNELS_REDUCE_GPU_H
#define TRIVET_KERNELS_REDUCE_GPU_H

#include "lib/family.h"

/* What is reduced: the elements of in, or with factors their products. */
typedef struct trivet_terms {
    trivet_array in;
    trivet_array factors; /* all zeros if there are none */
    trivet_op op;
} trivet_terms;

/* Integers wrap, so a 64-bit sum serves every narrower one. */
static inline trivet_type trivet_accumulator_of(trivet_type in, trivet_type out)
{
    if (trivet_type_size(out) <= trivet_type_size(in))
        return in;
    return trivet_is_float(in) ? TRIVET_F64 : TRIVET_U64;
}

/* How many terms make a tile, for results of this type. */
size_t trivet_gpu_tile_length(const trivet_terms *terms, trivet_type type);

/* One result for each tile. Only a single result may be narrower than the accumulator. */
trivet_status trivet_reduce_tiles_on_gpu(trivet_context *ctx, trivet_array results,
                                         const trivet_terms *terms);

trivet_status trivet_reduce_on_gpu(trivet_context *ctx, trivet_array out, trivet_terms terms);

/* Kind is as in order_kind.h. */
trivet_status trivet_find_extreme_on_gpu(trivet_context *ctx, trivet_array index, trivet_array in,
                                         int kind);

#endif
