/* trivet/cuda.h and trivet/opencl.h. */
#include "lib/call/lifetime.h"
#include "lib/device/loss.h"
#include "lib/device/open.h"
#include "lib/device/start.h"
#include "lib/memory/buffer.h"
#include "lib/memory/capture.h"
#include "lib/os/caller.h"

#include <trivet/cuda.h>
#include <trivet/opencl.h>

static trivet_status check_backend(const trivet_context *ctx, trivet_backend_id id,
                                   const char *name)
{
    TRIVET_TRY(trivet_check_context(ctx));
    if (ctx->entry.backend == id)
        return TRIVET_OK;
    return TRIVET_REFUSE("%s is on %s, not on %s; look at trivet_backend_name first", name,
                         ctx->entry.selector, trivet_backend_id_name(id));
}

static trivet_status adopt(trivet_context **ctx, trivet_backend_id id, trivet_native native,
                           const trivet_options *options)
{
    if (!ctx)
        return TRIVET_REFUSE("ctx is null; pass the address of a trivet_context pointer");
    *ctx = NULL;
    trivet_settings settings;
    TRIVET_TRY(trivet_read_settings(&settings, options, trivet_backend_id_name(id)));
    size_t count;
    const trivet_backend *backend = trivet_get_backend(id, &count, trivet_why());
    if (!backend)
        return TRIVET_ERROR_NO_DEVICE;
    TRIVET_TRY(backend->identify(&native, trivet_why()));
    trivet_entry entry;
    trivet_describe_entry(&entry, backend, id, native.number, &settings);
    if (entry.facts.flaw.text[0])
        return TRIVET_FAIL(TRIVET_ERROR_NO_DEVICE, "%s: %s", entry.selector, entry.facts.flaw.text);
    TRIVET_TRY(trivet_open_entry(ctx, backend, &entry, &settings, &native));
    (*ctx)->is_exposed = true;
    TRIVET_TRY(trivet_add_fallback(ctx, &settings, false));
    return trivet_equip_context(ctx);
}

/* What the application does by itself is not in the queue's order. So this is the time for the
   waits that were saved: that of a call with a host array, and that for the memory's earlier array.
 */
static trivet_status catch_up(trivet_context *ctx, trivet_buffer *exported)
{
    bool is_behind = atomic_exchange(&ctx->owes_wait, false);
    if (exported) {
        ctx->is_observed = true;
        exported->is_exported = true;
        is_behind |= atomic_exchange(&exported->is_reused, false);
    }
    if (!is_behind || trivet_is_capturing(ctx))
        return TRIVET_OK;
    const trivet_caller caller = trivet_enter();
    const trivet_status status = trivet_settle(ctx, ctx->backend->wait(ctx->queue, trivet_why()));
    trivet_leave(caller);
    return status;
}

static trivet_status get_native(trivet_context *ctx, trivet_backend_id id, trivet_native *native)
{
    trivet_start_device(ctx, "the program asks for its queue");
    TRIVET_TRY(check_backend(ctx, id, "ctx"));
    TRIVET_TRY(catch_up(ctx, NULL));
    ctx->is_exposed = true;
    return ctx->backend->expose(ctx->queue, native, trivet_why());
}

static trivet_status export_array(const trivet_array *array, trivet_backend_id id)
{
    TRIVET_TRY(trivet_check_array("array", array));
    if (!array->buffer)
        return array->count == 0
                   ? TRIVET_OK
                   : TRIVET_REFUSE("array is %s; use trivet_alloc",
                                   trivet_is_scalar(*array) ? "a scalar" : "on the host");
    TRIVET_TRY(check_backend(array->buffer->ctx, id, "array"));
    return catch_up(array->buffer->ctx, array->buffer);
}

static trivet_status wrap(trivet_context *ctx, trivet_backend_id id, trivet_array *array,
                          void *memory, trivet_type type, size_t count)
{
    TRIVET_TRY(trivet_check_new_array(ctx, array, type, count));
    TRIVET_TRY(check_backend(ctx, id, "ctx"));
    const size_t alignment =
        trivet_abilities_of(ctx)->has_addresses ? trivet_type_alignment(type) : 1;
    if (count > 0 && (!memory || (uintptr_t)memory % alignment != 0))
        return TRIVET_REFUSE("the memory is null, or is not aligned for its element type");
    if (count > 0)
        TRIVET_TRY(ctx->backend->validate_memory(ctx->queue, memory, count * trivet_type_size(type),
                                                 trivet_why()));
    ctx->is_observed = true;
    return trivet_new_buffer(ctx, array, memory, type, count, trivet_why());
}

trivet_status trivet_cuda_open(trivet_context **ctx, int device, trivet_cuda_stream stream,
                               const trivet_options *options)
{
    const trivet_native native = {.number = (size_t)device, .queue = stream};
    const trivet_caller caller = trivet_enter();
    const trivet_status status = adopt(ctx, TRIVET_BACKEND_CUDA, native, options);
    trivet_leave(caller);
    return trivet_report(__func__, status);
}

trivet_status trivet_cuda_get_stream(trivet_context *ctx, int *device, trivet_cuda_stream *stream)
{
    trivet_native native = {0};
    TRIVET_TRY(trivet_report(__func__, get_native(ctx, TRIVET_BACKEND_CUDA, &native)));
    if (device)
        *device = (int)ctx->entry.number;
    if (stream)
        *stream = native.queue;
    return TRIVET_OK;
}

trivet_status trivet_cuda_get_pointer(trivet_array array, void **pointer)
{
    if (!pointer)
        return trivet_report(__func__, TRIVET_REFUSE("pointer is null"));
    TRIVET_TRY(trivet_report(__func__, export_array(&array, TRIVET_BACKEND_CUDA)));
    *pointer = array.buffer ? (char *)array.buffer->memory + array.offset : NULL;
    return TRIVET_OK;
}

trivet_status trivet_cuda_wrap(trivet_context *ctx, trivet_array *array, void *pointer,
                               trivet_type type, size_t count)
{
    const trivet_caller caller = trivet_enter();
    const trivet_status status = wrap(ctx, TRIVET_BACKEND_CUDA, array, pointer, type, count);
    trivet_leave(caller);
    return trivet_report(__func__, status);
}

trivet_status trivet_opencl_open(trivet_context **ctx, trivet_opencl_queue queue,
                                 const trivet_options *options)
{
    const trivet_native native = {.queue = queue};
    const trivet_caller caller = trivet_enter();
    const trivet_status status = adopt(ctx, TRIVET_BACKEND_OPENCL, native, options);
    trivet_leave(caller);
    return trivet_report(__func__, status);
}

trivet_status trivet_opencl_get_queue(trivet_context *ctx, trivet_opencl_context *context,
                                      trivet_opencl_device_id *device, trivet_opencl_queue *queue)
{
    trivet_native native = {0};
    TRIVET_TRY(trivet_report(__func__, get_native(ctx, TRIVET_BACKEND_OPENCL, &native)));
    if (context)
        *context = native.context;
    if (device)
        *device = native.device;
    if (queue)
        *queue = native.queue;
    return TRIVET_OK;
}

trivet_status trivet_opencl_get_mem(trivet_array array, trivet_opencl_mem *mem, size_t *offset)
{
    if (!mem || !offset)
        return trivet_report(__func__, TRIVET_REFUSE("mem or offset is null"));
    TRIVET_TRY(trivet_report(__func__, export_array(&array, TRIVET_BACKEND_OPENCL)));
    if (array.buffer && array.offset % trivet_type_size(array.type) != 0)
        return trivet_report(__func__, TRIVET_REFUSE("array starts at no whole number of elements; "
                                                     "view its parts with trivet_as_type"));
    *mem = trivet_place_of(array).memory;
    *offset = array.buffer ? array.offset / trivet_type_size(array.type) : 0;
    return TRIVET_OK;
}

trivet_status trivet_opencl_wrap(trivet_context *ctx, trivet_array *array, trivet_opencl_mem mem,
                                 trivet_type type, size_t count)
{
    const trivet_caller caller = trivet_enter();
    const trivet_status status = wrap(ctx, TRIVET_BACKEND_OPENCL, array, mem, type, count);
    trivet_leave(caller);
    return trivet_report(__func__, status);
}
