/* Reporting an index that is out of range. */
#ifndef TRIVET_LIB_CALL_INDEX_FAULT_H
#define TRIVET_LIB_CALL_INDEX_FAULT_H

#include <trivet/array.h>

/* The word for a GPU kernel to store 1 in on a bad index, with no atomic, since it may lie across
 * the bus. The next wait reports it. */
trivet_status trivet_watch_indices(trivet_context *ctx, trivet_array *word);

/* Sets the message, and gives TRIVET_ERROR_INDEX. */
trivet_status trivet_index_fault(void);

#endif
