/* The ways in which a GPU makes a product. All give the same bits. */
#ifndef TRIVET_KERNELS_MATRIX_GEMM_GPU_H
#define TRIVET_KERNELS_MATRIX_GEMM_GPU_H

#include "kernels/matrix/product.h"

enum {
    GPU_VECTOR_BYTES = 16
};

/* The first arguments of most kernels, which gpu_place.h calls products. */
#define PRODUCT_ARGUMENTS(p)                                                                       \
    (p)->c, (int64_t)(p)->c_stride, (p)->a.array, (int64_t)(p)->a.stride, (int64_t)(p)->a.step,    \
        (p)->b.array, (int64_t)(p)->b.stride, (int64_t)(p)->b.step,                                \
        (p)->a.is_transposed | (p)->b.is_transposed << 1, (int64_t)(p)->m, (int64_t)(p)->n,        \
        (int64_t)(p)->k, (int)(p)->slice_length, (uint32_t)(p)->slices,                            \
        trivet_element_of((p)->c.type, (p)->alpha), trivet_element_of((p)->c.type, (p)->beta)

typedef enum trivet_tiling {
    TRIVET_SMALL_TILES,
    TRIVET_MEDIUM_TILES,
    TRIVET_TALL_TILES,
    TRIVET_LARGE_TILES,
    TRIVET_SMALL_MMA_TILES,
    TRIVET_MEDIUM_MMA_TILES,
    TRIVET_LARGE_MMA_TILES
} trivet_tiling;

trivet_multiplier trivet_gemm_in_best_tiles;

/* Where they can, so many groups share the last tiles. They are at most as many as the tiles. */
trivet_status trivet_gemm_in_tiles(trivet_context *ctx, const trivet_product *p,
                                   trivet_tiling tiles, size_t sharers);

/* And tall ones. On other devices their sums would spill out of the registers. */
bool trivet_suits_large_tiles(const trivet_abilities *can);

/* How many rows and columns fit in local memory with all their terms. A shallow product needs two.
 */
size_t trivet_shallow_lines(const trivet_product *p);
trivet_status trivet_gemm_shallow(trivet_context *ctx, const trivet_product *p, bool in_blocks);

/* For few results of many terms. */
trivet_multiplier trivet_gemm_deep;

/* For a batch of tiny products. */
trivet_multiplier trivet_gemm_directly;

/* For i8 on a matrix unit. If it had no memory, it has written nothing. */
trivet_status trivet_gemm_of_packed_bytes(trivet_context *ctx, const trivet_product *p,
                                          bool *had_memory);

/* For i8, in whichever way is quicker. */
trivet_multiplier trivet_gemm_of_bytes_on_gpu;

trivet_prover trivet_prove_f64_matrix_unit, trivet_prove_i8_matrix_unit;

#endif
