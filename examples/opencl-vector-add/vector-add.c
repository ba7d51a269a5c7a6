/* Adds two vectors on the first OpenCL device. Plain OpenCL: no libtrivet. */
#include <stdio.h>
#include <stdlib.h>

#define CL_TARGET_OPENCL_VERSION 120
#ifdef __APPLE__
#include <OpenCL/opencl.h>
#else
#include <CL/cl.h>
#endif

enum {
    COUNT = 1000,
    MAX_PLATFORMS = 16,
    EXIT_NO_DEVICE = 77
};

static const char *source = "kernel void add(global int *sum, global const int *addend)\n"
                            "{\n"
                            "    sum[get_global_id(0)] += addend[get_global_id(0)];\n"
                            "}\n";

static void require(cl_int status, const char *step)
{
    if (status != CL_SUCCESS) {
        fprintf(stderr, "vector-add: %s failed with OpenCL error %d\n", step, status);
        exit(EXIT_FAILURE);
    }
}

static cl_device_id first_device(void)
{
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint count = 0;
    if (clGetPlatformIDs(MAX_PLATFORMS, platforms, &count) != CL_SUCCESS)
        return NULL;
    for (cl_uint i = 0; i < count && i < MAX_PLATFORMS; i++) {
        cl_device_id device = NULL;
        if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL) == CL_SUCCESS)
            return device;
    }
    return NULL;
}

static cl_mem bind_vector(cl_context context, cl_kernel kernel, cl_uint argument, cl_int *vector)
{
    cl_int status = CL_SUCCESS;
    cl_mem buffer =
        clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, COUNT * sizeof *vector, vector, &status);
    require(status, "making a buffer");
    require(clSetKernelArg(kernel, argument, sizeof(cl_mem), (const void *)&buffer),
            "setting an argument");
    return buffer;
}

static void add(cl_device_id device, cl_int *sum, cl_int *addend)
{
    cl_int status = CL_SUCCESS;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    require(status, "making a context");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
    require(status, "making a queue");
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
    require(status, "loading the source");
    require(clBuildProgram(program, 1, &device, "", NULL, NULL), "compiling");
    cl_kernel kernel = clCreateKernel(program, "add", &status);
    require(status, "making the kernel");

    cl_mem sum_buffer = bind_vector(context, kernel, 0, sum);
    cl_mem addend_buffer = bind_vector(context, kernel, 1, addend);
    size_t items = COUNT;
    require(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL),
            "launching");
    require(
        clEnqueueReadBuffer(queue, sum_buffer, CL_TRUE, 0, COUNT * sizeof *sum, sum, 0, NULL, NULL),
        "reading the result");

    clReleaseMemObject(addend_buffer);
    clReleaseMemObject(sum_buffer);
    clReleaseKernel(kernel);
    clReleaseProgram(program);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
}

int main(void)
{
    cl_device_id device = first_device();
    if (!device) {
        fprintf(stderr, "vector-add: no OpenCL device; 'trivet-probe opencl' lists the drivers\n");
        return EXIT_NO_DEVICE;
    }

    cl_int sum[COUNT];
    cl_int addend[COUNT];
    for (int i = 0; i < COUNT; i++) {
        sum[i] = i;
        addend[i] = 2 * i;
    }
    add(device, sum, addend);

    int right = 0;
    for (int i = 0; i < COUNT; i++)
        right += sum[i] == 3 * i;
    printf("%d of %d sums are right\n", right, COUNT);
    return right != COUNT;
}
