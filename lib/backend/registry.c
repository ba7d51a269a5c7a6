#include "config.h"

#include "lib/backend/registry.h"

#include "lib/os/os.h"

#ifdef TRIVET_WITH_OPENCL
#include "lib/backend/opencl/helper.h"
#endif

#ifdef TRIVET_CUDA_MODULE

#include <string.h>

#ifdef TRIVET_WITH_CUDA
#define NO_MODULE "the CUDA module did not load (%s); reinstall it beside libtrivet"
#else
#define NO_MODULE                                                                                  \
    "this Trivet was built without CUDA, and no CUDA module loads (%s); CUDA needs one, so "       \
    "install that of release " PACKAGE_VERSION
#endif

static const trivet_backend *load_cuda(trivet_reason *why)
{
    void *library = trivet_os_open_beside_self(TRIVET_CUDA_MODULE, why);
    if (!library) {
        trivet_say(why, NO_MODULE, why->text);
        return NULL;
    }
    const trivet_backend *(*get)(void) =
        (const trivet_backend *(*)(void))trivet_os_find_function(library, "trivet_cuda_backend");
    if (get && get()->abi == TRIVET_BACKEND_ABI &&
        strcmp(get()->release_name, PACKAGE_VERSION) == 0)
        return get();
    trivet_say(why, "%s is from another release of Trivet; install that of release %s",
               TRIVET_CUDA_MODULE, PACKAGE_VERSION);
    return NULL;
}

#else

static const trivet_backend *load_cuda(trivet_reason *why)
{
#ifdef TRIVET_WITH_CUDA
    (void)why;
    return trivet_cuda_backend();
#else
    trivet_say(why, "this Trivet was built without CUDA; build it where there is a CUDA toolkit");
    return NULL;
#endif
}

#endif

static struct {
    const trivet_backend *backend; /* NULL if it has no device */
    size_t device_count;
    trivet_reason why;
    long process;
} cuda;

static void start_cuda(void)
{
    const trivet_backend *backend = load_cuda(&cuda.why);
    cuda.process = trivet_os_process();
    if (backend && backend->count_devices(&cuda.device_count, &cuda.why) == TRIVET_OK)
        cuda.backend = backend;
}

static const trivet_backend *get_cuda(size_t *device_count, trivet_reason *why)
{
    static trivet_once once = TRIVET_ONCE_INIT;
    trivet_os_once(&once, start_cuda);
    *device_count = cuda.device_count;
    if (cuda.backend && cuda.process == trivet_os_process())
        return cuda.backend;
    trivet_say(why, "%s", cuda.backend ? TRIVET_FORKED : cuda.why.text);
    return NULL;
}

const trivet_backend *trivet_unlisted_opencl(void)
{
#ifdef TRIVET_WITH_OPENCL
    return &trivet_opencl_backend;
#else
    return NULL;
#endif
}

static const trivet_backend *get_opencl(size_t *device_count, trivet_reason *why)
{
    const trivet_backend *backend = trivet_unlisted_opencl();
    if (backend)
        return backend->count_devices(device_count, why) == TRIVET_OK ? backend : NULL;
    *device_count = 0;
    trivet_say(why, "this Trivet was built without OpenCL; build it with the OpenCL headers");
    return NULL;
}

static const trivet_backend *get_cpu(size_t *device_count, trivet_reason *why)
{
    trivet_cpu_backend.count_devices(device_count, why);
    return &trivet_cpu_backend;
}

static const struct {
    const char *name;
    const trivet_backend *(*get)(size_t *device_count, trivet_reason *why);
    bool (*surely_has_no_gpu)(trivet_reason *why);
} backends[TRIVET_BACKEND_COUNT] = {
    [TRIVET_BACKEND_CUDA] = {"cuda", get_cuda},
#ifdef TRIVET_WITH_OPENCL
    [TRIVET_BACKEND_OPENCL] = {"opencl", get_opencl, trivet_opencl_has_cached_no_gpu},
#else
    [TRIVET_BACKEND_OPENCL] = {"opencl", get_opencl},
#endif
    [TRIVET_BACKEND_CPU] = {"cpu", get_cpu},
};

const char *trivet_backend_id_name(trivet_backend_id id)
{
    return backends[id].name;
}

const trivet_backend *trivet_get_backend(trivet_backend_id id, size_t *device_count,
                                         trivet_reason *why)
{
    return backends[id].get(device_count, why);
}

bool trivet_surely_has_no_gpu(trivet_backend_id id, trivet_reason *why)
{
    return backends[id].surely_has_no_gpu && backends[id].surely_has_no_gpu(why);
}
