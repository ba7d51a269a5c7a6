#include "lib/call/run.h"

#include "lib/call/checks.h"
#include "lib/call/offload.h"
#include "lib/call/queue.h"
#include "lib/call/route.h"
#include "lib/device/loss.h"
#include "lib/memory/pool.h"
#include "lib/os/caller.h"

static trivet_status check(const trivet_context *ctx, const trivet_job *job)
{
    TRIVET_TRY(trivet_check_context(ctx));
    TRIVET_TRY(trivet_check_operands(job->operands, job->operand_count));
    for (size_t i = 0; i < job->operand_count; i++) {
        const trivet_buffer *buffer = job->operands[i].array.buffer;
        if (buffer && buffer->ctx != ctx)
            return TRIVET_REFUSE("%s belongs to another context; bring it over with trivet_copy",
                                 job->operands[i].name);
    }
    if (job->flags & ~job->known_flags)
        return TRIVET_REFUSE("flags has bits 0x%x, which this call does not know",
                             job->flags & ~job->known_flags);
    return job->check ? job->check(job->operands, job->details) : TRIVET_OK;
}

static bool has_output(const trivet_job *job)
{
    for (size_t i = 0; i < job->operand_count; i++) {
        if (trivet_is_written(job->operands[i].passing) && job->operands[i].array.count > 0)
            return true;
    }
    return false;
}

static bool is_on_host(const trivet_job *job)
{
    for (size_t i = 0; i < job->operand_count; i++) {
        if (job->operands[i].array.buffer)
            return false;
    }
    return true;
}

static trivet_status run_on_cpu(trivet_context *ctx, const trivet_job *job)
{
    trivet_context *cpu = ctx->cpu_fallback ? ctx->cpu_fallback : ctx;
    trivet_operand on_host[TRIVET_MAX_PARAMETERS];
    const trivet_operand *operands = is_on_host(job) ? job->operands : on_host;
    for (size_t i = 0; i < job->operand_count && operands == on_host; i++) {
        on_host[i] = job->operands[i];
        on_host[i].array = trivet_on_host(on_host[i].array);
    }
    trivet_status status = job->prepare ? job->prepare(cpu, job->details) : TRIVET_OK;
    if (status == TRIVET_OK)
        status = job->on_cpu(cpu, operands, job->details);
    trivet_release_scratch(cpu, 0);
    if (status == TRIVET_OK) {
        ctx->counters.cpu_calls++;
        TRIVET_LOG(&ctx->log, TRIVET_LOG_CALLS, "%s ran on cpu", job->name);
    }
    return status;
}

static trivet_status run_on_device(trivet_context *ctx, const trivet_job *job,
                                   trivet_offloading *offloading)
{
    const trivet_status status = trivet_offload(ctx, job, offloading);
    if (status == TRIVET_OK) {
        ctx->counters.device_calls++;
        ctx->counters.streamed_calls += offloading->chunks > 0;
        TRIVET_LOG(&ctx->log, TRIVET_LOG_CALLS, "%s ran on %s%s", job->name, ctx->entry.selector,
                   offloading->chunks > 0 ? ", in pieces" : "");
    }
    return status;
}

static trivet_status rescue(trivet_context *ctx, const trivet_job *job)
{
    trivet_say(&ctx->last_rescue, "%s failed on %s, and is left to the CPU: %s", job->name,
               ctx->entry.selector, trivet_error());
    TRIVET_LOG(&ctx->log, TRIVET_LOG_EVENTS, "%s", ctx->last_rescue.text);
    /* The backups are among it, and the CPU may need the room. */
    trivet_trim_pool(ctx);
    const trivet_status status = run_on_cpu(ctx, job);
    ctx->counters.rescued_calls += status == TRIVET_OK;
    return status;
}

static trivet_status try_device(trivet_context *ctx, const trivet_job *job, trivet_route *route)
{
    const trivet_reason earlier_failure = *trivet_why();
    trivet_offloading offloading = {.keeps_inputs = true, .times_kernel = job->effort_is_unknown};
    const trivet_unreported earlier = trivet_set_aside_queued(ctx);
    trivet_start_route(ctx, route);
    trivet_status status =
        ctx->counters.is_device_lost ? TRIVET_ERROR_DEVICE : run_on_device(ctx, job, &offloading);
    trivet_put_back(ctx, earlier);
    if (status == TRIVET_OK)
        trivet_end_route(ctx, route, offloading.kernel_nanoseconds);
    if (status == TRIVET_ERROR_DEVICE || status == TRIVET_ERROR_MEMORY ||
        status == TRIVET_ERROR_UNSUPPORTED) {
        trivet_abandon_route(route);
        status = rescue(ctx, job);
    }
    if (status == TRIVET_OK)
        *trivet_why() = earlier_failure;
    return status;
}

static trivet_status run_on_either(trivet_context *ctx, const trivet_job *job)
{
    trivet_route route = trivet_choose_route(ctx, job);
    if (route.is_on_device)
        return try_device(ctx, job, &route);
    trivet_start_route(ctx, &route);
    TRIVET_TRY(run_on_cpu(ctx, job));
    trivet_end_route(ctx, &route, 0);
    return TRIVET_OK;
}

static trivet_status run(trivet_context *ctx, const trivet_job *job)
{
    if (trivet_is_cpu(ctx))
        return run_on_cpu(ctx, job);
    if (ctx->cpu_fallback && is_on_host(job))
        return trivet_is_tiny(ctx, job) ? run_on_cpu(ctx, job) : run_on_either(ctx, job);
    TRIVET_TRY(trivet_check_device(ctx));
    return run_on_device(ctx, job, &(trivet_offloading){0});
}

trivet_status trivet_run(trivet_context *ctx, const trivet_job *job)
{
    const trivet_caller caller = trivet_enter();
    trivet_status status = check(ctx, job);
    if (status == TRIVET_OK && has_output(job))
        status = run(ctx, job);
    trivet_leave(caller);
    return trivet_report(job->name, status);
}
