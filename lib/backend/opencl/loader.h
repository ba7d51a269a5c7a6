/* OpenCL's functions, from the system's ICD loader or from one driver, opened at run time. */
#ifndef TRIVET_LIB_BACKEND_OPENCL_LOADER_H
#define TRIVET_LIB_BACKEND_OPENCL_LOADER_H

#include "lib/backend/backend.h"

#define CL_TARGET_OPENCL_VERSION 120
#ifdef __APPLE__
#define CL_SILENCE_DEPRECATION
#include <OpenCL/opencl.h>
#else
#include <CL/cl.h>
#endif

/* Each has its place in a driver's table, which the extension cl_khr_icd fixes. */
/* clang-format off */
#define TRIVET_OPENCL_FUNCTIONS(X) \
    X(clGetPlatformIDs, 0) X(clGetPlatformInfo, 1) X(clGetDeviceIDs, 2) X(clGetDeviceInfo, 3) \
    X(clCreateContext, 4) X(clRetainContext, 6) X(clReleaseContext, 7) \
    X(clCreateCommandQueue, 9) X(clRetainCommandQueue, 10) X(clReleaseCommandQueue, 11) \
    X(clGetCommandQueueInfo, 12) X(clCreateBuffer, 14) X(clReleaseMemObject, 18) \
    X(clGetMemObjectInfo, 20) X(clCreateProgramWithSource, 26) X(clCreateProgramWithBinary, 27) \
    X(clReleaseProgram, 29) X(clBuildProgram, 30) X(clGetProgramInfo, 32) \
    X(clGetProgramBuildInfo, 33) X(clCreateKernel, 34) X(clReleaseKernel, 37) \
    X(clSetKernelArg, 38) X(clGetKernelWorkGroupInfo, 40) X(clWaitForEvents, 41) \
    X(clReleaseEvent, 44) X(clGetEventProfilingInfo, 45) \
    X(clFlush, 46) X(clFinish, 47) X(clEnqueueReadBuffer, 48) \
    X(clEnqueueWriteBuffer, 49) X(clEnqueueCopyBuffer, 50) X(clEnqueueMapBuffer, 56) \
    X(clEnqueueUnmapMemObject, 58) X(clEnqueueNDRangeKernel, 59) \
    X(clEnqueueReadBufferRect, 86) X(clEnqueueWriteBufferRect, 87) \
    X(clEnqueueCopyBufferRect, 88) X(clEnqueueFillBuffer, 102)
/* clang-format on */

typedef struct trivet_opencl_functions {
/* NOLINTNEXTLINE(bugprone-macro-parentheses): a member */
#define DECLARE(name, place) __typeof__(name) *name;
    TRIVET_OPENCL_FUNCTIONS(DECLARE)
#undef DECLARE
} trivet_opencl_functions;

/* The driver is a library that an .icd file names, or "" for the loader, which opens them all.
   A driver that has no platform gives clGetPlatformIDs alone. */
trivet_status trivet_opencl_load(trivet_opencl_functions *cl, const char *driver,
                                 trivet_reason *why);

/* Whether the platform's objects work with the loader only if the loader has listed it. */
bool trivet_opencl_needs_loader(cl_platform_id platform);

/* Turns the result of the named call into a status. */
trivet_status trivet_opencl_status(cl_int result, const char *call, trivet_reason *why);

#endif
