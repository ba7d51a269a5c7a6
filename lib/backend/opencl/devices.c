#include "lib/backend/opencl/devices.h"

#include "lib/base/sizes.h"
#include "lib/os/os.h"

#include <stdatomic.h>
#include <string.h>

enum {
    PLATFORM_NOT_FOUND_KHR = -1001
};

typedef struct known_driver {
    char name[sizeof((trivet_origin){0}.driver)];
    trivet_reason why; /* if it has no device */
    trivet_opencl_listing listing;
} known_driver;

static trivet_mutex mutex = TRIVET_MUTEX_INIT;
static known_driver known[TRIVET_MAX_OPENCL_DRIVERS + 1];
static size_t known_count;
static atomic_long first_process; /* that loaded a driver */

/* A platform that fails, or has no device, does not spoil the others. */
static void add_devices(trivet_opencl_listing *l, cl_platform_id platform)
{
    const size_t room = TRIVET_MAX_OPENCL_DEVICES - l->count;
    cl_device_id ids[TRIVET_MAX_OPENCL_DEVICES];
    cl_uint count = 0;
    const cl_int result =
        room == 0 ? CL_DEVICE_NOT_FOUND
                  : l->cl.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, (cl_uint)room, ids, &count);
    l->has_erred |= result != CL_SUCCESS && result != CL_DEVICE_NOT_FOUND;
    for (size_t i = 0; i < trivet_min(count, room) && result == CL_SUCCESS; i++)
        l->devices[l->count++] = (trivet_opencl_device){&l->cl, platform, ids[i]};
}

static void find_devices(void *data)
{
    known_driver *driver = data;
    trivet_opencl_listing *l = &driver->listing;
    if (trivet_opencl_load(&l->cl, driver->name, &driver->why) != TRIVET_OK)
        return;
    cl_platform_id platforms[TRIVET_MAX_OPENCL_DRIVERS];
    cl_uint count = 0;
    const cl_int result = l->cl.clGetPlatformIDs(TRIVET_COUNT_OF(platforms), platforms, &count);
    l->has_erred = result != CL_SUCCESS && result != PLATFORM_NOT_FOUND_KHR;
    if (result != CL_SUCCESS || count == 0 || !l->cl.clGetDeviceIDs) {
        trivet_say(&driver->why, "the OpenCL loader finds no driver; install the one for your GPU");
        return;
    }
    for (size_t i = 0; i < trivet_min(count, TRIVET_COUNT_OF(platforms)); i++)
        add_devices(l, platforms[i]);
    trivet_say(&driver->why, TRIVET_OPENCL_NO_DEVICE);
}

static const known_driver *find_driver(const char *name)
{
    for (size_t i = 0; i < known_count; i++) {
        if (strcmp(known[i].name, name) == 0)
            return &known[i];
    }
    if (known_count == TRIVET_COUNT_OF(known))
        return NULL;
    known_driver *driver = &known[known_count++];
    snprintf(driver->name, sizeof driver->name, "%s", name);
    trivet_os_run_unpinned(find_devices, driver);
    return driver;
}

trivet_status trivet_opencl_list(const char *driver, const trivet_opencl_listing **listing,
                                 trivet_reason *why)
{
    long process = 0;
    *listing = NULL;
    if (!atomic_compare_exchange_strong(&first_process, &process, trivet_os_process()) &&
        process != trivet_os_process())
        return TRIVET_EXPLAIN(why, TRIVET_ERROR_NO_DEVICE, TRIVET_FORKED);
    trivet_os_lock(&mutex);
    const known_driver *found = find_driver(driver);
    trivet_os_unlock(&mutex);
    if (!found)
        return TRIVET_EXPLAIN(why, TRIVET_ERROR_NO_DEVICE, "there are too many OpenCL drivers");
    *listing = &found->listing;
    return found->listing.count
               ? TRIVET_OK
               : TRIVET_EXPLAIN(why, TRIVET_ERROR_NO_DEVICE, "%s", found->why.text);
}

static bool ask_queue(const trivet_opencl_listing *l, void *queue, cl_command_queue_info question,
                      void *answer, size_t size)
{
    return queue && l->cl.clGetCommandQueueInfo(queue, question, size, answer, NULL) == CL_SUCCESS;
}

trivet_status trivet_opencl_identify(trivet_native *native, trivet_reason *why)
{
    cl_command_queue_properties properties;
    const trivet_opencl_listing *l;
    TRIVET_TRY(trivet_opencl_list("", &l, why));
    if (!ask_queue(l, native->queue, CL_QUEUE_PROPERTIES, &properties, sizeof properties) ||
        !ask_queue(l, native->queue, CL_QUEUE_CONTEXT, &native->context, sizeof native->context) ||
        !ask_queue(l, native->queue, CL_QUEUE_DEVICE, &native->device, sizeof native->device))
        return TRIVET_EXPLAIN(why, TRIVET_ERROR_ARGUMENT, "queue is not an OpenCL command queue");
    if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        return TRIVET_EXPLAIN(why, TRIVET_ERROR_ARGUMENT,
                              "queue is out of order; use an in-order one");
    for (native->number = 0; native->number < l->count; native->number++) {
        if (l->devices[native->number].id == native->device)
            return TRIVET_OK;
    }
    return TRIVET_EXPLAIN(
        why, TRIVET_ERROR_ARGUMENT,
        "queue is on a sub-device, or on a device that the system's loader does not list");
}
