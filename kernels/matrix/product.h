/* What GEMM and GEMV share: a batch of products, and the steps that make it. */
#ifndef TRIVET_KERNELS_MATRIX_PRODUCT_H
#define TRIVET_KERNELS_MATRIX_PRODUCT_H

#include "kernels/common/element.h"

typedef struct trivet_factor {
    trivet_array array;
    size_t stride;
    size_t step; /* elements from one product's matrix to the next one's */
    bool is_transposed;
    bool is_conjugated;
} trivet_factor;

/* Count times, c (m x n) = alpha * a (m x k) * b (k x n) + beta * c. The results are stacked.
   For GEMV, m is 1, a is the vector, and b is the matrix. Sizes count elements, even complex
   ones. Alpha and beta are rounded already, and a factor's type may be narrower than c's. */
typedef struct trivet_product {
    trivet_array c;
    size_t c_stride;
    trivet_factor a;
    trivet_factor b;
    size_t m;
    size_t n;
    size_t k;
    size_t count;
    double alpha;
    double beta;
    size_t slice_length;
    size_t slices;
} trivet_product;

/* Writes each slice of each product to m rows of its own in c, scaled by alpha and beta. */
typedef trivet_status trivet_multiplier(trivet_context *ctx, const trivet_product *p);

trivet_multiplier trivet_gemm_on_cpu, trivet_gemm_on_gpu, trivet_gemv_on_gpu;
trivet_multiplier trivet_gemm_recoded_on_gpu, trivet_gemv_on_cpu;

trivet_status trivet_transpose_on_gpu(trivet_context *ctx, trivet_matrix out, trivet_matrix in);

/* Adds up the slices' sums into c. With no slices, c becomes beta * c. */
trivet_status trivet_finish_product(trivet_context *ctx, const trivet_product *p,
                                    trivet_array sums);

/* A complex term counts as two, but the length is in elements. */
size_t trivet_slice_length(const trivet_product *p, size_t results, size_t wanted_sums,
                           size_t shortest);

/* Makes the products, whose slice_length is set, and spoils p. The arrays are where the context
 * works. */
trivet_status trivet_make_products(trivet_context *ctx, trivet_product *p,
                                   trivet_multiplier *multiply);

static inline trivet_array trivet_array_from(trivet_array array, size_t first)
{
    return trivet_slice(array, first, array.count - first);
}

/* Pieces of a batch. Slices can be cut only from one product, and rows only from one slice. */
trivet_product trivet_some_products(const trivet_product *p, size_t first, size_t count);
trivet_product trivet_some_slices(const trivet_product *p, size_t first, size_t count);
trivet_product trivet_some_rows(const trivet_product *p, size_t first, size_t count);

/* A complex c becomes its parts, in twice as many columns. */
trivet_product trivet_with_real_results(const trivet_product *p);

#endif
