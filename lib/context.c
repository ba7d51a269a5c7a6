#include "config.h"

#include "lib/context.h"

#include "lib/buffer.h"
#include "lib/choice.h"
#include "lib/cpu/pool.h"

#include <stdlib.h>

#ifdef TRIVET_WITH_CUDA
#include "lib/cuda/probe_kernels.h"
#endif

/* A CUDA GPU counts only if code built as ours is loads on it. OpenCL builds from source. */
static trivet_status probe(trivet_context *ctx, const trivet_kernel *const *kernels)
{
    void *function;
#ifdef TRIVET_WITH_CUDA
    if (trivet_is_cuda(ctx))
        TRIVET_TRY(trivet_find_function(ctx, probe_kernel(), false, &function));
#endif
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
    opened->process = trivet_os_process();
    opened->entry = *entry;
    trivet_publish_entry(&opened->entry, true, true);
    atomic_init(&opened->references, 1);
    trivet_status status = backend->open(&opened->queue, entry->number, adopted, trivet_why());
    if (status != TRIVET_OK) {
        free(opened);
        return status;
    }
    trivet_pool_join();
    status = probe(opened, settings->kernels);
    if (status == TRIVET_OK)
        *ctx = opened;
    else
        trivet_close(opened);
    return status;
}

void trivet_drop_context(trivet_context *ctx)
{
    if (atomic_fetch_sub(&ctx->references, 1) > 1)
        return;
    trivet_reason ignored;
    if (!trivet_is_inherited(ctx))
        ctx->backend->close(ctx->queue, &ignored);
    free(ctx);
}

void trivet_close(trivet_context *ctx)
{
    if (!ctx)
        return;
    trivet_reason ignored;
    if (!trivet_is_inherited(ctx))
        ctx->backend->wait(ctx->queue, &ignored);
    ctx->is_closed = true;
    trivet_trim_scratch(ctx);
    trivet_free(&ctx->index_fault);
    trivet_forget_programs(&ctx->programs);
    trivet_pool_leave();
    trivet_drop_context(ctx);
}

trivet_status trivet_check_context(const trivet_context *ctx)
{
    if (!ctx)
        return TRIVET_REFUSE("ctx is null; open one with trivet_open");
    if (trivet_is_inherited(ctx))
        return TRIVET_FAIL(TRIVET_ERROR_DEVICE, "%s: " TRIVET_FORKED, ctx->entry.selector);
    return TRIVET_OK;
}

static trivet_status clear_index_fault(trivet_context *ctx)
{
    static const uint32_t zero = 0;
    return ctx->backend->write(ctx->queue, trivet_place_of(ctx->index_fault), &zero,
                               trivet_one_row(sizeof zero), trivet_why());
}

trivet_status trivet_watch_indices(trivet_context *ctx, trivet_array *word)
{
    if (!ctx->index_fault.buffer) {
        TRIVET_TRY(trivet_new_array(ctx, &ctx->index_fault, TRIVET_U32, 1));
        const trivet_status status = clear_index_fault(ctx);
        if (status != TRIVET_OK) {
            trivet_free(&ctx->index_fault);
            return status;
        }
    }
    ctx->index_fault_possible = true;
    *word = ctx->index_fault;
    return TRIVET_OK;
}

trivet_status trivet_index_fault(void)
{
    return TRIVET_FAIL(TRIVET_ERROR_INDEX,
                       "indices held a value that is negative or past the end of the array that "
                       "it indexes; the other elements were done");
}

trivet_status trivet_finish(trivet_context *ctx)
{
    if (!ctx->index_fault_possible)
        return ctx->backend->wait(ctx->queue, trivet_why());
    uint32_t fault;
    ctx->index_fault_possible = false;
    TRIVET_TRY(ctx->backend->read(ctx->queue, &fault, trivet_place_of(ctx->index_fault),
                                  trivet_one_row(sizeof fault), trivet_why()));
    if (!fault)
        return TRIVET_OK;
    TRIVET_TRY(clear_index_fault(ctx));
    return trivet_index_fault();
}

trivet_status trivet_wait(trivet_context *ctx)
{
    TRIVET_TRY(trivet_report(__func__, trivet_check_context(ctx)));
    return trivet_report(__func__, trivet_finish(ctx));
}

trivet_status trivet_trim(trivet_context *ctx)
{
    if (ctx)
        trivet_trim_scratch(ctx);
    return trivet_report(__func__, trivet_check_context(ctx));
}

const char *trivet_backend_name(const trivet_context *ctx)
{
    return ctx ? ctx->entry.device.backend : "";
}

const trivet_device *trivet_context_device(const trivet_context *ctx)
{
    return ctx ? &ctx->entry.device : NULL;
}
