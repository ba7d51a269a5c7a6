#include "lib/backend/opencl/devices.h"

#include "lib/base/sizes.h"
#include "lib/base/words.h"
#include "lib/os/os.h"

#include <string.h>

enum {
    MAX_PLATFORMS = 16,
    MAX_DEVICES = TRIVET_MAX_OPENCL_DEVICES,
    MAX_TEXT = 1024,
    PLATFORM_NOT_FOUND_KHR = -1001
};

static struct {
    trivet_reason why; /* if there are none */
    long process;      /* that loaded the drivers */
    bool has_erred;    /* a driver did, so another listing might find more */
    size_t count;
    cl_platform_id platforms[MAX_DEVICES];
    cl_device_id ids[MAX_DEVICES];
} found;

/* A platform that fails, or has no device, does not spoil the others. */
static void add_devices(cl_platform_id platform)
{
    const size_t room = MAX_DEVICES - found.count;
    cl_uint count = 0;
    const cl_int result =
        room == 0 ? CL_DEVICE_NOT_FOUND
                  : trivet_opencl.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, (cl_uint)room,
                                                 &found.ids[found.count], &count);
    found.has_erred |= result != CL_SUCCESS && result != CL_DEVICE_NOT_FOUND;
    if (result != CL_SUCCESS)
        return;
    for (size_t i = 0; i < trivet_min(count, room); i++)
        found.platforms[found.count++] = platform;
}

static void find_devices(void)
{
    found.process = trivet_os_process();
    if (trivet_opencl_load(&found.why) != TRIVET_OK)
        return;
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint count = 0;
    const cl_int result = trivet_opencl.clGetPlatformIDs(MAX_PLATFORMS, platforms, &count);
    found.has_erred = result != CL_SUCCESS && result != PLATFORM_NOT_FOUND_KHR;
    if (result != CL_SUCCESS || count == 0) {
        trivet_say(&found.why, "the OpenCL loader finds no driver; install the one for your GPU");
        return;
    }
    for (size_t i = 0; i < trivet_min(count, MAX_PLATFORMS); i++)
        add_devices(platforms[i]);
    trivet_say(&found.why,
               "the installed OpenCL drivers find no device; install the one for your GPU, and "
               "see that this user may open it (often the group render or video)");
}

trivet_status trivet_opencl_count_devices(size_t *count, trivet_reason *why)
{
    static trivet_once once = TRIVET_ONCE_INIT;
    trivet_os_once(&once, find_devices);
    if (found.process != trivet_os_process())
        return TRIVET_EXPLAIN(why, TRIVET_ERROR_NO_DEVICE, TRIVET_FORKED);
    *count = found.count;
    if (found.count == 0)
        return TRIVET_EXPLAIN(why, TRIVET_ERROR_NO_DEVICE, "%s", found.why.text);
    return TRIVET_OK;
}

bool trivet_opencl_listing_erred(void)
{
    return found.has_erred;
}

static trivet_status ask(size_t device, cl_device_info question, void *answer, size_t size,
                         trivet_reason *why)
{
    return trivet_opencl_status(
        trivet_opencl.clGetDeviceInfo(found.ids[device], question, size, answer, NULL),
        "clGetDeviceInfo", why);
}

static trivet_status describe_names(size_t device, trivet_facts *facts, trivet_reason *why)
{
    char name[MAX_TEXT] = "";
    char driver[MAX_TEXT] = "";
    char platform[MAX_TEXT] = "";
    TRIVET_TRY(ask(device, CL_DEVICE_NAME, name, sizeof name - 1, why));
    TRIVET_TRY(ask(device, CL_DRIVER_VERSION, driver, sizeof driver - 1, why));
    TRIVET_TRY(trivet_opencl_status(
        trivet_opencl.clGetPlatformInfo(found.platforms[device], CL_PLATFORM_NAME,
                                        sizeof platform - 1, platform, NULL),
        "clGetPlatformInfo", why));
    const trivet_word trimmed = trivet_word_of(name);
    snprintf(facts->name, sizeof facts->name, "%.*s", (int)trimmed.length, trimmed.start);
    snprintf(facts->detail, sizeof facts->detail, "%.60s, driver %.50s", platform, driver);
    return TRIVET_OK;
}

static trivet_status describe_abilities(size_t device, trivet_facts *facts, trivet_reason *why)
{
    const cl_device_fp_config exact = CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST |
                                      CL_FP_FMA | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    cl_device_type type;
    cl_ulong memory;
    cl_ulong local_memory;
    cl_uint units;
    cl_bool shares_memory = CL_FALSE;
    cl_device_fp_config f32;
    cl_device_fp_config f64 = 0;
    trivet_reason ignored;
    TRIVET_TRY(ask(device, CL_DEVICE_TYPE, &type, sizeof type, why));
    TRIVET_TRY(ask(device, CL_DEVICE_GLOBAL_MEM_SIZE, &memory, sizeof memory, why));
    TRIVET_TRY(ask(device, CL_DEVICE_LOCAL_MEM_SIZE, &local_memory, sizeof local_memory, why));
    TRIVET_TRY(ask(device, CL_DEVICE_MAX_COMPUTE_UNITS, &units, sizeof units, why));
    TRIVET_TRY(ask(device, CL_DEVICE_SINGLE_FP_CONFIG, &f32, sizeof f32, why));
    /* Some drivers refuse these: the first without doubles, the second as outdated. */
    ask(device, CL_DEVICE_DOUBLE_FP_CONFIG, &f64, sizeof f64, &ignored);
    ask(device, CL_DEVICE_HOST_UNIFIED_MEMORY, &shares_memory, sizeof shares_memory, &ignored);
    facts->can.shares_memory = shares_memory;
    facts->is_gpu = (type & CL_DEVICE_TYPE_GPU) != 0;
    facts->memory = memory;
    facts->can.local_memory = (uint32_t)trivet_min(local_memory, UINT32_MAX);
    facts->can.units = units ? units : 1;
    facts->can.has_f64 = f64 != 0;
    facts->can.is_exact = (f32 & exact) == exact;
    /* OpenCL 1.2 has no subgroups, and promises nothing about the order of groups. */
    facts->can.subgroup_width = 1;
    facts->can.compiles_source = true;
    return TRIVET_OK;
}

/* Drivers that lack cl_khr_device_uuid refuse the question, and leave zeros. */
static trivet_status describe_identity(size_t device, trivet_facts *facts, trivet_reason *why)
{
    enum {
        DEVICE_UUID_KHR = 0x106a,
        NVIDIA_VENDOR = 0x10de
    };
    cl_uint vendor;
    trivet_reason ignored;
    TRIVET_TRY(ask(device, CL_DEVICE_VENDOR_ID, &vendor, sizeof vendor, why));
    facts->is_nvidia = vendor == NVIDIA_VENDOR;
    ask(device, DEVICE_UUID_KHR, facts->uuid, sizeof facts->uuid, &ignored);
    return TRIVET_OK;
}

static trivet_status check_usable(size_t device, trivet_reason *why)
{
    static const struct {
        cl_device_info question;
        const char *flaw;
    } needs[] = {
        {CL_DEVICE_AVAILABLE,
         "its driver says that it is not available; see whether another program holds it"},
        {CL_DEVICE_COMPILER_AVAILABLE, "its driver has no compiler; install the full driver"},
        {CL_DEVICE_ENDIAN_LITTLE, "it is big-endian, which Trivet does not support"},
    };
    for (size_t i = 0; i < TRIVET_COUNT_OF(needs); i++) {
        cl_bool answer;
        TRIVET_TRY(ask(device, needs[i].question, &answer, sizeof answer, why));
        if (!answer)
            return TRIVET_EXPLAIN(why, TRIVET_ERROR_UNSUPPORTED, "%s", needs[i].flaw);
    }
    char version[MAX_TEXT] = "";
    TRIVET_TRY(ask(device, CL_DEVICE_OPENCL_C_VERSION, version, sizeof version - 1, why));
    if (strstr(version, "OpenCL C 1.0") || strstr(version, "OpenCL C 1.1"))
        return TRIVET_EXPLAIN(why, TRIVET_ERROR_UNSUPPORTED,
                              "it has %s, but 1.2 is needed; upgrade its driver", version);
    return TRIVET_OK;
}

trivet_status trivet_opencl_describe(size_t device, trivet_facts *facts, trivet_reason *why)
{
    TRIVET_TRY(describe_names(device, facts, why));
    TRIVET_TRY(describe_abilities(device, facts, why));
    TRIVET_TRY(describe_identity(device, facts, why));
    return check_usable(device, why);
}

trivet_status trivet_opencl_get_device(size_t device, trivet_opencl_device *result,
                                       trivet_reason *why)
{
    cl_device_fp_config f32;
    TRIVET_TRY(ask(device, CL_DEVICE_SINGLE_FP_CONFIG, &f32, sizeof f32, why));
    result->platform = found.platforms[device];
    result->id = found.ids[device];
    result->rounds_division = (f32 & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;
    TRIVET_TRY(ask(device, CL_DEVICE_GLOBAL_MEM_SIZE, &result->memory, sizeof result->memory, why));
    return ask(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE, &result->max_allocation,
               sizeof result->max_allocation, why);
}

static bool ask_queue(void *queue, cl_command_queue_info question, void *answer, size_t size)
{
    return queue &&
           trivet_opencl.clGetCommandQueueInfo(queue, question, size, answer, NULL) == CL_SUCCESS;
}

trivet_status trivet_opencl_identify(trivet_native *native, trivet_reason *why)
{
    cl_command_queue_properties properties;
    size_t count;
    TRIVET_TRY(trivet_opencl_count_devices(&count, why));
    if (!ask_queue(native->queue, CL_QUEUE_PROPERTIES, &properties, sizeof properties) ||
        !ask_queue(native->queue, CL_QUEUE_CONTEXT, &native->context, sizeof native->context) ||
        !ask_queue(native->queue, CL_QUEUE_DEVICE, &native->device, sizeof native->device))
        return TRIVET_EXPLAIN(why, TRIVET_ERROR_ARGUMENT, "queue is not an OpenCL command queue");
    if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        return TRIVET_EXPLAIN(why, TRIVET_ERROR_ARGUMENT,
                              "queue is out of order; use an in-order one");
    for (native->number = 0; native->number < found.count; native->number++) {
        if (found.ids[native->number] == native->device)
            return TRIVET_OK;
    }
    return TRIVET_EXPLAIN(
        why, TRIVET_ERROR_ARGUMENT,
        "queue is on a sub-device, or on a device that the system's loader does not list");
}
