/* Reporting an index that is out of range. */
#ifndef TRIVET_LIB_CALL_INDEX_FAULT_H
#define TRIVET_LIB_CALL_INDEX_FAULT_H

#include <trivet/array.h>

/* The word for a GPU kernel to set to 1 on a bad index. The next wait reports it. */
trivet_status trivet_watch_indices(trivet_context *ctx, trivet_array *word);

/* Sets the message, and gives TRIVET_ERROR_INDEX. */
trivet_status trivet_index_fault(void);

#endif
