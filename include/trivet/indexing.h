/**
 * @file
 * Calls that move elements by an array of indices, of any integer type.
 */
#ifndef TRIVET_INDEXING_H
#define TRIVET_INDEXING_H

#include <trivet/array.h>

TRIVET_BEGIN_DECLARATIONS

enum {
    TRIVET_DISTINCT_INDICES = 4 /**< trivet_scatter: a promise that no index repeats, for speed */
};

/**
 * Looks elements up in a table.
 *
 * It sets `out[i] = table[indices[i]]`. An index outside the table gives an element of zeros.
 *
 * @context
 * @param out Of any type that is not complex.
 * @param table It has out's type. It may be empty only if indices is.
 * @param indices Of any integer type, with out's length.
 * @noflags
 * @overlap Out may be exactly indices, if their elements have one size. It must not overlap the
 *     table.
 * @statuses @badindex
 */
TRIVET_API trivet_status trivet_gather(trivet_context *ctx, trivet_array out, trivet_array table,
                                       trivet_array indices, unsigned flags);

/**
 * Looks rows up in a table.
 *
 * Row i of out becomes row `indices[i]` of the table. An index outside the table gives a row of
 * zeros.
 *
 * @context
 * @param out Of any type that is not complex.
 * @param table It has out's type and columns. It may have no rows only if indices is empty.
 * @param indices Of any integer type, one for each row of out.
 * @noflags @apart @statuses @badindex
 */
TRIVET_API trivet_status trivet_gather_rows(trivet_context *ctx, trivet_matrix out,
                                            trivet_matrix table, trivet_array indices,
                                            unsigned flags);

/**
 * Writes elements to the places that an array of indices gives.
 *
 * It sets `out[indices[i]] = in[i]`, as if in order, so where an index repeats, the last one wins.
 * An index outside out is skipped.
 *
 * @context
 * @param out Of any type that is not complex. Its other elements stay as they were. It may be empty
 *     only if indices is.
 * @param in It has out's type, and the length of indices, or is broadcast from 1.
 * @param indices Of any integer type.
 * @param flags 0, or TRIVET_DISTINCT_INDICES, which promises that no index repeats, and is faster.
 * @apart @statuses @badindex
 */
TRIVET_API trivet_status trivet_scatter(trivet_context *ctx, trivet_array out, trivet_array in,
                                        trivet_array indices, unsigned flags);

TRIVET_END_DECLARATIONS

#endif
