#include "lib/memory/pinned.h"

#include "lib/os/caller.h"
#include "lib/os/os.h"

#include <stdlib.h>

typedef struct block {
    trivet_context *ctx; /* NULL for ordinary memory */
    trivet_pinned memory;
    size_t bytes;
    uint64_t serial;
    struct block *next;
} block;

/* Guarded by the handles' lock. */
static block *blocks;
static uint64_t last_serial;

bool trivet_is_pinned(const trivet_context *ctx, const void *host)
{
    trivet_reason ignored;
    if (ctx->backend->check_pinned)
        return ctx->backend->check_pinned(ctx->queue, host, &ignored) == TRIVET_OK;
    trivet_lock_handles();
    const block *b = blocks;
    while (b && (b->ctx != ctx || (uintptr_t)host - (uintptr_t)b->memory.data >= b->bytes))
        b = b->next;
    trivet_unlock_handles();
    return b != NULL;
}

static bool fill_block(trivet_context *ctx, block *b)
{
    trivet_reason ignored;
    if (ctx->backend->pin && !ctx->counters.is_device_lost &&
        ctx->backend->pin(ctx->queue, &b->memory, b->bytes, &ignored) == TRIVET_OK) {
        b->ctx = ctx;
        atomic_fetch_add(&ctx->references, 1);
    } else {
        b->memory.data = trivet_os_allocate(b->bytes);
    }
    return b->memory.data != NULL;
}

static trivet_status allocate(trivet_context *ctx, trivet_array *array, trivet_type type,
                              size_t count)
{
    TRIVET_TRY(trivet_check_new_array(ctx, array, type, count));
    block made = {.bytes = count * trivet_type_size(type)};
    if (count == 0) {
        array->type = type;
        return TRIVET_OK;
    }
    block *b = malloc(sizeof *b);
    if (!b || !fill_block(ctx, &made)) {
        free(b);
        return TRIVET_FAIL(TRIVET_ERROR_MEMORY, "cannot allocate %zu bytes on the host",
                           made.bytes);
    }
    trivet_lock_handles();
    made.serial = ++last_serial;
    made.next = blocks;
    *b = made;
    blocks = b;
    trivet_unlock_handles();
    *array = trivet_view(made.memory.data, type, count);
    array->flags = TRIVET_VIEW_OWNER;
    array->serial = made.serial;
    return TRIVET_OK;
}

trivet_status trivet_alloc_pinned(trivet_context *ctx, trivet_array *array, trivet_type type,
                                  size_t count)
{
    const trivet_caller caller = trivet_enter();
    const trivet_status status = allocate(ctx, array, type, count);
    trivet_leave(caller);
    return trivet_report(__func__, status);
}

void trivet_free_pinned(trivet_array array)
{
    trivet_lock_handles();
    block **link = &blocks;
    while (*link && (*link)->serial != array.serial)
        link = &(*link)->next;
    block *b = *link;
    if (b)
        *link = b->next;
    trivet_unlock_handles();
    if (!b)
        return;
    trivet_reason ignored;
    if (!b->ctx)
        trivet_os_release(b->memory.data);
    else if (!trivet_is_inherited(b->ctx))
        b->ctx->backend->unpin(b->ctx->queue, b->memory, &ignored);
    if (b->ctx)
        trivet_drop_context(b->ctx);
    free(b);
}
