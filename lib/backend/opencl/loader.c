#include "lib/backend/opencl/loader.h"

#include "lib/os/os.h"

#include <string.h>

#if defined(_WIN32)
#define LOADER "OpenCL.dll"
#define LOADER_ORIGIN "a GPU's driver, which puts it in System32"
#elif defined(__APPLE__)
#define LOADER "/System/Library/Frameworks/OpenCL.framework/OpenCL"
#define LOADER_ORIGIN "macOS"
#else
#define LOADER "libOpenCL.so.1"
#define LOADER_ORIGIN "a GPU's OpenCL driver, or in the package ocl-icd-libopencl1"
#endif

trivet_opencl_functions trivet_opencl;

trivet_status trivet_opencl_load(trivet_reason *why)
{
    void *library = trivet_os_open_library(LOADER, why);
    if (!library)
        return TRIVET_EXPLAIN(why, TRIVET_ERROR_NO_DEVICE,
                              "there is no OpenCL loader (%s); it comes with " LOADER_ORIGIN,
                              why->text);
    const struct {
        const char *name;
        void *slot;
    } functions[] = {
#define ROW(name) {#name, &trivet_opencl.name},
        TRIVET_OPENCL_FUNCTIONS(ROW)
#undef ROW
    };
    for (size_t i = 0; i < sizeof functions / sizeof functions[0]; i++) {
        trivet_os_function *function = trivet_os_find_function(library, functions[i].name);
        if (!function)
            return TRIVET_EXPLAIN(why, TRIVET_ERROR_NO_DEVICE, "%s lacks %s; reinstall it", LOADER,
                                  functions[i].name);
        memcpy(functions[i].slot, &function, sizeof function);
    }
    return TRIVET_OK;
}

trivet_status trivet_opencl_status(cl_int result, const char *call, trivet_reason *why)
{
    switch (result) {
    case CL_SUCCESS:
        return TRIVET_OK;
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
        return TRIVET_EXPLAIN(why, TRIVET_ERROR_MEMORY, "%s failed: the device is out of memory",
                              call);
    case CL_OUT_OF_HOST_MEMORY:
        return TRIVET_EXPLAIN(why, TRIVET_ERROR_MEMORY, "%s failed: the host is out of memory",
                              call);
    case CL_OUT_OF_RESOURCES:
        return TRIVET_EXPLAIN(why, TRIVET_ERROR_DEVICE,
                              "%s failed: the device is out of resources, or a kernel faulted",
                              call);
    default:
        return TRIVET_EXPLAIN(why, TRIVET_ERROR_DEVICE, "%s failed with OpenCL error %d", call,
                              (int)result);
    }
}
