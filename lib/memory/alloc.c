/* trivet_alloc and trivet_free. */
#include "lib/device/loss.h"
#include "lib/memory/array_pool.h"
#include "lib/memory/capture.h"
#include "lib/memory/pinned.h"
#include "lib/memory/pool.h"
#include "lib/os/caller.h"

static trivet_status new_buffer(trivet_context *ctx, trivet_buffer **buffer, size_t bytes)
{
    const size_t size = trivet_plan_buffer(ctx, bytes);
    trivet_array made;
    trivet_reason why;
    trivet_status status = TRIVET_ERROR_MEMORY;
    if (size > bytes)
        status = trivet_new_buffer(ctx, &made, NULL, TRIVET_U8, size, &why);
    if (status == TRIVET_ERROR_MEMORY)
        TRIVET_TRY(trivet_new_array(ctx, &made, TRIVET_U8, bytes));
    else if (status != TRIVET_OK)
        return TRIVET_FAIL(status, "%s", why.text);
    *buffer = made.buffer;
    trivet_adopt_buffer(*buffer, bytes);
    return TRIVET_OK;
}

/* A graph is replayed out of the queue's order, so a capture neither draws on the pool nor adds. */
static trivet_status allocate(trivet_context *ctx, trivet_array *array, trivet_type type,
                              size_t count)
{
    const size_t bytes = count * trivet_type_size(type);
    if (count == 0 || trivet_is_capturing(ctx) || !trivet_open_array_pool(ctx))
        return trivet_new_array(ctx, array, type, count);
    trivet_buffer *buffer = trivet_reuse_buffer(ctx, bytes);
    if (!buffer)
        TRIVET_TRY(new_buffer(ctx, &buffer, bytes));
    *array = trivet_owning_view(buffer, type);
    return TRIVET_OK;
}

trivet_status trivet_alloc(trivet_context *ctx, trivet_array *array, trivet_type type, size_t count)
{
    TRIVET_TRY(trivet_report(__func__, trivet_check_new_array(ctx, array, type, count)));
    TRIVET_TRY(trivet_report(__func__, trivet_check_device(ctx)));
    const trivet_caller caller = trivet_enter();
    const trivet_status status = trivet_settle(ctx, allocate(ctx, array, type, count));
    trivet_leave(caller);
    return trivet_report(__func__, status);
}

/* The application may still use exported memory on a queue of its own, or have retained it. */
static bool may_be_kept(const trivet_buffer *buffer)
{
    return buffer->is_pooled && !buffer->is_exported && !trivet_is_inherited(buffer->ctx) &&
           !trivet_is_capturing(buffer->ctx);
}

void trivet_free(trivet_array *array)
{
    if (!array)
        return;
    const trivet_caller caller = trivet_enter();
    if (array->flags & TRIVET_VIEW_OWNER && array->data)
        trivet_free_pinned(*array);
    trivet_buffer *buffer = trivet_end_array(array);
    if (buffer)
        trivet_retire_buffer(buffer, may_be_kept(buffer));
    trivet_leave(caller);
}
