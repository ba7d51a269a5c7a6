/**
 * @file
 * Combining elements by an array of indices, of any integer type: group-by, and weighted counts. Op
 * is TRIVET_ADD, TRIVET_MUL, TRIVET_MIN or TRIVET_MAX. Out is read too, so fill it first.
 *
 * Float results have the same bits in every run and on every back end; docs/grouping.md gives the
 * order. A bad index is skipped, and gives TRIVET_ERROR_INDEX as trivet_scatter's does.
 */
#ifndef TRIVET_GROUPING_H
#define TRIVET_GROUPING_H

#include <trivet/array.h>

TRIVET_BEGIN_DECLARATIONS

/**
 * Combines elements into the places that an array of indices gives, as a group-by does.
 *
 * It sets `out[indices[i]] = out[indices[i]] op in[i]` for every i. Float results have the same
 * bits in every run and on every exact device, but for a NaN's sign and payload. An index outside
 * out is skipped.
 *
 * @context
 * @param out Of integers, f32 or f64. It is read too, so fill it first. It may be empty only if
 *     indices is.
 * @param op TRIVET_ADD, TRIVET_MUL, TRIVET_MIN or TRIVET_MAX.
 * @param in It has out's type, and the length of indices, or is broadcast from 1. So adding a
 *     scalar 1 counts.
 * @param indices Of any integer type.
 * @noflags @apart @statuses @badindex
 */
TRIVET_API trivet_status trivet_scatter_reduce(trivet_context *ctx, trivet_array out, trivet_op op,
                                               trivet_array in, trivet_array indices,
                                               unsigned flags);

/**
 * Combines rows into the rows that an array of indices gives.
 *
 * It is as trivet_scatter_reduce, for row `indices[i]` of out and row i of in.
 *
 * @context
 * @param out Of integers, f32 or f64. It is read too, so fill it first. It may have no rows only if
 *     indices is empty.
 * @param op TRIVET_ADD, TRIVET_MUL, TRIVET_MIN or TRIVET_MAX.
 * @param in It has out's type and columns.
 * @param indices Of any integer type, one for each row of in.
 * @noflags @apart @statuses @badindex
 */
TRIVET_API trivet_status trivet_scatter_reduce_rows(trivet_context *ctx, trivet_matrix out,
                                                    trivet_op op, trivet_matrix in,
                                                    trivet_array indices, unsigned flags);

TRIVET_END_DECLARATIONS

#endif
