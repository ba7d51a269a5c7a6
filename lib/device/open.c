#include "lib/device/open.h"

#include "lib/backend/cpu/workers.h"
#include "lib/device/clock.h"
#include "lib/device/programs.h"
#include "lib/device/summary.h"
#include "lib/os/os.h"

#include <stdlib.h>
#include <string.h>

static atomic_size_t open_gpus;

/* From probe.trv, whose generated header is for families. */
extern const trivet_kernel trivet_kernel_probe_0;

/* A GPU that takes compiled code counts only if code built as ours is loads on it. */
static trivet_status probe(trivet_context *ctx, const trivet_kernel *const *kernels)
{
    void *function;
    if (!trivet_is_cpu(ctx) && !trivet_abilities_of(ctx)->compiles_source)
        TRIVET_TRY(trivet_find_function(ctx, &trivet_kernel_probe_0, false, &function));
    for (; kernels && *kernels && !trivet_is_cpu(ctx); kernels++)
        TRIVET_TRY(trivet_find_function(ctx, *kernels, false, &function));
    return TRIVET_OK;
}

trivet_status trivet_open_entry(trivet_context **ctx, const trivet_backend *backend,
                                const trivet_entry *entry, const trivet_settings *settings,
                                const trivet_native *adopted)
{
    if (trivet_is_shutting_down(&entry->facts.can))
        return TRIVET_FAIL(TRIVET_ERROR_NO_DEVICE,
                           "the program is exiting, and the OpenCL driver has shut down");
    trivet_context *opened = calloc(1, sizeof *opened);
    if (!opened)
        return TRIVET_OUT_OF_MEMORY();
    opened->backend = backend;
    opened->cpu = settings->cpu;
    opened->checks_kernels = settings->checks_kernels;
    opened->check_seconds = settings->check_seconds;
    opened->prefers_device = settings->prefers_device;
    opened->requires_exact = settings->requires_exact;
    opened->is_profiled = settings->is_profiled;
    opened->memory_limit = entry->backend == TRIVET_BACKEND_CPU ? 0 : settings->memory_limit;
    opened->log = settings->log;
    opened->counters.size = sizeof opened->counters;
    opened->counters.last_rescue = opened->last_rescue.text;
    opened->process = trivet_os_process();
    opened->entry = *entry;
    trivet_publish_entry(&opened->entry, true, true);
    atomic_init(&opened->references, 1);
    trivet_status status =
        backend->open(&opened->queue, entry->number, &entry->facts, adopted, trivet_why());
    if (status != TRIVET_OK) {
        free(opened);
        return status;
    }
    if (!trivet_is_cpu(opened)) {
        trivet_os_watch_for_exit();
        open_gpus++;
    }
    trivet_retain_workers();
    status = probe(opened, settings->kernels);
    if (status == TRIVET_OK)
        *ctx = opened;
    else
        trivet_close_entry(opened);
    return status;
}

trivet_status trivet_open_cpu(trivet_context **ctx, const trivet_settings *settings)
{
    trivet_entry entry;
    trivet_describe_entry(&entry, &trivet_cpu_backend, TRIVET_BACKEND_CPU, 0, settings);
    return trivet_open_entry(ctx, &trivet_cpu_backend, &entry, settings, NULL);
}

trivet_status trivet_add_fallback(trivet_context **ctx, const trivet_settings *settings,
                                  bool is_auto)
{
    trivet_context *gpu = *ctx;
    gpu->is_auto = is_auto && !trivet_is_cpu(gpu);
    trivet_summarise(&gpu->entry, settings, is_auto);
    if (!gpu->is_auto && (!gpu->requires_exact || gpu->entry.device.is_exact))
        return TRIVET_OK;
    const trivet_status status = trivet_open_cpu(&gpu->cpu_fallback, settings);
    if (status != TRIVET_OK) {
        trivet_close_entry(gpu);
        *ctx = NULL;
    }
    return status;
}

void trivet_take_device(trivet_context *ctx, trivet_context *opened)
{
    ctx->backend = opened->backend;
    ctx->queue = opened->queue;
    ctx->entry = opened->entry;
    ctx->process = opened->process;
    ctx->memory_limit = opened->memory_limit;
    ctx->uncached = opened->uncached;
    memcpy(ctx->programs, opened->programs, sizeof ctx->programs);
    trivet_publish_entry(&ctx->entry, true, true);
    trivet_release_workers();
    free(opened);
}

bool trivet_has_open_gpu(void)
{
    return open_gpus > 0;
}

void trivet_close_entry(trivet_context *ctx)
{
    ctx->is_closed = true;
    open_gpus -= !trivet_is_cpu(ctx);
    trivet_release_instant(ctx, ctx->device_start);
    trivet_forget_programs(ctx);
    trivet_release_workers();
    trivet_drop_context(ctx);
}
