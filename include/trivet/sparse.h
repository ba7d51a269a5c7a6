/**
 * @file
 * Sparse matrices and their products. docs/sparse.md gives the order of the sums.
 */
#ifndef TRIVET_SPARSE_H
#define TRIVET_SPARSE_H

#include <trivet/array.h>

TRIVET_BEGIN_DECLARATIONS

/** Compressed sparse rows, counted from 0. Row r has the entries from row_starts[r] up to, but not
    including, row_starts[r + 1]. Entry e is values[e], in column indices[e]. A row's entries may be
    in any order, and may repeat a column. All zeros is a valid empty matrix. */
typedef struct trivet_csr {
    trivet_array values;     /**< f32 or f64 */
    trivet_array indices;    /**< i32, u32, i64 or u64, and as long as values */
    trivet_array row_starts; /**< any of those four types, and rows + 1 long */
    size_t rows;
    size_t columns;
    uint64_t reserved[2]; /**< zero */
} trivet_csr;

/**
 * Makes a view of a sparse matrix in compressed rows.
 *
 * It reads no element. Entries that no row has are ignored, so a slice of row_starts gives a view
 * of some of the rows. The view owns no memory.
 *
 * @param values The entries, of f32 or f64.
 * @param indices The column of each, as an integer of 32 or 64 bits. It is as long as values.
 * @param row_starts Where each row's entries start, and then where the last row's end, as integers
 *     of 32 or 64 bits. Its length is `rows + 1`.
 * @param rows The number of rows.
 * @param columns The number of columns.
 * @view
 */
TRIVET_API trivet_csr trivet_as_csr(trivet_array values, trivet_array indices,
                                    trivet_array row_starts, size_t rows, size_t columns);

/**
 * Multiplies a vector by a sparse matrix.
 *
 * It sets `y = alpha * a * x + beta * y`. An index outside the columns is bad, and so is a row
 * start that is negative, past the length of values or below the one before it. Then y may hold
 * anything.
 *
 * @context
 * @param y It has the type of a's values, and an element for each row.
 * @param alpha It is rounded to that type. If it is 0, a and x are never read.
 * @param a From trivet_as_csr. If it has rows but no columns, its values must be empty.
 * @param x It has that type, and an element for each column.
 * @param beta It is rounded to that type. If it is 0, y is never read.
 * @noflags @apart @statuses @badindex
 */
TRIVET_API trivet_status trivet_spmv(trivet_context *ctx, trivet_array y, double alpha,
                                     trivet_csr a, trivet_array x, double beta, unsigned flags);

/**
 * Multiplies a dense matrix by a sparse one.
 *
 * It sets `c = alpha * a * b + beta * c`. Each column has the bits and the errors that trivet_spmv
 * gives for it.
 *
 * @context
 * @param c It has the type of a's values, a's rows, and b's columns.
 * @param alpha As for trivet_spmv.
 * @param a From trivet_as_csr. If it has rows but no columns, its values must be empty.
 * @param b It has that type, and a row for each column of a.
 * @param beta As for trivet_spmv.
 * @noflags @apart @statuses @badindex
 */
TRIVET_API trivet_status trivet_spmm(trivet_context *ctx, trivet_matrix c, double alpha,
                                     trivet_csr a, trivet_matrix b, double beta, unsigned flags);

TRIVET_END_DECLARATIONS

#endif
