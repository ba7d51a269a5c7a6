#include "lib/backend/opencl/loader.h"

#include "lib/base/sizes.h"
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

static const struct {
    const char *name;
    size_t offset;
    size_t place;
} functions[] = {
#define ROW(name, place) {#name, offsetof(trivet_opencl_functions, name), place},
    TRIVET_OPENCL_FUNCTIONS(ROW)
#undef ROW
};

static void set_function(trivet_opencl_functions *cl, size_t i, trivet_os_function *function)
{
    memcpy((char *)cl + functions[i].offset, &function, sizeof function);
}

static trivet_status load_loader(trivet_opencl_functions *cl, trivet_reason *why)
{
    void *library = trivet_os_open_library(LOADER, why);
    if (!library)
        return TRIVET_EXPLAIN(why, TRIVET_ERROR_NO_DEVICE,
                              "there is no OpenCL loader (%s); it comes with " LOADER_ORIGIN,
                              why->text);
    for (size_t i = 0; i < TRIVET_COUNT_OF(functions); i++) {
        trivet_os_function *function = trivet_os_find_function(library, functions[i].name);
        if (!function)
            return TRIVET_EXPLAIN(why, TRIVET_ERROR_NO_DEVICE, "%s lacks %s; reinstall it", LOADER,
                                  functions[i].name);
        set_function(cl, i, function);
    }
    return TRIVET_OK;
}

/* Every object of a driver starts with a pointer to its table. */
static trivet_os_function *const *table_of(cl_platform_id platform)
{
    return *(trivet_os_function *const *const *)(void *)platform;
}

/* Version 2 of the extension puts a word of text in the table's first place. */
bool trivet_opencl_needs_loader(cl_platform_id platform)
{
    const uint64_t tag = sizeof(void *) == 8 ? UINT64_C(0x4f50454e434c3331) : UINT64_C(0x434c3331);
    return (uintptr_t)table_of(platform)[0] == tag;
}

static trivet_status load_driver(trivet_opencl_functions *cl, const char *driver,
                                 trivet_reason *why)
{
    typedef trivet_os_function *CL_API_CALL finder(const char *name);
    static const char lister_name[] = "clIcdGetPlatformIDsKHR";
    void *library = trivet_os_open_library(driver, why);
    if (!library)
        return TRIVET_ERROR_NO_DEVICE;
    finder *find = (finder *)trivet_os_find_function(library, "clGetExtensionFunctionAddress");
    trivet_os_function *lister = find ? find(lister_name) : NULL;
    if (!lister)
        return TRIVET_EXPLAIN(why, TRIVET_ERROR_NO_DEVICE, "%s is no OpenCL driver", driver);
    set_function(cl, 0, lister);
    cl_platform_id platform = NULL;
    cl_uint count = 0;
    if (cl->clGetPlatformIDs(1, &platform, &count) != CL_SUCCESS || !platform)
        return TRIVET_OK;
    for (size_t i = 1; i < TRIVET_COUNT_OF(functions); i++) {
        if (!table_of(platform)[functions[i].place])
            return TRIVET_EXPLAIN(why, TRIVET_ERROR_NO_DEVICE, "%s lacks %s; upgrade it", driver,
                                  functions[i].name);
        set_function(cl, i, table_of(platform)[functions[i].place]);
    }
    return TRIVET_OK;
}

trivet_status trivet_opencl_load(trivet_opencl_functions *cl, const char *driver,
                                 trivet_reason *why)
{
    return driver[0] ? load_driver(cl, driver, why) : load_loader(cl, why);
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
