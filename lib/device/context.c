#include "lib/device/context.h"

#include "lib/base/sizes.h"
#include "lib/os/os.h"

#include <stdlib.h>

bool trivet_is_cpu(const trivet_context *ctx)
{
    return ctx->entry.backend == TRIVET_BACKEND_CPU;
}

size_t trivet_memory_of(const trivet_context *ctx)
{
    return ctx->memory_limit ? ctx->memory_limit : (size_t)ctx->entry.facts.memory;
}

const trivet_abilities *trivet_abilities_of(const trivet_context *ctx)
{
    return &ctx->entry.facts.can;
}

bool trivet_has_memory_limit(const trivet_context *ctx)
{
    return ctx->memory_limit > 0;
}

const trivet_cpu *trivet_cpu_of(const trivet_context *ctx)
{
    return &ctx->cpu;
}

bool trivet_is_inherited(const trivet_context *ctx)
{
    return !trivet_is_cpu(ctx) && ctx->process != trivet_os_process();
}

bool trivet_is_shutting_down(const trivet_abilities *can)
{
    return can->compiles_source && trivet_os_is_exiting();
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

trivet_status trivet_check_context(const trivet_context *ctx)
{
    if (!ctx)
        return TRIVET_REFUSE("ctx is null; open one with trivet_open");
    if (trivet_is_inherited(ctx))
        return TRIVET_FAIL(TRIVET_ERROR_DEVICE, "%s: " TRIVET_FORKED, ctx->entry.selector);
    return TRIVET_OK;
}

trivet_status trivet_await_copy(trivet_context *ctx, size_t which, trivet_reason *why)
{
    void *event = ctx->copy_events[which];
    ctx->copy_events[which] = NULL;
    return event ? ctx->backend->await(ctx->queue, event, why) : TRIVET_OK;
}

void trivet_drain_copies(trivet_context *ctx)
{
    trivet_reason ignored;
    for (size_t i = 0; i < TRIVET_COUNT_OF(ctx->copy_events); i++)
        trivet_await_copy(ctx, i, &ignored);
}

const trivet_counters *trivet_context_counters(const trivet_context *ctx)
{
    return ctx ? &ctx->counters : NULL;
}
