/* A libOpenCL.so.1 that changes the answers which the words in FAKE name. It is linked to the
   real loader, which supplies every other function. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REAL(name) (__extension__(__typeof__(name) *) real(#name))

enum {
    DEVICE_UUID = 0x106a
};

static char empty_platform;

static void *real(const char *name)
{
    return dlsym(RTLD_NEXT, name);
}

static int fakes(const char *word)
{
    const char *words = getenv("FAKE");
    return words && strstr(words, word);
}

cl_int clGetPlatformIDs(cl_uint num_entries, cl_platform_id *platforms, cl_uint *num_platforms)
{
    if (fakes("abort"))
        abort();
    if (fakes("exit"))
        exit(EXIT_SUCCESS);
    while (fakes("hang"))
        pause();
    if (fakes("chatter"))
        puts("a driver says hello");
    if (!fakes("empty"))
        return REAL(clGetPlatformIDs)(num_entries, platforms, num_platforms);
    platforms[0] = (cl_platform_id)&empty_platform;
    const cl_int result = REAL(clGetPlatformIDs)(num_entries - 1, platforms + 1, num_platforms);
    ++*num_platforms;
    return result;
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type device_type, cl_uint num_entries,
                      cl_device_id *devices, cl_uint *num_devices)
{
    if (platform == (cl_platform_id)&empty_platform)
        return CL_DEVICE_NOT_FOUND;
    return REAL(clGetDeviceIDs)(platform, device_type, num_entries, devices, num_devices);
}

static int is_first(cl_device_id device)
{
    cl_platform_id platform;
    cl_device_id first;
    REAL(clGetDeviceInfo)(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
    REAL(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, 1, &first, NULL);
    return device == first;
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size,
                       void *param_value, size_t *param_value_size_ret)
{
    /* That of the first card in fake-cudart.c. */
    if (param_name == DEVICE_UUID && fakes("nvidia")) {
        memset(param_value, 1, param_value_size);
        return CL_SUCCESS;
    }
    if (param_name == DEVICE_UUID && fakes("twins")) {
        memset(param_value, 2, param_value_size);
        return CL_SUCCESS;
    }
    const cl_int result = REAL(clGetDeviceInfo)(device, param_name, param_value_size, param_value,
                                                param_value_size_ret);
    if (param_name == CL_DEVICE_TYPE && fakes("gpu"))
        *(cl_device_type *)param_value = CL_DEVICE_TYPE_GPU;
    if (param_name == CL_DEVICE_HOST_UNIFIED_MEMORY && fakes("gpu"))
        *(cl_bool *)param_value = fakes("integrated") && is_first(device);
    if (param_name == CL_DEVICE_TYPE && fakes("simulator") && is_first(device))
        *(cl_device_type *)param_value = CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_CPU;
    if (param_name == CL_DEVICE_LOCAL_MEM_SIZE && fakes("cramped"))
        *(cl_ulong *)param_value = 16 << 10;
    if (param_name == CL_DEVICE_SINGLE_FP_CONFIG && fakes("loose") && is_first(device))
        *(cl_device_fp_config *)param_value &=
            ~(cl_device_fp_config)CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    if (param_name == CL_DEVICE_SINGLE_FP_CONFIG && fakes("inexact"))
        *(cl_device_fp_config *)param_value &= ~(cl_device_fp_config)CL_FP_DENORM;
    /* PoCL gives each of its devices another vendor. */
    if (param_name == CL_DEVICE_VENDOR_ID && fakes("gpu"))
        *(cl_uint *)param_value = fakes("nvidia") ? 0x10de : 0;
    if (param_name == CL_DEVICE_DOUBLE_FP_CONFIG && fakes("singles"))
        *(cl_device_fp_config *)param_value = 0;
    if (param_name == CL_DEVICE_EXTENSIONS && fakes("narrow") && param_value)
        snprintf(param_value, param_value_size, "cl_khr_fp64 cl_khr_int64_base_atomics");
    return result;
}

/* A GPU gets the tuned form, which PoCL takes minutes to build, and has no cached copy of. */
cl_int clBuildProgram(cl_program program, cl_uint num_devices, const cl_device_id *device_list,
                      const char *options, void (*pfn_notify)(cl_program, void *), void *user_data)
{
    char plain[1024];
    const int is_kept = strstr(options, "-DTRIVET_PLAIN") || getenv("KEEP_HINTS");
    snprintf(plain, sizeof plain, "%s%s", options, is_kept ? "" : " -DTRIVET_PLAIN");
    return REAL(clBuildProgram)(program, num_devices, device_list, plain, pfn_notify, user_data);
}
