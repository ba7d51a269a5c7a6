/* The system's OpenCL ICD loader, opened at run time. */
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

/* clang-format off */
#define TRIVET_OPENCL_FUNCTIONS(X) \
    X(clBuildProgram) X(clCreateBuffer) X(clCreateCommandQueue) X(clCreateContext) \
    X(clCreateKernel) X(clCreateProgramWithSource) X(clEnqueueCopyBuffer) \
    X(clEnqueueNDRangeKernel) X(clEnqueueReadBuffer) X(clEnqueueWriteBuffer) X(clFinish) \
    X(clFlush) X(clGetDeviceIDs) X(clGetDeviceInfo) X(clGetKernelWorkGroupInfo) \
    X(clGetPlatformIDs) X(clGetPlatformInfo) X(clGetProgramBuildInfo) X(clReleaseCommandQueue) \
    X(clReleaseContext) X(clReleaseKernel) X(clReleaseMemObject) X(clReleaseProgram) \
    X(clSetKernelArg) X(clEnqueueReadBufferRect) X(clEnqueueWriteBufferRect) \
    X(clGetCommandQueueInfo) X(clGetMemObjectInfo) X(clRetainCommandQueue) X(clRetainContext) \
    X(clEnqueueMapBuffer) X(clEnqueueUnmapMemObject) X(clReleaseEvent) X(clWaitForEvents)
/* clang-format on */

typedef struct trivet_opencl_functions {
#define DECLARE(name) __typeof__(name) *name; /* NOLINT(bugprone-macro-parentheses): a member */
    TRIVET_OPENCL_FUNCTIONS(DECLARE)
#undef DECLARE
} trivet_opencl_functions;

/* Filled in once trivet_opencl_load has succeeded. */
extern trivet_opencl_functions trivet_opencl;

trivet_status trivet_opencl_load(trivet_reason *why);

/* Turns the result of the named call into a status. */
trivet_status trivet_opencl_status(cl_int result, const char *call, trivet_reason *why);

#endif
