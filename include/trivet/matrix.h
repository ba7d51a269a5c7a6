/* Products and transposes of row-major matrices. docs/matrices.md gives the order of the sums. */
#ifndef TRIVET_MATRIX_H
#define TRIVET_MATRIX_H

#include <trivet/array.h>

TRIVET_BEGIN_DECLARATIONS

enum {
    TRIVET_TRANSPOSE_A = 256, /* use the transpose of a */
    TRIVET_TRANSPOSE_B = 512,
    TRIVET_SHARE_A = 1024, /* trivet_gemm_batch: a is one matrix, which every product uses */
    TRIVET_SHARE_B = 2048,
    TRIVET_CONJUGATE_A = 4096, /* use the conjugate of a, which for a real type is a itself */
    TRIVET_CONJUGATE_B = 8192
};

/* A view of the block whose first element is (row, column). One that does not fit is marked.
   It owns no memory, so free the array that trivet_alloc gave. */
TRIVET_API trivet_matrix trivet_submatrix(trivet_matrix matrix, size_t row, size_t column,
                                          size_t rows, size_t columns);

/* c = alpha * a * b + beta * c. The three have one type: f32, f64, cf32 or cf64. Or c is f32, and
   each of a and b is f32, f16 or bf16. Or c is i32, a and b are i8, and the result wraps.
   Alpha and beta are rounded to c's type; for i32 they must be numbers that it holds.
   As in BLAS, a beta of 0 never reads c, and an alpha of 0 never reads a or b.
   Flags: TRIVET_TRANSPOSE_A, TRIVET_TRANSPOSE_B, TRIVET_CONJUGATE_A, TRIVET_CONJUGATE_B. */
TRIVET_API trivet_status trivet_gemm(trivet_context *ctx, trivet_matrix c, double alpha,
                                     trivet_matrix a, trivet_matrix b, double beta, unsigned flags);

/* Count products at once, each with the bits that trivet_gemm gives. Each of c, a and b is a stack
   of count matrices, one below the other. Flags: those of trivet_gemm, which transpose each matrix
   of a stack, and TRIVET_SHARE_A and TRIVET_SHARE_B. */
TRIVET_API trivet_status trivet_gemm_batch(trivet_context *ctx, trivet_matrix c, double alpha,
                                           trivet_matrix a, trivet_matrix b, double beta,
                                           size_t count, unsigned flags);

/* y = alpha * a * x + beta * y, with the types, alpha and beta of trivet_gemm, but its own order of
   sums. Flags: TRIVET_TRANSPOSE_A, TRIVET_CONJUGATE_A. */
TRIVET_API trivet_status trivet_gemv(trivet_context *ctx, trivet_array y, double alpha,
                                     trivet_matrix a, trivet_array x, double beta, unsigned flags);

/* The same three calls for cf32 and cf64 alone, with a complex alpha and beta. */
TRIVET_API trivet_status trivet_gemm_complex(trivet_context *ctx, trivet_matrix c,
                                             trivet_cf64 alpha, trivet_matrix a, trivet_matrix b,
                                             trivet_cf64 beta, unsigned flags);
TRIVET_API trivet_status trivet_gemm_batch_complex(trivet_context *ctx, trivet_matrix c,
                                                   trivet_cf64 alpha, trivet_matrix a,
                                                   trivet_matrix b, trivet_cf64 beta, size_t count,
                                                   unsigned flags);
TRIVET_API trivet_status trivet_gemv_complex(trivet_context *ctx, trivet_array y, trivet_cf64 alpha,
                                             trivet_matrix a, trivet_array x, trivet_cf64 beta,
                                             unsigned flags);

/* Element (r, c) of out becomes element (c, r) of in, for every type. Not in place. No flags. */
TRIVET_API trivet_status trivet_transpose(trivet_context *ctx, trivet_matrix out, trivet_matrix in,
                                          unsigned flags);

TRIVET_END_DECLARATIONS

#endif
