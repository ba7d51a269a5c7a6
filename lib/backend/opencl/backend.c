/* The OpenCL back end: a context and an in-order queue on one device, and its memory. */
#include "lib/backend/opencl/facts.h"
#include "lib/backend/opencl/helper.h"
#include "lib/backend/opencl/programs.h"
#include "lib/backend/opencl/stamps.h"
#include "lib/base/sizes.h"
#include "lib/os/os.h"

#include <stdlib.h>
#include <string.h>

typedef trivet_opencl_queue queue;

static trivet_status close_queue(void *handle, trivet_reason *why)
{
    queue *q = handle;
    trivet_opencl_release_programs(q);
    trivet_opencl_end_stamping(q);
    if (q->commands)
        q->cl->clReleaseCommandQueue(q->commands);
    const cl_int result = q->context ? q->cl->clReleaseContext(q->context) : CL_SUCCESS;
    free(q);
    return trivet_opencl_status(result, "clReleaseContext", why);
}

/* Loads the driver into this process, and finds the device that the helper described. */
static trivet_status find_device(queue *q, const char *driver, size_t number, trivet_reason *why)
{
    const trivet_opencl_listing *listing;
    trivet_facts here = {0};
    TRIVET_TRY(trivet_opencl_list(driver, &listing, why));
    if (number < listing->count)
        TRIVET_TRY(trivet_opencl_describe(&listing->devices[number], &here, why));
    if (number >= listing->count || strcmp(here.name, q->facts.name) != 0)
        return TRIVET_EXPLAIN(
            why, TRIVET_ERROR_NO_DEVICE,
            "the OpenCL devices changed while they were being listed; start again");
    q->device = listing->devices[number];
    q->cl = q->device.cl;
    return trivet_opencl_ask(&q->device, CL_DEVICE_MAX_MEM_ALLOC_SIZE, &q->max_allocation,
                             sizeof q->max_allocation, why);
}

static trivet_status adopt_queue(queue *q, const trivet_native *adopted, trivet_reason *why)
{
    TRIVET_TRY(find_device(q, "", adopted->number, why));
    TRIVET_TRY(
        trivet_opencl_status(q->cl->clRetainContext(adopted->context), "clRetainContext", why));
    q->context = adopted->context;
    TRIVET_TRY(trivet_opencl_status(q->cl->clRetainCommandQueue(adopted->queue),
                                    "clRetainCommandQueue", why));
    q->commands = (cl_command_queue)adopted->queue;
    q->is_exposed = true;
    return TRIVET_OK;
}

static trivet_status start_queue(queue *q, trivet_reason *why)
{
    TRIVET_TRY(find_device(q, q->facts.origin.driver, q->facts.origin.number, why));
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                (cl_context_properties)q->device.platform, 0};
    cl_int result;
    q->context = q->cl->clCreateContext(properties, 1, &q->device.id, NULL, NULL, &result);
    TRIVET_TRY(trivet_opencl_status(result, "clCreateContext", why));
    q->commands = q->cl->clCreateCommandQueue(q->context, q->device.id, 0, &result);
    return trivet_opencl_status(result, "clCreateCommandQueue", why);
}

static trivet_status open_queue(void **handle, size_t device, const trivet_facts *facts,
                                const trivet_native *adopted, trivet_reason *why)
{
    (void)device;
    queue *q = calloc(1, sizeof *q);
    if (!q)
        return trivet_opencl_status(CL_OUT_OF_HOST_MEMORY, "calloc", why);
    q->facts = *facts;
    const trivet_status status = adopted ? adopt_queue(q, adopted, why) : start_queue(q, why);
    trivet_reason ignored;
    if (status == TRIVET_OK)
        *handle = q;
    else
        close_queue(q, &ignored);
    return status;
}

static trivet_status allocate(void *handle, void **memory, size_t bytes, trivet_reason *why)
{
    const queue *q = handle;
    /* Some drivers accept any size, and fail only when the memory is first used. */
    if (bytes > q->facts.memory)
        return TRIVET_EXPLAIN(why, TRIVET_ERROR_MEMORY, "that is more than all of its memory");
    cl_int result;
    /* Some allow more than the limit that they report, so it is theirs to enforce. */
    *memory = q->cl->clCreateBuffer(q->context, CL_MEM_READ_WRITE, bytes, NULL, &result);
    if (result != CL_SUCCESS && bytes > q->max_allocation)
        return TRIVET_EXPLAIN(why, TRIVET_ERROR_MEMORY, "its limit for one array is %llu bytes",
                              (unsigned long long)q->max_allocation);
    return trivet_opencl_status(result, "clCreateBuffer", why);
}

static trivet_status release(void *handle, void *memory, trivet_reason *why)
{
    const queue *q = handle;
    return trivet_opencl_status(q->cl->clReleaseMemObject(memory), "clReleaseMemObject", why);
}

static trivet_status wait_for_queue(void *handle, trivet_reason *why)
{
    queue *q = handle;
    const cl_int result = q->cl->clFinish(q->commands);
    const cl_int earlier = atomic_exchange(&q->unreported, CL_SUCCESS);
    return trivet_opencl_status(result != CL_SUCCESS ? result : earlier, "queued OpenCL work", why);
}

static const size_t host_origin[3] = {0, 0, 0};

/* Intel's runtime makes a plain transfer with a kernel, which crashes once the process exits. */
static bool is_plain(size_t rows)
{
    return rows == 1 && !trivet_os_is_exiting();
}

/* Flushed, so that the transfer runs while the host fills the next buffer. */
static trivet_status end_transfer(const queue *q, cl_int result, cl_event made, void **event,
                                  const char *call, trivet_reason *why)
{
    if (result == CL_SUCCESS && event) {
        *event = made;
        q->cl->clFlush(q->commands);
    }
    return trivet_opencl_status(result, call, why);
}

static trivet_status write_memory(void *handle, trivet_place to, const void *from,
                                  trivet_extent extent, void **event, trivet_reason *why)
{
    const queue *q = handle;
    const size_t origin[3] = {to.offset, 0, 0};
    const size_t region[3] = {extent.row_bytes, extent.rows, 1};
    cl_event made = NULL;
    cl_event *wanted = event ? &made : NULL;
    const cl_bool blocks = !event && !extent.is_queued;
    const cl_int result =
        is_plain(extent.rows)
            ? q->cl->clEnqueueWriteBuffer(q->commands, to.memory, blocks, to.offset,
                                          extent.row_bytes, from, 0, NULL, wanted)
            : q->cl->clEnqueueWriteBufferRect(q->commands, to.memory, blocks, origin, host_origin,
                                              region, extent.device_stride, 0, extent.host_stride,
                                              0, from, 0, NULL, wanted);
    return end_transfer(q, result, made, event, "clEnqueueWriteBuffer", why);
}

static trivet_status read_memory(void *handle, void *to, trivet_place from, trivet_extent extent,
                                 void **event, trivet_reason *why)
{
    const queue *q = handle;
    const size_t origin[3] = {from.offset, 0, 0};
    const size_t region[3] = {extent.row_bytes, extent.rows, 1};
    cl_event made = NULL;
    cl_event *wanted = event ? &made : NULL;
    const cl_bool blocks = !event && !extent.is_queued;
    const cl_int result =
        is_plain(extent.rows)
            ? q->cl->clEnqueueReadBuffer(q->commands, from.memory, blocks, from.offset,
                                         extent.row_bytes, to, 0, NULL, wanted)
            : q->cl->clEnqueueReadBufferRect(q->commands, from.memory, blocks, origin, host_origin,
                                             region, extent.device_stride, 0, extent.host_stride, 0,
                                             to, 0, NULL, wanted);
    return end_transfer(q, result, made, event, "clEnqueueReadBuffer", why);
}

/* Unlike a write, a fill takes its own copy of the bytes. */
static trivet_status store(void *handle, trivet_place to, const void *value, size_t bytes,
                           trivet_reason *why)
{
    const queue *q = handle;
    return trivet_opencl_status(q->cl->clEnqueueFillBuffer(q->commands, to.memory, value, bytes,
                                                           to.offset, bytes, 0, NULL, NULL),
                                "clEnqueueFillBuffer", why);
}

static trivet_status await(void *handle, void *event, trivet_reason *why)
{
    const queue *q = handle;
    cl_event awaited = event;
    const cl_int result = q->cl->clWaitForEvents(1, &awaited);
    q->cl->clReleaseEvent(awaited);
    return trivet_opencl_status(result, "queued OpenCL work", why);
}

/* OpenCL has no word for pinning, but drivers pin a mapped buffer of their own host memory. */
static trivet_status pin(void *handle, trivet_pinned *pinned, size_t bytes, trivet_reason *why)
{
    const queue *q = handle;
    cl_int result;
    cl_mem buffer = q->cl->clCreateBuffer(q->context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR,
                                          bytes, NULL, &result);
    TRIVET_TRY(trivet_opencl_status(result, "clCreateBuffer", why));
    pinned->handle = buffer;
    pinned->data = q->cl->clEnqueueMapBuffer(
        q->commands, buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0, NULL, NULL, &result);
    if (result != CL_SUCCESS)
        q->cl->clReleaseMemObject(buffer);
    return trivet_opencl_status(result, "clEnqueueMapBuffer", why);
}

static trivet_status unpin(void *handle, trivet_pinned pinned, trivet_reason *why)
{
    queue *q = handle;
    cl_command_queue commands = q->commands;
    q->cl->clEnqueueUnmapMemObject(commands, pinned.handle, pinned.data, 0, NULL, NULL);
    const cl_int result = q->cl->clFinish(commands);
    if (result != CL_SUCCESS)
        q->unreported = result;
    return release(handle, pinned.handle, why);
}

static trivet_status share(void *handle, void **memory, void *host, size_t bytes, bool is_written,
                           trivet_reason *why)
{
    const queue *q = handle;
    const cl_mem_flags access = is_written ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY;
    cl_int result;
    *memory = q->cl->clCreateBuffer(q->context, access | CL_MEM_USE_HOST_PTR, bytes, host, &result);
    return trivet_opencl_status(result, "clCreateBuffer", why);
}

/* A driver may have worked on a copy after all, and brings it home for a map. */
static trivet_status reclaim(void *handle, void *memory, size_t bytes, trivet_reason *why)
{
    const queue *q = handle;
    cl_int result;
    void *host = q->cl->clEnqueueMapBuffer(q->commands, memory, CL_TRUE, CL_MAP_READ, 0, bytes, 0,
                                           NULL, NULL, &result);
    TRIVET_TRY(trivet_opencl_status(result, "clEnqueueMapBuffer", why));
    return trivet_opencl_status(
        q->cl->clEnqueueUnmapMemObject(q->commands, memory, host, 0, NULL, NULL),
        "clEnqueueUnmapMemObject", why);
}

static trivet_status copy_memory(void *handle, trivet_place to, trivet_place from, size_t bytes,
                                 trivet_reason *why)
{
    const queue *q = handle;
    /* One row holds both places, or PoCL takes them to overlap. */
    const size_t pitch = trivet_max(from.offset, to.offset) + bytes;
    const cl_int result =
        is_plain(1) ? q->cl->clEnqueueCopyBuffer(q->commands, from.memory, to.memory, from.offset,
                                                 to.offset, bytes, 0, NULL, NULL)
                    : q->cl->clEnqueueCopyBufferRect(
                          q->commands, from.memory, to.memory, (const size_t[]){from.offset, 0, 0},
                          (const size_t[]){to.offset, 0, 0}, (const size_t[]){bytes, 1, 1}, pitch,
                          0, pitch, 0, 0, NULL, NULL);
    return trivet_opencl_status(result, "clEnqueueCopyBuffer", why);
}

static trivet_status expose(void *handle, trivet_native *native, trivet_reason *why)
{
    queue *q = handle;
    const trivet_opencl_listing *all;
    q->is_exposed = true;
    if (q->facts.origin.driver[0] && trivet_opencl_needs_loader(q->device.platform))
        TRIVET_TRY(trivet_opencl_list("", &all, why));
    *native = (trivet_native){.queue = q->commands, .context = q->context, .device = q->device.id};
    return TRIVET_OK;
}

static trivet_status validate_memory(void *handle, void *memory, size_t bytes, trivet_reason *why)
{
    const queue *q = handle;
    void *context;
    size_t size;
    if (q->cl->clGetMemObjectInfo(memory, CL_MEM_CONTEXT, sizeof context, &context, NULL) !=
            CL_SUCCESS ||
        q->cl->clGetMemObjectInfo(memory, CL_MEM_SIZE, sizeof size, &size, NULL) != CL_SUCCESS ||
        context != q->context)
        return TRIVET_EXPLAIN(why, TRIVET_ERROR_ARGUMENT,
                              "mem is not a buffer of this OpenCL context");
    if (size < bytes)
        return TRIVET_EXPLAIN(why, TRIVET_ERROR_ARGUMENT, "mem has %zu bytes, but count needs %zu",
                              size, bytes);
    return TRIVET_OK;
}

const trivet_backend trivet_opencl_backend = {
    .abi = TRIVET_BACKEND_ABI,
    .count_devices = trivet_opencl_helper_count_devices,
    .describe = trivet_opencl_helper_describe,
    .open = open_queue,
    .close = close_queue,
    .allocate = allocate,
    .release = release,
    .wait = wait_for_queue,
    .write = write_memory,
    .read = read_memory,
    .store = store,
    .await = await,
    .copy = copy_memory,
    .stamp = trivet_opencl_stamp,
    .measure = trivet_opencl_measure,
    .release_stamp = trivet_opencl_release_stamp,
    .pin = pin,
    .unpin = unpin,
    .load = trivet_opencl_load_program,
    .save = trivet_opencl_save_program,
    .find = trivet_opencl_find_kernel,
    .launch = trivet_opencl_launch,
    .identify = trivet_opencl_identify,
    .expose = expose,
    .validate_memory = validate_memory,
    .share = share,
    .reclaim = reclaim,
};
