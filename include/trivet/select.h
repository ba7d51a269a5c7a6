/* Calls that keep some elements, in order. None has flags.

   count[0], a 32- or 64-bit integer, receives the number of results. An output may have any length:
   results that do not fit are counted but dropped, and elements past the results are unchanged.
   An output may be exactly its input. */
#ifndef TRIVET_SELECT_H
#define TRIVET_SELECT_H

#include <trivet/convert.h>

TRIVET_BEGIN_DECLARATIONS

/* Keeps in[i] where mask[i], which is u8 or i8, is not 0. */
TRIVET_API trivet_status trivet_select(trivet_context *ctx, trivet_array out, trivet_array count,
                                       trivet_array in, trivet_array mask, unsigned flags);

/* Keeps in[i] where it compares so with value[0]. */
TRIVET_API trivet_status trivet_select_if(trivet_context *ctx, trivet_array out, trivet_array count,
                                          trivet_comparison comparison, trivet_array in,
                                          trivet_array value, unsigned flags);

/* Keeps the first of each run of neighbours that have equal bits. */
TRIVET_API trivet_status trivet_unique(trivet_context *ctx, trivet_array out, trivet_array count,
                                       trivet_array in, unsigned flags);

/* For each such run of keys, gives its key and its values combined as by trivet_reduce, though in
   an order of their own. The two outputs have one length. */
TRIVET_API trivet_status trivet_reduce_by_key(trivet_context *ctx, trivet_array out_keys,
                                              trivet_array out_values, trivet_array count,
                                              trivet_op op, trivet_array keys, trivet_array values,
                                              unsigned flags);

TRIVET_END_DECLARATIONS

#endif
