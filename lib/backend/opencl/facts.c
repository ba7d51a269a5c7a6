#include "lib/backend/opencl/facts.h"

#include "lib/base/hash.h"
#include "lib/base/sizes.h"
#include "lib/base/words.h"

#include <string.h>

enum {
    MAX_TEXT = 1024,
    MAX_EXTENSIONS_TEXT = 16384,
    NVIDIA = 0x10de,
    AMD = 0x1002,
    INTEL = 0x8086
};

/* From extensions. A driver that lacks one refuses the question, and leaves the answer as it is. */
enum {
    DEVICE_UUID_KHR = 0x106a,
    DEVICE_PCI_BUS_INFO_KHR = 0x410f,
    DEVICE_TOPOLOGY_AMD = 0x4037,
    TOPOLOGY_IS_PCIE_AMD = 1,
    COMPUTE_CAPABILITY_MAJOR_NV = 0x4000,
    KERNEL_EXEC_TIMEOUT_NV = 0x4005
};

#define ASK(device, question, answer, why)                                                         \
    trivet_opencl_ask(device, question, &(answer), sizeof(answer), why)

trivet_status trivet_opencl_ask(const trivet_opencl_device *device, cl_device_info question,
                                void *answer, size_t size, trivet_reason *why)
{
    return trivet_opencl_status(
        device->cl->clGetDeviceInfo(device->id, question, size, answer, NULL), "clGetDeviceInfo",
        why);
}

static trivet_status ask_platform(const trivet_opencl_device *device, cl_platform_info question,
                                  char answer[MAX_TEXT], trivet_reason *why)
{
    return trivet_opencl_status(
        device->cl->clGetPlatformInfo(device->platform, question, MAX_TEXT - 1, answer, NULL),
        "clGetPlatformInfo", why);
}

static trivet_status describe_names(const trivet_opencl_device *device, trivet_facts *facts,
                                    trivet_reason *why)
{
    struct {
        char name[MAX_TEXT];
        char driver[MAX_TEXT];
        char platform[MAX_TEXT];
        char platform_version[MAX_TEXT];
    } said = {0};
    TRIVET_TRY(trivet_opencl_ask(device, CL_DEVICE_NAME, said.name, MAX_TEXT - 1, why));
    TRIVET_TRY(trivet_opencl_ask(device, CL_DRIVER_VERSION, said.driver, MAX_TEXT - 1, why));
    TRIVET_TRY(ask_platform(device, CL_PLATFORM_NAME, said.platform, why));
    TRIVET_TRY(ask_platform(device, CL_PLATFORM_VERSION, said.platform_version, why));
    const trivet_word trimmed = trivet_word_of(said.name);
    snprintf(facts->name, sizeof facts->name, "%.*s", (int)trimmed.length, trimmed.start);
    snprintf(facts->detail, sizeof facts->detail, "%.60s, driver %.50s", said.platform,
             said.driver);
    facts->origin.version = TRIVET_EMPTY_HASH;
    trivet_hash_bytes(&facts->origin.version, &said, sizeof said);
    return TRIVET_OK;
}

/* OpenCL has no question for this, and a compute unit is each vendor's own measure. */
static uint32_t lanes_of(cl_uint vendor, bool is_gpu)
{
    if (!is_gpu)
        return 16;
    return vendor == NVIDIA ? 128 : vendor == AMD ? 64 : vendor == INTEL ? 8 : 32;
}

/* Nor for this. PoCL keeps a group's variables on a thread's stack, usually of 8 MiB, and crashes
   if they do not fit. */
static uint32_t group_stack_of(const trivet_facts *facts)
{
    return strstr(facts->detail, "Portable Computing Language") ? 7 << 20 : 0;
}

static uint64_t pci_place_of(const trivet_opencl_device *device)
{
    struct {
        cl_uint domain, bus, device, function;
    } pci = {0};
    struct {
        cl_uint type;
        cl_uchar unused[17], bus, device, function;
    } amd = {0};
    trivet_reason ignored;
    if (ASK(device, DEVICE_PCI_BUS_INFO_KHR, pci, &ignored) == TRIVET_OK)
        return (uint64_t)pci.domain << 32 | pci.bus << 16 | pci.device << 8 | pci.function;
    if (ASK(device, DEVICE_TOPOLOGY_AMD, amd, &ignored) == TRIVET_OK &&
        amd.type == TOPOLOGY_IS_PCIE_AMD)
        return (uint64_t)amd.bus << 16 | (uint64_t)amd.device << 8 | amd.function;
    return 0;
}

static trivet_status describe_kind(const trivet_opencl_device *device, trivet_facts *facts,
                                   trivet_reason *why)
{
    const cl_device_type both = CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU;
    cl_device_type type;
    cl_uint vendor;
    cl_uint capability = 0;
    trivet_reason ignored;
    TRIVET_TRY(ASK(device, CL_DEVICE_TYPE, type, why));
    TRIVET_TRY(ASK(device, CL_DEVICE_VENDOR_ID, vendor, why));
    facts->is_gpu = (type & CL_DEVICE_TYPE_GPU) != 0;
    facts->is_simulator = (type & both) == both;
    facts->is_nvidia = vendor == NVIDIA;
    facts->can.lanes = lanes_of(vendor, facts->is_gpu);
    facts->can.group_stack = group_stack_of(facts);
    cl_bool has_watchdog = facts->is_gpu;
    ASK(device, DEVICE_UUID_KHR, facts->uuid, &ignored);
    ASK(device, COMPUTE_CAPABILITY_MAJOR_NV, capability, &ignored);
    ASK(device, KERNEL_EXEC_TIMEOUT_NV, has_watchdog, &ignored);
    facts->pci_place = pci_place_of(device);
    facts->can.registers = capability >= 5 ? 255 : 0;
    facts->can.has_watchdog = has_watchdog;
    return TRIVET_OK;
}

static trivet_status describe_sizes(const trivet_opencl_device *device, trivet_facts *facts,
                                    trivet_reason *why)
{
    cl_ulong memory;
    cl_ulong local_memory;
    cl_uint units;
    size_t max_group;
    cl_bool shares_memory = CL_FALSE;
    trivet_reason ignored;
    TRIVET_TRY(ASK(device, CL_DEVICE_GLOBAL_MEM_SIZE, memory, why));
    TRIVET_TRY(ASK(device, CL_DEVICE_LOCAL_MEM_SIZE, local_memory, why));
    TRIVET_TRY(ASK(device, CL_DEVICE_MAX_COMPUTE_UNITS, units, why));
    TRIVET_TRY(ASK(device, CL_DEVICE_MAX_WORK_GROUP_SIZE, max_group, why));
    /* Some drivers refuse this as outdated. */
    ASK(device, CL_DEVICE_HOST_UNIFIED_MEMORY, shares_memory, &ignored);
    facts->memory = memory;
    facts->can.shares_memory = shares_memory;
    facts->can.local_memory = (uint32_t)trivet_min(local_memory, UINT32_MAX);
    facts->can.max_group = (uint32_t)trivet_min(max_group, UINT32_MAX);
    facts->can.units = units ? units : 1;
    return TRIVET_OK;
}

static trivet_status describe_atomics(const trivet_opencl_device *device, trivet_abilities *can,
                                      trivet_reason *why)
{
    char names[MAX_EXTENSIONS_TEXT] = "";
    TRIVET_TRY(trivet_opencl_ask(device, CL_DEVICE_EXTENSIONS, names, sizeof names - 1, why));
    can->has_wide_atomics = strstr(names, "cl_khr_int64_base_atomics") &&
                            strstr(names, "cl_khr_int64_extended_atomics");
    return TRIVET_OK;
}

static trivet_status describe_arithmetic(const trivet_opencl_device *device, trivet_abilities *can,
                                         trivet_reason *why)
{
    const cl_device_fp_config whole_range = CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST;
    cl_device_fp_config f32;
    cl_device_fp_config f64 = 0;
    trivet_reason ignored;
    TRIVET_TRY(ASK(device, CL_DEVICE_SINGLE_FP_CONFIG, f32, why));
    /* Some drivers without doubles refuse this. */
    ASK(device, CL_DEVICE_DOUBLE_FP_CONFIG, f64, &ignored);
    can->has_f64 = f64 != 0;
    can->keeps_denormals = (f32 & whole_range) == whole_range;
    can->rounds_division = (f32 & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;
    /* OpenCL 1.2 has no subgroups, and promises nothing about the order of groups. */
    can->subgroup_width = 1;
    can->compiles_source = true;
    return TRIVET_OK;
}

static trivet_status check_usable(const trivet_opencl_device *device, trivet_reason *why)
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
        TRIVET_TRY(ASK(device, needs[i].question, answer, why));
        if (!answer)
            return TRIVET_EXPLAIN(why, TRIVET_ERROR_UNSUPPORTED, "%s", needs[i].flaw);
    }
    char version[MAX_TEXT] = "";
    TRIVET_TRY(trivet_opencl_ask(device, CL_DEVICE_OPENCL_C_VERSION, version, MAX_TEXT - 1, why));
    if (strstr(version, "OpenCL C 1.0") || strstr(version, "OpenCL C 1.1"))
        return TRIVET_EXPLAIN(why, TRIVET_ERROR_UNSUPPORTED,
                              "it has %s, but 1.2 is needed; upgrade its driver", version);
    return TRIVET_OK;
}

trivet_status trivet_opencl_describe(const trivet_opencl_device *device, trivet_facts *facts,
                                     trivet_reason *why)
{
    TRIVET_TRY(describe_names(device, facts, why));
    TRIVET_TRY(describe_kind(device, facts, why));
    TRIVET_TRY(describe_sizes(device, facts, why));
    TRIVET_TRY(describe_arithmetic(device, &facts->can, why));
    TRIVET_TRY(describe_atomics(device, &facts->can, why));
    return check_usable(device, why);
}
