#include "lib/memory/buffer.h"

#include "lib/base/sizes.h"
#include "lib/device/start.h"
#include "lib/os/os.h"

#include <stdlib.h>

/* Handles are reused and never freed, so that a view of freed memory can be recognised. */
static trivet_mutex handles_mutex = TRIVET_MUTEX_INIT;
static trivet_buffer *spares;

static void lock(void)
{
    trivet_os_lock(&handles_mutex);
}

void trivet_unlock_handles(void)
{
    trivet_os_unlock(&handles_mutex);
}

static void guard_across_fork(void)
{
    trivet_os_around_fork(lock, trivet_unlock_handles, trivet_unlock_handles);
}

void trivet_lock_handles(void)
{
    static trivet_once once = TRIVET_ONCE_INIT;
    trivet_os_once(&once, guard_across_fork);
    lock();
}

static trivet_buffer *take_handle(void)
{
    trivet_lock_handles();
    trivet_buffer *buffer = spares;
    if (buffer)
        spares = buffer->next_spare;
    trivet_unlock_handles();
    return buffer ? buffer : calloc(1, sizeof *buffer);
}

static void return_handle(trivet_buffer *buffer)
{
    buffer->ctx = NULL;
    buffer->memory = NULL;
    buffer->is_pooled = false;
    buffer->is_reused = false;
    buffer->is_exported = false;
    trivet_lock_handles();
    buffer->next_spare = spares;
    spares = buffer;
    trivet_unlock_handles();
}

static trivet_status allocate_within_limit(trivet_context *ctx, void **memory, size_t bytes,
                                           trivet_reason *why)
{
    const size_t held = ctx->held_bytes;
    if (ctx->memory_limit && bytes > ctx->memory_limit - held)
        return TRIVET_EXPLAIN(why, TRIVET_ERROR_MEMORY,
                              "the limit is %zu bytes, of which %zu are in use; raise "
                              "TRIVET_MEMORY_LIMIT or options.memory_limit",
                              ctx->memory_limit, held);
    const trivet_status status = ctx->backend->allocate(ctx->queue, memory, bytes, why);
    if (status == TRIVET_ERROR_MEMORY)
        trivet_say(why, "%s; the device has %llu bytes, of which this context holds %zu", why->text,
                   (unsigned long long)ctx->entry.facts.memory, held);
    return status;
}

static trivet_status allocate(trivet_context *ctx, void **memory, size_t bytes, trivet_reason *why)
{
    const trivet_status status = allocate_within_limit(ctx, memory, bytes, why);
    if (status != TRIVET_OK)
        return TRIVET_EXPLAIN(why, status, "cannot allocate %zu bytes on %s: %s", bytes,
                              ctx->entry.selector, why->text);
    const size_t held = atomic_fetch_add(&ctx->held_bytes, bytes) + bytes;
    if (held > ctx->counters.peak_device_bytes)
        ctx->counters.peak_device_bytes = held;
    ctx->setups++;
    return TRIVET_OK;
}

trivet_status trivet_new_buffer(trivet_context *ctx, trivet_array *array, void *borrowed,
                                trivet_type type, size_t count, trivet_reason *why)
{
    *array = (trivet_array){.type = type};
    if (count == 0)
        return TRIVET_OK;
    trivet_buffer *buffer = take_handle();
    if (!buffer)
        return TRIVET_EXPLAIN(why, TRIVET_ERROR_MEMORY, "the host is out of memory");
    buffer->bytes = count * trivet_type_size(type);
    buffer->capacity = buffer->bytes;
    buffer->memory = borrowed;
    buffer->is_borrowed = borrowed != NULL;
    const trivet_status status =
        borrowed ? TRIVET_OK : allocate(ctx, &buffer->memory, buffer->bytes, why);
    if (status != TRIVET_OK) {
        return_handle(buffer);
        return status;
    }
    buffer->ctx = ctx;
    atomic_fetch_add(&ctx->references, 1);
    *array = trivet_owning_view(buffer, type);
    return TRIVET_OK;
}

trivet_array trivet_owning_view(trivet_buffer *buffer, trivet_type type)
{
    return (trivet_array){.buffer = buffer,
                          .count = buffer->bytes / trivet_type_size(type),
                          .type = type,
                          .flags = TRIVET_VIEW_OWNER,
                          .serial = buffer->serial};
}

trivet_status trivet_check_new_array(trivet_context *ctx, trivet_array *array, trivet_type type,
                                     size_t count)
{
    if (!array)
        return TRIVET_REFUSE("array is null; pass the address of a trivet_array");
    *array = (trivet_array){0};
    TRIVET_TRY(trivet_check_context(ctx));
    const size_t size = trivet_type_size(type);
    if (size == 0)
        return TRIVET_REFUSE("type is %d; use a trivet_type, such as TRIVET_F32", (int)type);
    if (count > PTRDIFF_MAX / size)
        return TRIVET_REFUSE("count is %zu, whose size in bytes overflows", count);
    trivet_start_device(ctx, "the program gives it an array");
    return TRIVET_OK;
}

trivet_buffer *trivet_end_array(trivet_array *array)
{
    trivet_buffer *buffer = array->flags & TRIVET_VIEW_OWNER ? array->buffer : NULL;
    uint64_t serial = array->serial;
    *array = (trivet_array){0};
    return buffer && atomic_compare_exchange_strong(&buffer->serial, &serial, serial + 1) ? buffer
                                                                                          : NULL;
}

void trivet_release_buffer(trivet_buffer *buffer)
{
    trivet_context *ctx = buffer->ctx;
    trivet_reason ignored;
    if (!buffer->is_borrowed && !trivet_is_inherited(ctx))
        ctx->backend->release(ctx->queue, buffer->memory, &ignored);
    if (!buffer->is_borrowed)
        atomic_fetch_sub(&ctx->held_bytes, buffer->capacity);
    return_handle(buffer);
    trivet_drop_context(ctx);
}

void trivet_free_buffer(trivet_array *array)
{
    trivet_buffer *buffer = trivet_end_array(array);
    if (buffer)
        trivet_release_buffer(buffer);
}

trivet_status trivet_check_array(const char *name, const trivet_array *array)
{
    TRIVET_TRY(trivet_check_view(name, array));
    const trivet_buffer *buffer = array->buffer;
    if (!buffer)
        return TRIVET_OK;
    if (buffer->serial != array->serial)
        return TRIVET_REFUSE("%s is a view of device memory that has been freed", name);
    if (array->offset > buffer->bytes || trivet_bytes_of(*array) > buffer->bytes - array->offset)
        return TRIVET_REFUSE("%s passes the end of its device memory", name);
    if (buffer->ctx->is_closed)
        return TRIVET_REFUSE("%s belongs to a context that has been closed", name);
    return trivet_check_context(buffer->ctx);
}

/* Device memory that is the application's own may start at any address. */
trivet_array trivet_as_type(trivet_array array, trivet_type type)
{
    const trivet_buffer *buffer = array.flaw ? NULL : array.buffer;
    uintptr_t start = array.data ? (uintptr_t)array.data : array.offset;
    if (buffer && buffer->serial == array.serial && trivet_abilities_of(buffer->ctx)->has_addresses)
        start += (uintptr_t)buffer->memory;
    return trivet_reinterpret(array, type, start);
}

void trivet_forget_writes(const trivet_array *array)
{
    if (!array->buffer)
        return;
    array->buffer->written_first = SIZE_MAX;
    array->buffer->written_end = 0;
}

void trivet_note_write(const trivet_array *array)
{
    trivet_buffer *buffer = array->buffer;
    if (!buffer)
        return;
    buffer->written_first = trivet_min(buffer->written_first, array->offset);
    buffer->written_end = trivet_max(buffer->written_end, array->offset + trivet_bytes_of(*array));
}

bool trivet_was_written(const trivet_array *array)
{
    return array->buffer && array->offset < array->buffer->written_end &&
           array->offset + trivet_bytes_of(*array) > array->buffer->written_first;
}
