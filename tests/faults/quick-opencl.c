/* A layer over the OpenCL loader that builds each program once in a process. A sweep opens
   thousands of contexts, and PoCL takes tens of milliseconds for a program even from its cache. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#define CL_TARGET_OPENCL_VERSION 120
#include "lib/base/hash.h"

#include <CL/cl.h>
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

#define REAL(name) (__extension__(__typeof__(name) *) dlsym(RTLD_NEXT, #name))

enum {
    MAX_PROGRAMS = 64
};

static struct build {
    uint64_t code; /* a hash of the source or the binary */
    char options[256];
    cl_program built;
    cl_program latest; /* the caller's, for which built stands in */
} builds[MAX_PROGRAMS];

static uint64_t latest_code;

static void note_code(const void *code, size_t size)
{
    latest_code = TRIVET_EMPTY_HASH;
    trivet_hash_bytes(&latest_code, code, size);
}

cl_context clCreateContext(const cl_context_properties *properties, cl_uint num_devices,
                           const cl_device_id *devices,
                           void(CL_CALLBACK *pfn_notify)(const char *, const void *, size_t,
                                                         void *),
                           void *user_data, cl_int *errcode_ret)
{
    static cl_context only;
    if (!only)
        only = REAL(clCreateContext)(properties, num_devices, devices, pfn_notify, user_data,
                                     errcode_ret);
    *errcode_ret = REAL(clRetainContext)(only);
    return only;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *errcode_ret)
{
    note_code(strings[0], lengths[0]);
    return REAL(clCreateProgramWithSource)(context, count, strings, lengths, errcode_ret);
}

/* Unpacking a binary is slow too, so one that is built already is not given to the driver. */
cl_program clCreateProgramWithBinary(cl_context context, cl_uint num_devices,
                                     const cl_device_id *device_list, const size_t *lengths,
                                     const unsigned char **binaries, cl_int *binary_status,
                                     cl_int *errcode_ret)
{
    const char *nothing = " ";
    note_code(binaries[0], lengths[0]);
    for (size_t i = 0; i < MAX_PROGRAMS; i++) {
        if (builds[i].code == latest_code)
            return REAL(clCreateProgramWithSource)(context, 1, &nothing, NULL, errcode_ret);
    }
    return REAL(clCreateProgramWithBinary)(context, num_devices, device_list, lengths, binaries,
                                           binary_status, errcode_ret);
}

cl_int clBuildProgram(cl_program program, cl_uint num_devices, const cl_device_id *device_list,
                      const char *options, void(CL_CALLBACK *pfn_notify)(cl_program, void *),
                      void *user_data)
{
    struct build *b = builds;
    for (size_t i = 0; i < MAX_PROGRAMS; i++)
        builds[i].latest = builds[i].latest == program ? NULL : builds[i].latest;
    while (b < builds + MAX_PROGRAMS - 1 && b->built &&
           (b->code != latest_code || strcmp(b->options, options) != 0))
        b++;
    b->latest = program;
    if (b->built)
        return CL_SUCCESS;
    b->code = latest_code;
    snprintf(b->options, sizeof b->options, "%s", options);
    b->built = program;
    REAL(clRetainProgram)(program);
    return REAL(clBuildProgram)(program, num_devices, device_list, options, pfn_notify, user_data);
}

cl_kernel clCreateKernel(cl_program program, const char *kernel_name, cl_int *errcode_ret)
{
    const struct build *b = builds;
    while (b < builds + MAX_PROGRAMS - 1 && b->latest != program)
        b++;
    return REAL(clCreateKernel)(b->built, kernel_name, errcode_ret);
}
