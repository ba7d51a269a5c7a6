#include "config.h"

#include "lib/backends.h"

#include "lib/os.h"

#ifdef TRIVET_CUDA_MODULE

static const trivet_backend *cuda_module;
static trivet_reason cuda_module_failure;

static void load_cuda_module(void)
{
    trivet_reason *why = &cuda_module_failure;
    void *library = trivet_os_open_beside_self(TRIVET_CUDA_MODULE, why);
    if (!library) {
        trivet_say(why, "the CUDA module did not load (%s); reinstall it beside libtrivet",
                   why->text);
        return;
    }
    const trivet_backend *(*get)(void) =
        (const trivet_backend *(*)(void))trivet_os_find_function(library, "trivet_cuda_backend");
    if (get && get()->abi == TRIVET_BACKEND_ABI)
        cuda_module = get();
    else
        trivet_say(why, "%s is from another release of Trivet; reinstall it", TRIVET_CUDA_MODULE);
}

#endif

static const trivet_backend *get_cuda(trivet_reason *why)
{
#if defined(TRIVET_CUDA_MODULE)
    static trivet_once once = TRIVET_ONCE_INIT;
    trivet_os_once(&once, load_cuda_module);
    if (!cuda_module)
        *why = cuda_module_failure;
    return cuda_module;
#elif defined(TRIVET_WITH_CUDA)
    (void)why;
    return trivet_cuda_backend();
#else
    trivet_say(why, "this Trivet was built without CUDA; build it where there is a CUDA toolkit");
    return NULL;
#endif
}

static const trivet_backend *get_opencl(trivet_reason *why)
{
#ifdef TRIVET_WITH_OPENCL
    (void)why;
    return &trivet_opencl_backend;
#else
    trivet_say(why, "this Trivet was built without OpenCL; build it with the OpenCL headers");
    return NULL;
#endif
}

static const trivet_backend *get_cpu(trivet_reason *why)
{
    (void)why;
    return &trivet_cpu_backend;
}

static const struct {
    const char *name;
    const trivet_backend *(*get)(trivet_reason *why);
} backends[TRIVET_BACKEND_COUNT] = {
    [TRIVET_BACKEND_CUDA] = {"cuda", get_cuda},
    [TRIVET_BACKEND_OPENCL] = {"opencl", get_opencl},
    [TRIVET_BACKEND_CPU] = {"cpu", get_cpu},
};

const char *trivet_backend_id_name(trivet_backend_id id)
{
    return backends[id].name;
}

const trivet_backend *trivet_get_backend(trivet_backend_id id, size_t *device_count,
                                         trivet_reason *why)
{
    const trivet_backend *backend = backends[id].get(why);
    return backend && backend->count_devices(device_count, why) == TRIVET_OK ? backend : NULL;
}
