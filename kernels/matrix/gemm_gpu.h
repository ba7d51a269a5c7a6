/* The ways in which a GPU makes a product. All give the same bits. */
#ifndef TRIVET_KERNELS_MATRIX_GEMM_GPU_H
#define TRIVET_KERNELS_MATRIX_GEMM_GPU_H

#include "kernels/matrix/product.h"

typedef enum trivet_tiling {
    TRIVET_SMALL_TILES,
    TRIVET_MEDIUM_TILES,
    TRIVET_LARGE_TILES,
    TRIVET_SMALL_MMA_TILES,
    TRIVET_MEDIUM_MMA_TILES,
    TRIVET_LARGE_MMA_TILES
} trivet_tiling;

trivet_status trivet_gemm_in_tiles(trivet_context *ctx, const trivet_product *p,
                                   trivet_tiling tiles);

/* On other devices their sums would spill out of the registers. */
bool trivet_suits_large_tiles(const trivet_abilities *can);

/* With no tiles, for one slice of few terms. */
trivet_multiplier trivet_gemm_directly;

/* One product of i8 on a matrix unit. */
trivet_multiplier trivet_gemm_of_packed_bytes;

/* For i8, in whichever way is quicker. */
trivet_multiplier trivet_gemm_of_bytes_on_gpu;

trivet_prover trivet_prove_f64_matrix_unit, trivet_prove_i8_matrix_unit;

#endif
