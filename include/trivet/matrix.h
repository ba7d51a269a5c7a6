/* Products and transposes of row-major matrices. docs/matrices.md gives the order of the sums. */
#ifndef TRIVET_MATRIX_H
#define TRIVET_MATRIX_H

#include <trivet/array.h>

TRIVET_BEGIN_DECLARATIONS

enum {
    TRIVET_TRANSPOSE_A = 256, /* use the transpose of a */
    TRIVET_TRANSPOSE_B = 512,
    TRIVET_SHARE_A = 1024, /* trivet_gemm_batch: a is one matrix, which every product uses */
    TRIVET_SHARE_B = 2048
};

/* A view of the block whose first element is (row, column). One that does not fit is marked.
   It owns no memory, so free the array that trivet_alloc gave. */
TRIVET_API trivet_matrix trivet_submatrix(trivet_matrix matrix, size_t row, size_t column,
                                          size_t rows, size_t columns);

/* c = alpha * a * b + beta * c, for f32 and f64. Alpha and beta are rounded to the element type.
   As in BLAS, a beta of 0 never reads c, and an alpha of 0 never reads a or b.
   Flags: TRIVET_TRANSPOSE_A, TRIVET_TRANSPOSE_B. */
TRIVET_API trivet_status trivet_gemm(trivet_context *ctx, trivet_matrix c, double alpha,
                                     trivet_matrix a, trivet_matrix b, double beta, unsigned flags);

/* Count products at once, each with the bits that trivet_gemm gives. Each of c, a and b is a stack
   of count matrices, one below the other. Flags: those of trivet_gemm, which transpose each matrix
   of a stack, and TRIVET_SHARE_A and TRIVET_SHARE_B. */
TRIVET_API trivet_status trivet_gemm_batch(trivet_context *ctx, trivet_matrix c, double alpha,
                                           trivet_matrix a, trivet_matrix b, double beta,
                                           size_t count, unsigned flags);

/* y = alpha * a * x + beta * y, with alpha and beta as in trivet_gemm, but its own order of sums.
   Flags: TRIVET_TRANSPOSE_A. */
TRIVET_API trivet_status trivet_gemv(trivet_context *ctx, trivet_array y, double alpha,
                                     trivet_matrix a, trivet_array x, double beta, unsigned flags);

/* Element (r, c) of out becomes element (c, r) of in, for integers, f32 and f64. Not in place.
   No flags. */
TRIVET_API trivet_status trivet_transpose(trivet_context *ctx, trivet_matrix out, trivet_matrix in,
                                          unsigned flags);

TRIVET_END_DECLARATIONS

#endif
