/**
 * @file
 * Products and transposes of row-major matrices. docs/matrices.md gives the order of the sums.
 */
#ifndef TRIVET_MATRIX_H
#define TRIVET_MATRIX_H

#include <trivet/array.h>

TRIVET_BEGIN_DECLARATIONS

enum {
    TRIVET_TRANSPOSE_A = 256, /**< use the transpose of a */
    TRIVET_TRANSPOSE_B = 512,
    TRIVET_SHARE_A = 1024, /**< trivet_gemm_batch: a is one matrix, which every product uses */
    TRIVET_SHARE_B = 2048,
    TRIVET_CONJUGATE_A = 4096, /**< use the conjugate of a, which for a real type is a itself */
    TRIVET_CONJUGATE_B = 8192
};

/**
 * Makes a view of a block of a matrix.
 *
 * It owns no memory, so keep the array that trivet_alloc gave, and free that.
 *
 * @param matrix Any matrix, in which the block must fit.
 * @param row The block's first row.
 * @param column Its first column.
 * @param rows Its number of rows.
 * @param columns Its number of columns.
 * @view
 */
TRIVET_API trivet_matrix trivet_submatrix(trivet_matrix matrix, size_t row, size_t column,
                                          size_t rows, size_t columns);

/**
 * Multiplies two matrices.
 *
 * It sets `c = alpha * a * b + beta * c`. The three have one type, which is f32, f64, cf32 or cf64.
 * Or c is f32, and each of a and b is f32, f16 or bf16. Or c is i32, a and b are i8, and the result
 * wraps.
 *
 * @context
 * @param c It has m rows and n columns.
 * @param alpha It is rounded to c's type, and for i32 must be a number that it holds. If it is 0, a
 *     and b are never read.
 * @param a After any transpose, it has m rows and k columns.
 * @param b After any transpose, it has k rows and n columns.
 * @param beta It is rounded as alpha is. If it is 0, c is never read.
 * @param flags Any of TRIVET_TRANSPOSE_A, TRIVET_TRANSPOSE_B, TRIVET_CONJUGATE_A and
 *     TRIVET_CONJUGATE_B.
 * @apart @statuses
 */
TRIVET_API trivet_status trivet_gemm(trivet_context *ctx, trivet_matrix c, double alpha,
                                     trivet_matrix a, trivet_matrix b, double beta, unsigned flags);

/**
 * Multiplies many pairs of matrices at once.
 *
 * Each product has the types and the bits of trivet_gemm. A stack is count matrices, one below the
 * other.
 *
 * @context
 * @param c A stack of the results.
 * @param alpha As for trivet_gemm.
 * @param a A stack of the left factors.
 * @param b A stack of the right factors.
 * @param beta As for trivet_gemm.
 * @param count The number of products.
 * @param flags Those of trivet_gemm, which apply to each matrix of a stack. With TRIVET_SHARE_A or
 *     TRIVET_SHARE_B, that factor is one matrix, which every product uses.
 * @apart @statuses
 */
TRIVET_API trivet_status trivet_gemm_batch(trivet_context *ctx, trivet_matrix c, double alpha,
                                           trivet_matrix a, trivet_matrix b, double beta,
                                           size_t count, unsigned flags);

/**
 * Multiplies a vector by a matrix.
 *
 * It sets `y = alpha * a * x + beta * y`, with the types of trivet_gemm, but an order of sums of
 * its own.
 *
 * @context
 * @param y It has an element for each row of a, after any transpose.
 * @param alpha As for trivet_gemm.
 * @param a The matrix.
 * @param x It has an element for each column of a, after any transpose.
 * @param beta As for trivet_gemm.
 * @param flags Any of TRIVET_TRANSPOSE_A and TRIVET_CONJUGATE_A.
 * @apart @statuses
 */
TRIVET_API trivet_status trivet_gemv(trivet_context *ctx, trivet_array y, double alpha,
                                     trivet_matrix a, trivet_array x, double beta, unsigned flags);

/**
 * Multiplies two complex matrices, with complex factors.
 *
 * It is otherwise as trivet_gemm.
 *
 * @context
 * @param c Of cf32 or cf64, with m rows and n columns.
 * @param alpha The factor of the product.
 * @param a It has c's type, and after any transpose m rows and k columns.
 * @param b It has c's type, and after any transpose k rows and n columns.
 * @param beta The factor of c.
 * @param flags Those of trivet_gemm.
 * @apart @statuses
 */
TRIVET_API trivet_status trivet_gemm_complex(trivet_context *ctx, trivet_matrix c,
                                             trivet_cf64 alpha, trivet_matrix a, trivet_matrix b,
                                             trivet_cf64 beta, unsigned flags);

/**
 * Multiplies many pairs of complex matrices at once, with complex factors.
 *
 * It is otherwise as trivet_gemm_batch.
 *
 * @context
 * @param c A stack of the results, of cf32 or cf64.
 * @param alpha The factor of each product.
 * @param a A stack of the left factors, with c's type.
 * @param b A stack of the right factors, with c's type.
 * @param beta The factor of c.
 * @param count The number of products.
 * @param flags Those of trivet_gemm_batch.
 * @apart @statuses
 */
TRIVET_API trivet_status trivet_gemm_batch_complex(trivet_context *ctx, trivet_matrix c,
                                                   trivet_cf64 alpha, trivet_matrix a,
                                                   trivet_matrix b, trivet_cf64 beta, size_t count,
                                                   unsigned flags);

/**
 * Multiplies a complex vector by a matrix, with complex factors.
 *
 * It is otherwise as trivet_gemv.
 *
 * @context
 * @param y Of cf32 or cf64, with an element for each row of a, after any transpose.
 * @param alpha The factor of the product.
 * @param a It has y's type.
 * @param x It has y's type, and an element for each column of a, after any transpose.
 * @param beta The factor of y.
 * @param flags Those of trivet_gemv.
 * @apart @statuses
 */
TRIVET_API trivet_status trivet_gemv_complex(trivet_context *ctx, trivet_array y, trivet_cf64 alpha,
                                             trivet_matrix a, trivet_array x, trivet_cf64 beta,
                                             unsigned flags);

/**
 * Transposes a matrix.
 *
 * @context
 * @param out It has in's type, and as many rows as in has columns, and as many columns as in has
 *     rows.
 * @param in Of any type.
 * @noflags @apart @statuses
 */
TRIVET_API trivet_status trivet_transpose(trivet_context *ctx, trivet_matrix out, trivet_matrix in,
                                          unsigned flags);

TRIVET_END_DECLARATIONS

#endif
