/* A libOpenCL.so.1 that fails the calls which the sweep chooses. It is linked to the loader that
   does the work. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include "tests/faults/injector.h"

#include <dlfcn.h>

enum {
    ALLOCATION_FAILURE = -4,
    OUT_OF_RESOURCES = -5
};

/* A call that gives an object or a pointer reports through the argument error_at; others have NULL.
 */
static word pass_on(const char *name, effect e, const word *error_at, WORDS)
{
    driver_function *real = __extension__(driver_function *) dlsym(RTLD_NEXT, name);
    if (!next_fault)
        return real(PASS_WORDS);
    const fault f = next_fault(FAULT_OPENCL);
    const word result = f && e == MAKES ? 0 : real(PASS_WORDS);
    if (e == RELEASES || (!f && (error_at ? result != 0 : (int)result == 0)))
        count_objects(FAULT_OPENCL, e);
    if (!f)
        return result;
    const int error = f == FAULT_OUT_OF_MEMORY ? ALLOCATION_FAILURE : OUT_OF_RESOURCES;
    if (!error_at)
        return error;
    *(int *)*error_at = error; /* NOLINT(performance-no-int-to-ptr) */
    return 0;
}

#define CALL(name, effect, error_at)                                                               \
    word name(WORDS)                                                                               \
    {                                                                                              \
        return pass_on(#name, effect, error_at, PASS_WORDS);                                       \
    }

/* A transfer makes something only if it is asked for an event. */
#define TRANSFER(name, event) CALL(name, (event) ? MAKES : WORKS, 0)

CALL(clBuildProgram, WORKS, 0)
CALL(clCreateBuffer, MAKES, &a4)
CALL(clCreateCommandQueue, MAKES, &a3)
CALL(clCreateContext, MAKES, &a5)
CALL(clCreateKernel, MAKES, &a2)
CALL(clCreateProgramWithBinary, MAKES, &a6)
CALL(clCreateProgramWithSource, MAKES, &a4)
CALL(clEnqueueFillBuffer, WORKS, 0)
CALL(clEnqueueMapBuffer, MAKES, &a9)
CALL(clEnqueueNDRangeKernel, WORKS, 0)
CALL(clEnqueueUnmapMemObject, RELEASES, 0)
CALL(clFinish, WORKS, 0)
CALL(clFlush, WORKS, 0)
CALL(clGetCommandQueueInfo, WORKS, 0)
CALL(clGetDeviceIDs, WORKS, 0)
CALL(clGetDeviceInfo, WORKS, 0)
CALL(clGetEventProfilingInfo, WORKS, 0)
CALL(clGetPlatformIDs, WORKS, 0)
CALL(clGetPlatformInfo, WORKS, 0)
CALL(clReleaseCommandQueue, RELEASES, 0)
CALL(clReleaseContext, RELEASES, 0)
CALL(clReleaseEvent, RELEASES, 0)
CALL(clReleaseKernel, RELEASES, 0)
CALL(clReleaseMemObject, RELEASES, 0)
CALL(clReleaseProgram, RELEASES, 0)
CALL(clSetKernelArg, WORKS, 0)
CALL(clWaitForEvents, WORKS, 0)
TRANSFER(clEnqueueCopyBuffer, a8)
TRANSFER(clEnqueueReadBuffer, a8)
TRANSFER(clEnqueueReadBufferRect, a13)
TRANSFER(clEnqueueWriteBuffer, a8)
TRANSFER(clEnqueueWriteBufferRect, a13)
