/* The memory of freed arrays, which a context keeps for its next ones. Work that is still queued on
   it runs before any on the next array, since the queue is in order. So neither end waits. */
#ifndef TRIVET_LIB_MEMORY_ARRAY_POOL_H
#define TRIVET_LIB_MEMORY_ARRAY_POOL_H

#include "lib/memory/buffer.h"

/* False if the host is out of memory. The next three need it. */
bool trivet_open_array_pool(trivet_context *ctx);

/* Idle memory for an array of this size, or NULL. */
trivet_buffer *trivet_reuse_buffer(trivet_context *ctx, size_t bytes);

/* Failing that, makes room for new memory, and gives its size, which may suit later arrays too. */
size_t trivet_plan_buffer(trivet_context *ctx, size_t bytes);

/* Takes on that new memory, of which the array uses so many bytes. */
void trivet_adopt_buffer(trivet_buffer *buffer, size_t bytes);

/* For any buffer whose array has ended, from any thread. Releases it unless it can be kept. */
void trivet_retire_buffer(trivet_buffer *buffer, bool may_be_kept);

/* The bytes of freed arrays that the context still holds. */
size_t trivet_idle_array_bytes(const trivet_context *ctx);

/* Releases idle memory that stands in the way of so many new bytes. */
void trivet_make_way(trivet_context *ctx, size_t bytes);

/* Release all the idle memory of the context, or of every context on its device. They return
   whether there was any. */
bool trivet_trim_array_pool(trivet_context *ctx);
bool trivet_trim_array_pools(const trivet_context *ctx);

void trivet_close_array_pool(trivet_context *ctx);

#endif
