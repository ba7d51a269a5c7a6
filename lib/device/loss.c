#include "lib/device/loss.h"

enum {
    REMEMBERED_DEVICES = 256
};

static atomic_bool lost_devices[TRIVET_BACKEND_COUNT][REMEMBERED_DEVICES];
static atomic_bool has_lost_any;

static bool is_remembered(trivet_backend_id backend, size_t number)
{
    return number < REMEMBERED_DEVICES && lost_devices[backend][number];
}

bool trivet_was_lost(const trivet_entry *entry)
{
    return has_lost_any && (is_remembered(entry->backend, entry->number) ||
                            is_remembered(TRIVET_BACKEND_CUDA, (size_t)trivet_cuda_twin(entry)));
}

static void lose(trivet_context *ctx, const char *cause)
{
    const trivet_entry *entry = &ctx->entry;
    ctx->counters.is_device_lost = true;
    if (entry->number < REMEMBERED_DEVICES)
        lost_devices[entry->backend][entry->number] = true;
    has_lost_any = true;
    trivet_say(&ctx->failure, "%s is lost, with the arrays on it: %s", entry->selector, cause);
    TRIVET_LOG(&ctx->log, TRIVET_LOG_EVENTS, "%s", ctx->failure.text);
}

trivet_status trivet_check_device(trivet_context *ctx)
{
    const trivet_status status =
        ctx->counters.is_device_lost ? TRIVET_ERROR_DEVICE : ctx->unreported.failure;
    ctx->unreported.failure = TRIVET_OK;
    return status == TRIVET_OK ? status : TRIVET_FAIL(status, "%s", ctx->failure.text);
}

void trivet_hold_back(trivet_context *ctx, trivet_status status, const trivet_reason *why)
{
    if (status != TRIVET_OK && ctx->unreported.failure == TRIVET_OK &&
        !ctx->counters.is_device_lost) {
        ctx->unreported.failure = status;
        ctx->failure = *why;
    }
}

/* Drivers have no one error for a loss. A device is lost if it cannot even be waited for. */
trivet_status trivet_settle(trivet_context *ctx, trivet_status status)
{
    if ((status != TRIVET_ERROR_DEVICE && status != TRIVET_ERROR_MEMORY) ||
        ctx->counters.is_device_lost || ctx->capture)
        return status;
    trivet_reason why;
    ctx->failures++;
    trivet_drain_copies(ctx);
    const trivet_status waited = ctx->backend->wait(ctx->queue, &why);
    if (waited == TRIVET_ERROR_DEVICE)
        lose(ctx, status == waited ? trivet_error() : why.text);
    else if (ctx->has_queued_work)
        trivet_hold_back(ctx, waited, &why);
    return status;
}
