/* The OpenCL back end: a context and an in-order queue on one device. */
#include "lib/backend/backend.h"
#include "lib/backend/opencl/helper.h"

#include <stdlib.h>

enum {
    MIN_ITEMS_TO_FLUSH = 1 << 14
};

/* A program or a kernel, to be released with the queue. */
typedef struct object {
    cl_program program;
    cl_kernel kernel;
    struct object *next;
} object;

typedef struct queue {
    trivet_opencl_device device;
    cl_context context;
    cl_command_queue commands;
    object *objects;
} queue;

static const trivet_opencl_functions *const cl = &trivet_opencl;

static trivet_status close_queue(void *handle, trivet_reason *why)
{
    queue *q = handle;
    while (q->objects) {
        object *o = q->objects;
        q->objects = o->next;
        if (o->kernel)
            cl->clReleaseKernel(o->kernel);
        if (o->program)
            cl->clReleaseProgram(o->program);
        free(o);
    }
    if (q->commands)
        cl->clReleaseCommandQueue(q->commands);
    const cl_int result = q->context ? cl->clReleaseContext(q->context) : CL_SUCCESS;
    free(q);
    return trivet_opencl_status(result, "clReleaseContext", why);
}

static trivet_status start_queue(queue *q, size_t device, const trivet_native *adopted,
                                 trivet_reason *why)
{
    TRIVET_TRY(trivet_opencl_helper_get_device(device, &q->device, why));
    if (adopted) {
        TRIVET_TRY(
            trivet_opencl_status(cl->clRetainContext(adopted->context), "clRetainContext", why));
        q->context = adopted->context;
        TRIVET_TRY(trivet_opencl_status(cl->clRetainCommandQueue(adopted->queue),
                                        "clRetainCommandQueue", why));
        q->commands = adopted->queue;
        return TRIVET_OK;
    }
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                (cl_context_properties)q->device.platform, 0};
    cl_int result;
    q->context = cl->clCreateContext(properties, 1, &q->device.id, NULL, NULL, &result);
    TRIVET_TRY(trivet_opencl_status(result, "clCreateContext", why));
    q->commands = cl->clCreateCommandQueue(q->context, q->device.id, 0, &result);
    return trivet_opencl_status(result, "clCreateCommandQueue", why);
}

static trivet_status open_queue(void **handle, size_t device, const trivet_native *adopted,
                                trivet_reason *why)
{
    queue *q = calloc(1, sizeof *q);
    if (!q)
        return trivet_opencl_status(CL_OUT_OF_HOST_MEMORY, "calloc", why);
    const trivet_status status = start_queue(q, device, adopted, why);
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
    if (bytes > q->device.memory)
        return TRIVET_EXPLAIN(why, TRIVET_ERROR_MEMORY, "that is more than all of its memory");
    cl_int result;
    /* Some allow more than the limit that they report, so it is theirs to enforce. */
    *memory = cl->clCreateBuffer(q->context, CL_MEM_READ_WRITE, bytes, NULL, &result);
    if (result != CL_SUCCESS && bytes > q->device.max_allocation)
        return TRIVET_EXPLAIN(why, TRIVET_ERROR_MEMORY, "its limit for one array is %llu bytes",
                              (unsigned long long)q->device.max_allocation);
    return trivet_opencl_status(result, "clCreateBuffer", why);
}

static trivet_status release(void *handle, void *memory, trivet_reason *why)
{
    (void)handle;
    return trivet_opencl_status(cl->clReleaseMemObject(memory), "clReleaseMemObject", why);
}

static trivet_status wait_for_queue(void *handle, trivet_reason *why)
{
    const queue *q = handle;
    return trivet_opencl_status(cl->clFinish(q->commands), "queued OpenCL work", why);
}

static const size_t host_origin[3] = {0, 0, 0};

/* Flushed, so that the transfer runs while the host fills the next buffer. */
static trivet_status end_transfer(const queue *q, cl_int result, cl_event made, void **event,
                                  const char *call, trivet_reason *why)
{
    if (result == CL_SUCCESS && event) {
        *event = made;
        cl->clFlush(q->commands);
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
    const cl_int result =
        extent.rows == 1
            ? cl->clEnqueueWriteBuffer(q->commands, to.memory, !event, to.offset, extent.row_bytes,
                                       from, 0, NULL, wanted)
            : cl->clEnqueueWriteBufferRect(q->commands, to.memory, !event, origin, host_origin,
                                           region, extent.device_stride, 0, extent.host_stride, 0,
                                           from, 0, NULL, wanted);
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
    const cl_int result =
        extent.rows == 1 ? cl->clEnqueueReadBuffer(q->commands, from.memory, !event, from.offset,
                                                   extent.row_bytes, to, 0, NULL, wanted)
                         : cl->clEnqueueReadBufferRect(q->commands, from.memory, !event, origin,
                                                       host_origin, region, extent.device_stride, 0,
                                                       extent.host_stride, 0, to, 0, NULL, wanted);
    return end_transfer(q, result, made, event, "clEnqueueReadBuffer", why);
}

static trivet_status await(void *handle, void *event, trivet_reason *why)
{
    (void)handle;
    cl_event awaited = event;
    const cl_int result = cl->clWaitForEvents(1, &awaited);
    cl->clReleaseEvent(awaited);
    return trivet_opencl_status(result, "queued OpenCL work", why);
}

/* OpenCL has no word for pinning, but drivers pin a mapped buffer of their own host memory. */
static trivet_status pin(void *handle, trivet_pinned *pinned, size_t bytes, trivet_reason *why)
{
    const queue *q = handle;
    cl_int result;
    cl_mem buffer = cl->clCreateBuffer(q->context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, bytes,
                                       NULL, &result);
    TRIVET_TRY(trivet_opencl_status(result, "clCreateBuffer", why));
    pinned->handle = buffer;
    pinned->data = cl->clEnqueueMapBuffer(q->commands, buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                          0, bytes, 0, NULL, NULL, &result);
    if (result != CL_SUCCESS)
        cl->clReleaseMemObject(buffer);
    return trivet_opencl_status(result, "clEnqueueMapBuffer", why);
}

static trivet_status unpin(void *handle, trivet_pinned pinned, trivet_reason *why)
{
    const queue *q = handle;
    cl->clEnqueueUnmapMemObject(q->commands, pinned.handle, pinned.data, 0, NULL, NULL);
    cl->clFinish(q->commands);
    return release(handle, pinned.handle, why);
}

static trivet_status copy_memory(void *handle, trivet_place to, trivet_place from, size_t bytes,
                                 trivet_reason *why)
{
    const queue *q = handle;
    return trivet_opencl_status(cl->clEnqueueCopyBuffer(q->commands, from.memory, to.memory,
                                                        from.offset, to.offset, bytes, 0, NULL,
                                                        NULL),
                                "clEnqueueCopyBuffer", why);
}

static object *new_object(queue *q)
{
    object *o = calloc(1, sizeof *o);
    if (o) {
        o->next = q->objects;
        q->objects = o;
    }
    return o;
}

static trivet_status explain_build(const queue *q, cl_program program, const char *file,
                                   trivet_reason *why)
{
    size_t size = 0;
    cl->clGetProgramBuildInfo(program, q->device.id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = calloc(size + 1, 1);
    if (log)
        cl->clGetProgramBuildInfo(program, q->device.id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    trivet_say(why, "the OpenCL driver could not build %s:\n%s", file, log ? log : "");
    free(log);
    return TRIVET_ERROR_UNSUPPORTED;
}

static trivet_status load(void *handle, void **module, const trivet_kernel *kernel,
                          trivet_reason *why)
{
    queue *q = handle;
    const trivet_program *program = kernel->program;
    object *o = new_object(q);
    if (!o)
        return trivet_opencl_status(CL_OUT_OF_HOST_MEMORY, "calloc", why);
    const char *source = program->opencl_source;
    cl_int result;
    o->program =
        cl->clCreateProgramWithSource(q->context, 1, &source, &program->opencl_size, &result);
    TRIVET_TRY(trivet_opencl_status(result, "clCreateProgramWithSource", why));
    /* -w, since some drivers print warnings to the application's standard error. */
    char options[128];
    snprintf(options, sizeof options, "-cl-std=CL1.2 -w -DTRIVET_VARIANT=%u%s", kernel->variant,
             q->device.rounds_division ? " -cl-fp32-correctly-rounded-divide-sqrt" : "");
    result = cl->clBuildProgram(o->program, 1, &q->device.id, options, NULL, NULL);
    if (result == CL_BUILD_PROGRAM_FAILURE)
        return explain_build(q, o->program, program->file, why);
    TRIVET_TRY(trivet_opencl_status(result, "clBuildProgram", why));
    *module = o->program;
    return TRIVET_OK;
}

static trivet_status find(void *handle, void **function, void *module, const trivet_kernel *kernel,
                          const char *symbol, trivet_reason *why)
{
    (void)kernel;
    object *o = new_object(handle);
    if (!o)
        return trivet_opencl_status(CL_OUT_OF_HOST_MEMORY, "calloc", why);
    cl_int result;
    o->kernel = cl->clCreateKernel(module, symbol, &result);
    TRIVET_TRY(trivet_opencl_status(result, "clCreateKernel", why));
    *function = o->kernel;
    return TRIVET_OK;
}

static trivet_status explain_group_size(const queue *q, const trivet_gpu_launch *l,
                                        trivet_reason *why)
{
    size_t limit = 0;
    cl->clGetKernelWorkGroupInfo(l->function, q->device.id, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit,
                                 &limit, NULL);
    return TRIVET_EXPLAIN(why, TRIVET_ERROR_UNSUPPORTED,
                          "the kernel needs work groups of %u items, but this device's limit is "
                          "%zu; use another device",
                          l->group_size[0] * l->group_size[1], limit);
}

static trivet_status launch(void *handle, const trivet_gpu_launch *l, trivet_reason *why)
{
    const queue *q = handle;
    for (cl_uint i = 0; i < l->argument_count; i++) {
        const trivet_gpu_argument *argument = &l->arguments[i];
        TRIVET_TRY(trivet_opencl_status(
            cl->clSetKernelArg(l->function, i, argument->size, argument->value), "clSetKernelArg",
            why));
    }
    const size_t local[3] = {l->group_size[0], l->group_size[1], 1};
    const size_t global[3] = {l->groups[0] * local[0], l->groups[1] * local[1], l->groups[2]};
    const cl_int result =
        cl->clEnqueueNDRangeKernel(q->commands, l->function, 3, NULL, global, local, 0, NULL, NULL);
    if (result == CL_INVALID_WORK_GROUP_SIZE || result == CL_INVALID_WORK_ITEM_SIZE)
        return explain_group_size(q, l, why);
    TRIVET_TRY(trivet_opencl_status(result, "clEnqueueNDRangeKernel", why));
    /* Without a flush, a driver may hold work back until the next wait. Small work loses less by
       that than a flush costs. */
    if (global[0] * global[1] * global[2] < MIN_ITEMS_TO_FLUSH)
        return TRIVET_OK;
    return trivet_opencl_status(cl->clFlush(q->commands), "clFlush", why);
}

static trivet_status expose(void *handle, trivet_native *native, trivet_reason *why)
{
    (void)why;
    const queue *q = handle;
    *native = (trivet_native){.queue = q->commands, .context = q->context, .device = q->device.id};
    return TRIVET_OK;
}

static trivet_status validate_memory(void *handle, void *memory, size_t bytes, trivet_reason *why)
{
    void *context;
    size_t size;
    if (cl->clGetMemObjectInfo(memory, CL_MEM_CONTEXT, sizeof context, &context, NULL) !=
            CL_SUCCESS ||
        cl->clGetMemObjectInfo(memory, CL_MEM_SIZE, sizeof size, &size, NULL) != CL_SUCCESS ||
        context != ((const queue *)handle)->context)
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
    .await = await,
    .copy = copy_memory,
    .pin = pin,
    .unpin = unpin,
    .load = load,
    .find = find,
    .launch = launch,
    .identify = trivet_opencl_identify,
    .expose = expose,
    .validate_memory = validate_memory,
};
