#include "lib/device/open.h"

#include "lib/backend/cpu/workers.h"
#include "lib/device/programs.h"
#include "lib/os/os.h"

#include <stdlib.h>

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
    trivet_context *opened = calloc(1, sizeof *opened);
    if (!opened)
        return TRIVET_OUT_OF_MEMORY();
    opened->backend = backend;
    opened->cpu = settings->cpu;
    opened->checks_kernels = settings->checks_kernels;
    opened->prefers_device = settings->prefers_device;
    opened->memory_limit = entry->backend == TRIVET_BACKEND_CPU ? 0 : settings->memory_limit;
    opened->log = settings->log;
    opened->counters.size = sizeof opened->counters;
    opened->counters.last_rescue = opened->last_rescue.text;
    opened->process = trivet_os_process();
    opened->entry = *entry;
    trivet_publish_entry(&opened->entry, true, true);
    atomic_init(&opened->references, 1);
    trivet_status status = backend->open(&opened->queue, entry->number, adopted, trivet_why());
    if (status != TRIVET_OK) {
        free(opened);
        return status;
    }
    trivet_retain_workers();
    status = probe(opened, settings->kernels);
    if (status == TRIVET_OK)
        *ctx = opened;
    else
        trivet_close_entry(opened);
    return status;
}

void trivet_close_entry(trivet_context *ctx)
{
    ctx->is_closed = true;
    trivet_forget_programs(ctx);
    trivet_release_workers();
    trivet_drop_context(ctx);
}
