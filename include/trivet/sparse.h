/* Sparse matrices and their products. docs/sparse.md gives the order of the sums. */
#ifndef TRIVET_SPARSE_H
#define TRIVET_SPARSE_H

#include <trivet/array.h>

TRIVET_BEGIN_DECLARATIONS

/* Compressed sparse rows, counted from 0. Row r has the entries from row_starts[r] up to, but not
   including, row_starts[r + 1]. Entry e is values[e], in column indices[e]. A row's entries may be
   in any order, and may repeat a column. All zeros is a valid empty matrix. */
typedef struct trivet_csr {
    trivet_array values;     /* f32 or f64 */
    trivet_array indices;    /* i32, u32, i64 or u64, and as long as values */
    trivet_array row_starts; /* any of those four types, and rows + 1 long */
    size_t rows;
    size_t columns;
    uint64_t reserved[2]; /* zero */
} trivet_csr;

/* The view is marked if a length is wrong. It reads no element, and owns nothing. Entries that no
   row has are ignored, so a slice of row_starts gives a view of some of the rows. */
TRIVET_API trivet_csr trivet_as_csr(trivet_array values, trivet_array indices,
                                    trivet_array row_starts, size_t rows, size_t columns);

/* y = alpha * a * x + beta * y. Alpha and beta are rounded to the element type. A beta of 0 never
   reads y, and an alpha of 0 never reads a or x. No flags.

   An index outside the columns, or a row start that is negative, past the length of values or below
   the one before it, gives TRIVET_ERROR_INDEX: from this call, or if it was queued, from the next
   wait, or a later call that uses the device and a host array. Then y may hold anything. */
TRIVET_API trivet_status trivet_spmv(trivet_context *ctx, trivet_array y, double alpha,
                                     trivet_csr a, trivet_array x, double beta, unsigned flags);

/* c = alpha * a * b + beta * c, as trivet_spmv for each column, with its bits and errors.
   No flags. */
TRIVET_API trivet_status trivet_spmm(trivet_context *ctx, trivet_matrix c, double alpha,
                                     trivet_csr a, trivet_matrix b, double beta, unsigned flags);

TRIVET_END_DECLARATIONS

#endif
