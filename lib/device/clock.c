#include "lib/device/clock.h"

#include "lib/os/os.h"

trivet_status trivet_note_instant(trivet_context *ctx, trivet_instant *instant, trivet_reason *why)
{
    const bool can_stamp = ctx->backend->stamp && !ctx->counters.is_device_lost &&
                           !trivet_is_shutting_down(trivet_abilities_of(ctx));
    instant->stamp = NULL;
    const trivet_status status =
        can_stamp ? ctx->backend->stamp(ctx->queue, &instant->stamp, why) : TRIVET_OK;
    instant->nanoseconds = trivet_os_nanoseconds();
    return status;
}

static double seconds_on_host(trivet_instant from, trivet_instant to)
{
    return (double)(to.nanoseconds - from.nanoseconds) * 1e-9;
}

trivet_status trivet_measure(trivet_context *ctx, double *seconds, trivet_instant from,
                             trivet_instant to, trivet_reason *why)
{
    /* The device's start is known by both clocks, and so joins a time before it to one after. */
    const trivet_instant first =
        !from.stamp && from.nanoseconds <= ctx->device_start.nanoseconds ? ctx->device_start : from;
    double on_device;
    *seconds = seconds_on_host(from, to);
    if (!first.stamp || !to.stamp || ctx->counters.is_device_lost)
        return TRIVET_OK;
    TRIVET_TRY(ctx->backend->measure(ctx->queue, &on_device, first.stamp, to.stamp, why));
    *seconds = seconds_on_host(from, first) + on_device;
    return TRIVET_OK;
}

void trivet_release_instant(trivet_context *ctx, trivet_instant instant)
{
    trivet_reason ignored;
    if (instant.stamp && !trivet_is_inherited(ctx))
        ctx->backend->release_stamp(ctx->queue, instant.stamp, &ignored);
}
