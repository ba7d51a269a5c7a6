/* Calls that move elements by an array of indices, of any integer type. */
#ifndef TRIVET_INDEXING_H
#define TRIVET_INDEXING_H

#include <trivet/array.h>

TRIVET_BEGIN_DECLARATIONS

/* out[i] = table[indices[i]]. Out may be exactly indices, but not the table. No flags.
   An index outside the table gives a zero element and TRIVET_ERROR_INDEX: from this call, or if
   it was queued, from the next wait or call with a host array. */
TRIVET_API trivet_status trivet_gather(trivet_context *ctx, trivet_array out, trivet_array table,
                                       trivet_array indices, unsigned flags);

TRIVET_END_DECLARATIONS

#endif
