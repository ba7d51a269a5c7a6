#include "lib/memory/sharing.h"

enum {
    /* Below this, a copy costs less than a driver takes to map the pages. */
    MIN_SHARED_BYTES = 64 << 10,
    /* The host judges a view's alignment by its offset, so a buffer must start aligned. */
    SHARED_ALIGNMENT = 16
};

bool trivet_can_share(const trivet_context *ctx)
{
    return ctx->backend->share && ctx->entry.facts.is_gpu &&
           trivet_abilities_of(ctx)->shares_memory;
}

bool trivet_share_array(trivet_context *ctx, trivet_array *shared, trivet_array host,
                        bool is_written)
{
    const size_t bytes = trivet_bytes_of(host);
    trivet_reason ignored;
    void *memory;
    if (bytes < MIN_SHARED_BYTES || (uintptr_t)host.data % SHARED_ALIGNMENT != 0 ||
        ctx->backend->share(ctx->queue, &memory, host.data, bytes, is_written, &ignored) !=
            TRIVET_OK)
        return false;
    if (trivet_new_buffer(ctx, shared, memory, host.type, host.count, &ignored) == TRIVET_OK)
        return true;
    ctx->backend->release(ctx->queue, memory, &ignored);
    return false;
}

trivet_status trivet_reclaim(trivet_context *ctx, trivet_array shared)
{
    return ctx->backend->reclaim(ctx->queue, shared.buffer->memory, trivet_bytes_of(shared),
                                 trivet_why());
}

void trivet_end_sharing(trivet_context *ctx, trivet_array *shared)
{
    trivet_reason ignored;
    ctx->backend->release(ctx->queue, shared->buffer->memory, &ignored);
    trivet_free_buffer(shared);
}
