/* Hands arrays to CLBlast and back, on the application's queue and then on Trivet's. */
#define CL_TARGET_OPENCL_VERSION 120
#include "tests/kernels/held-queue.h"

#include <clblast_c.h>
#include <trivet/opencl.h>

/* CLBlast triples elements 1 and 2 between two calls of ours, with no wait in between. */
static void round_trip(trivet_context *ctx, trivet_array array)
{
    float values[4] = {1, 2, 3, 4};
    cl_command_queue queue;
    cl_mem mem;
    size_t offset;
    OK(trivet_copy(ctx, array, trivet_host(values, 4)));
    OK(trivet_binary(ctx, array, TRIVET_ADD, array, array, 0));
    OK(trivet_opencl_get_queue(ctx, NULL, NULL, &queue));
    OK(trivet_opencl_get_mem(trivet_slice(array, 1, 2), &mem, &offset));
    EXPECT(CLBlastSscal(2, 3, mem, offset, 1, &queue, NULL) == CLBlastSuccess);
    OK(trivet_scan(ctx, trivet_host(values, 4), TRIVET_ADD, array, 0));
    EXPECT(values[0] == 2 && values[1] == 14 && values[2] == 32 && values[3] == 40);
}

static cl_event gate;

static void hold_queue(trivet_context *ctx)
{
    cl_context context;
    cl_command_queue queue;
    OK(trivet_opencl_get_queue(ctx, &context, NULL, &queue));
    gate = clCreateUserEvent(context, NULL);
    EXPECT(clEnqueueBarrierWithWaitList(queue, 1, &gate, NULL) == CL_SUCCESS);
}

static void release_queue(void)
{
    EXPECT(clSetUserEventStatus(gate, CL_COMPLETE) == CL_SUCCESS);
    clReleaseEvent(gate);
}

int main(void)
{
    trivet_context *ours;
    trivet_array array;
    cl_device_id device;
    OK(trivet_open(&ours, "opencl"));
    OK(trivet_alloc(ours, &array, TRIVET_F32, 4));
    OK(trivet_opencl_get_queue(ours, NULL, &device, NULL));
    round_trip(ours, array);
    trivet_free(&array);
    expect_no_waits(ours, hold_queue, release_queue);

    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_mem mem = clCreateBuffer(context, CL_MEM_READ_WRITE, 4 * sizeof(float), NULL, NULL);
    cl_command_queue in_use;
    trivet_context *theirs;
    trivet_array twin;
    OK(trivet_opencl_open(&theirs, queue, NULL));
    OK(trivet_opencl_get_queue(theirs, NULL, NULL, &in_use));
    EXPECT(in_use == queue);
    REFUSED("not a buffer of this", trivet_opencl_wrap(ours, &array, mem, TRIVET_F32, 4));
    REFUSED("mem has 16 bytes", trivet_opencl_wrap(theirs, &array, mem, TRIVET_F32, 5));
    OK(trivet_opencl_wrap(theirs, &array, mem, TRIVET_F32, 4));
    OK(trivet_opencl_wrap(theirs, &twin, mem, TRIVET_F32, 4));
    REFUSED("partly overlaps",
            trivet_copy(theirs, trivet_slice(array, 0, 3), trivet_slice(twin, 1, 3)));
    round_trip(theirs, array);
    trivet_free(&twin);
    trivet_free(&array);
    trivet_close(theirs);

    float second;
    EXPECT(clEnqueueReadBuffer(queue, mem, CL_TRUE, sizeof second, sizeof second, &second, 0, NULL,
                               NULL) == CL_SUCCESS);
    EXPECT(second == 12);
    CLBlastClearCache();
    clReleaseMemObject(mem);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    trivet_close(ours);
    REFUSED("queue is not", trivet_opencl_open(&theirs, NULL, NULL));
    OK(trivet_open(&ours, "cpu"));
    REFUSED("ctx is on cpu, not on opencl", trivet_opencl_get_queue(ours, NULL, NULL, &in_use));
    trivet_close(ours);
    puts("CLBlast and Trivet shared a queue and a buffer");
    return EXIT_SUCCESS;
}
