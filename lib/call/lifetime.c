#include "lib/call/lifetime.h"

#include "lib/call/profile.h"
#include "lib/call/route.h"
#include "lib/device/open.h"
#include "lib/device/start.h"
#include "lib/memory/array_pool.h"
#include "lib/memory/capture.h"
#include "lib/memory/mailbox.h"
#include "lib/memory/pool.h"
#include "lib/memory/transfer.h"
#include "lib/os/caller.h"

#include <stdlib.h>

/* One allocation, which is freed through its first member. */
typedef struct equipment {
    trivet_pool pool;
    trivet_staging staging;
    trivet_timings timings;
} equipment;

static bool equip(trivet_context *ctx)
{
    equipment *e = calloc(1, sizeof *e);
    if (!e)
        return false;
    ctx->pool = &e->pool;
    ctx->staging = &e->staging;
    ctx->timings = &e->timings;
    return true;
}

trivet_status trivet_equip_context(trivet_context **ctx)
{
    if (equip(*ctx) && (!(*ctx)->cpu_fallback || equip((*ctx)->cpu_fallback)) &&
        (!(*ctx)->is_profiled || trivet_open_profile(*ctx)))
        return TRIVET_OK;
    trivet_close(*ctx);
    *ctx = NULL;
    return TRIVET_OUT_OF_MEMORY();
}

trivet_status trivet_open_with(trivet_context **ctx, const trivet_options *options)
{
    const trivet_caller caller = trivet_enter();
    trivet_status status = trivet_open_context(ctx, options);
    if (status == TRIVET_OK)
        status = trivet_equip_context(ctx);
    trivet_leave(caller);
    return trivet_report("trivet_open", status);
}

trivet_status trivet_open(trivet_context **ctx, const char *selector)
{
    const trivet_options options = {.size = sizeof options, .selector = selector};
    return trivet_open_with(ctx, &options);
}

static void trim(trivet_context *ctx)
{
    trivet_trim_pool(ctx);
    trivet_trim_staging(ctx);
}

trivet_status trivet_trim(trivet_context *ctx)
{
    const trivet_caller caller = trivet_enter();
    if (ctx && ctx->cpu_fallback)
        trim(ctx->cpu_fallback);
    if (ctx)
        trim(ctx);
    trivet_leave(caller);
    return trivet_report(__func__, trivet_check_context(ctx));
}

static void close_one(trivet_context *ctx)
{
    trivet_reason ignored;
    if (!trivet_is_inherited(ctx))
        ctx->backend->wait(ctx->queue, &ignored);
    trivet_close_profile(ctx);
    trivet_cancel_start(ctx);
    if (ctx->pool) {
        trim(ctx);
        trivet_free_captured(ctx);
    }
    trivet_close_array_pool(ctx);
    trivet_close_mailbox(ctx);
    free(ctx->pool);
    trivet_free_buffer(&ctx->index_fault);
    trivet_close_entry(ctx);
}

void trivet_close(trivet_context *ctx)
{
    const trivet_caller caller = trivet_enter();
    if (ctx && ctx->cpu_fallback)
        close_one(ctx->cpu_fallback);
    if (ctx)
        close_one(ctx);
    trivet_leave(caller);
}
