/* Profiling slows every command on some drivers, so a queue starts without it. The first stamp
   makes one that has it, which then replaces the first. A queue that the application knows cannot
   be replaced, so each of its stamps is made on the second queue, while the first waits.

   A stamp is a copy of a few bytes, since drivers give markers no time, or a wrong one. */
#include "lib/backend/opencl/stamps.h"

enum {
    STAMP_BYTES = 16
};

typedef trivet_opencl_queue queue;

static trivet_status make_memory(queue *q, trivet_reason *why)
{
    cl_int result;
    q->stamp_memory = q->cl->clCreateBuffer(q->context, CL_MEM_READ_WRITE, 2 * (size_t)STAMP_BYTES,
                                            NULL, &result);
    return trivet_opencl_status(result, "clCreateBuffer", why);
}

static trivet_status find_timed_queue(queue *q, trivet_reason *why)
{
    cl_command_queue_properties properties;
    cl_int result = q->cl->clGetCommandQueueInfo(q->commands, CL_QUEUE_PROPERTIES,
                                                 sizeof properties, &properties, NULL);
    TRIVET_TRY(trivet_opencl_status(result, "clGetCommandQueueInfo", why));
    q->timed = properties & CL_QUEUE_PROFILING_ENABLE
                   ? q->commands
                   : q->cl->clCreateCommandQueue(q->context, q->device.id,
                                                 CL_QUEUE_PROFILING_ENABLE, &result);
    return trivet_opencl_status(result, "clCreateCommandQueue", why);
}

/* After and done may be NULL. Flushed, or it might not run until the host next waits. */
static trivet_status tick(const queue *q, cl_command_queue on, cl_event after, cl_event *done,
                          trivet_reason *why)
{
    const cl_int result =
        q->cl->clEnqueueCopyBuffer(on, q->stamp_memory, q->stamp_memory, 0, STAMP_BYTES,
                                   STAMP_BYTES, after ? 1 : 0, after ? &after : NULL, done);
    q->cl->clFlush(on);
    return trivet_opencl_status(result, "clEnqueueCopyBuffer", why);
}

static trivet_status tick_on_second_queue(queue *q, cl_event *done, trivet_reason *why)
{
    cl_event reached;
    TRIVET_TRY(tick(q, q->commands, NULL, &reached, why));
    trivet_status status = tick(q, q->timed, reached, done, why);
    q->cl->clReleaseEvent(reached);
    TRIVET_TRY(status);
    if (!q->is_exposed) {
        q->replaced = atomic_exchange(&q->commands, q->timed);
        return TRIVET_OK;
    }
    status = tick(q, q->commands, *done, NULL, why);
    if (status != TRIVET_OK)
        q->cl->clReleaseEvent(*done);
    return status;
}

trivet_status trivet_opencl_stamp(void *handle, void **stamp, trivet_reason *why)
{
    queue *q = handle;
    cl_event done;
    if (!q->stamp_memory)
        TRIVET_TRY(make_memory(q, why));
    if (!q->timed)
        TRIVET_TRY(find_timed_queue(q, why));
    TRIVET_TRY(q->timed == q->commands ? tick(q, q->timed, NULL, &done, why)
                                       : tick_on_second_queue(q, &done, why));
    *stamp = done;
    return TRIVET_OK;
}

static trivet_status time_of(const queue *q, cl_event stamp, cl_ulong *nanoseconds,
                             trivet_reason *why)
{
    TRIVET_TRY(trivet_opencl_status(q->cl->clWaitForEvents(1, &stamp), "queued OpenCL work", why));
    return trivet_opencl_status(q->cl->clGetEventProfilingInfo(stamp, CL_PROFILING_COMMAND_END,
                                                               sizeof *nanoseconds, nanoseconds,
                                                               NULL),
                                "clGetEventProfilingInfo", why);
}

trivet_status trivet_opencl_measure(void *handle, double *seconds, void *from, void *to,
                                    trivet_reason *why)
{
    cl_ulong start;
    cl_ulong end;
    TRIVET_TRY(time_of(handle, to, &end, why));
    TRIVET_TRY(time_of(handle, from, &start, why));
    *seconds = end > start ? (double)(end - start) * 1e-9 : 0;
    return TRIVET_OK;
}

trivet_status trivet_opencl_release_stamp(void *handle, void *stamp, trivet_reason *why)
{
    const queue *q = handle;
    return trivet_opencl_status(q->cl->clReleaseEvent(stamp), "clReleaseEvent", why);
}

void trivet_opencl_end_stamping(queue *q)
{
    if (q->stamp_memory)
        q->cl->clReleaseMemObject(q->stamp_memory);
    if (q->timed && q->timed != q->commands)
        q->cl->clReleaseCommandQueue(q->timed);
    if (q->replaced)
        q->cl->clReleaseCommandQueue(q->replaced);
}
