/* Copies inside a call, between arrays of one size in bytes. */
#ifndef TRIVET_LIB_MEMORY_COPIES_H
#define TRIVET_LIB_MEMORY_COPIES_H

#include <trivet/array.h>

/* Both are where the context works. On a GPU the copy is queued. */
trivet_status trivet_copy_array(trivet_context *ctx, trivet_array out, trivet_array in);

/* From the host to where the context works. It has finished with in when it returns. */
trivet_status trivet_upload(trivet_context *ctx, trivet_array out, trivet_array in);

/* From a GPU to the host. It waits for the queue. */
trivet_status trivet_download(trivet_context *ctx, trivet_array out, trivet_array in);

#endif
