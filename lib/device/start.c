#include "lib/device/start.h"

#include "lib/device/choice.h"
#include "lib/device/clock.h"
#include "lib/device/open.h"
#include "lib/device/summary.h"
#include "lib/os/caller.h"
#include "lib/os/environment.h"

#include <stdlib.h>

typedef struct trivet_deferred {
    trivet_settings settings;
    size_t first_candidate;
    trivet_os_variables *variables;
} trivet_deferred;

/* These decide which device is found, and are read only as its driver starts. */
static const char *const device_variables[] = {"CUDA_VISIBLE_DEVICES",
                                               "CUDA_DEVICE_ORDER",
                                               "OCL_ICD_VENDORS",
                                               "OCL_ICD_FILENAMES",
                                               "OPENCL_VENDOR_PATH",
                                               "ROCR_VISIBLE_DEVICES",
                                               "GPU_DEVICE_ORDINAL",
                                               "ZE_AFFINITY_MASK",
                                               "RUSTICL_ENABLE",
                                               "TRIVET_LIST_TIMEOUT",
                                               NULL};

/* Starts take turns, since they share the environment. */
static trivet_mutex mutex = TRIVET_MUTEX_INIT;

/* A driver may fork as it starts, so a fork cannot wait for the lock. */
static void reset_mutex(void)
{
    mutex = (trivet_mutex)TRIVET_MUTEX_INIT;
}

static void guard_process(void)
{
    trivet_os_watch_for_exit();
    trivet_os_around_fork(NULL, NULL, reset_mutex);
}

/* The application's kernels may be unloaded after trivet_open, and so cannot be tried later. */
static size_t count_prompt_candidates(const trivet_settings *settings)
{
    const bool is_needed = settings->prefers_device || (settings->kernels && settings->kernels[0]);
    size_t count = 0;
    while (count < settings->candidate_count && (is_needed || !settings->candidates[count].is_auto))
        count++;
    return count;
}

static void free_deferred(trivet_deferred *deferred)
{
    if (deferred)
        free(deferred->variables);
    free(deferred);
}

/* The fallback does the calls from the outset, so its scratch and tables outlast the start. */
static trivet_status open_deferred(trivet_context **ctx, const trivet_settings *settings,
                                   size_t first_candidate)
{
    static trivet_once once = TRIVET_ONCE_INIT;
    trivet_context *opened = NULL;
    trivet_deferred *deferred = malloc(sizeof *deferred);
    if (!deferred)
        return TRIVET_OUT_OF_MEMORY();
    *deferred =
        (trivet_deferred){*settings, first_candidate, trivet_os_copy_variables(device_variables)};
    deferred->settings.kernels = NULL;
    if (!deferred->variables || trivet_open_cpu(&opened, settings) != TRIVET_OK ||
        trivet_open_cpu(&opened->cpu_fallback, settings) != TRIVET_OK) {
        if (opened)
            trivet_close_entry(opened);
        free_deferred(deferred);
        return TRIVET_OUT_OF_MEMORY();
    }
    opened->deferred = deferred;
    trivet_os_once(&once, guard_process);
    TRIVET_LOG(&settings->log, TRIVET_LOG_EVENTS,
               "calls run on the CPU until a device is needed for %s", settings->selector);
    *ctx = opened;
    return TRIVET_OK;
}

trivet_status trivet_open_context(trivet_context **ctx, const trivet_options *options)
{
    if (!ctx)
        return TRIVET_REFUSE("ctx is null; pass the address of a trivet_context pointer");
    *ctx = NULL;
    trivet_settings settings;
    TRIVET_TRY(trivet_read_settings(&settings, options, NULL));
    const trivet_reason earlier_failure = *trivet_why();
    const size_t prompt = count_prompt_candidates(&settings);
    bool is_auto = false;
    trivet_status status = trivet_choose_device(ctx, &is_auto, &settings, 0, prompt);
    if (status == TRIVET_OK)
        status = trivet_add_fallback(ctx, &settings, is_auto);
    else if (status == TRIVET_ERROR_NO_DEVICE && prompt < settings.candidate_count)
        status = open_deferred(ctx, &settings, prompt);
    if (status == TRIVET_OK)
        *trivet_why() = earlier_failure;
    return status;
}

static void start(void *data)
{
    trivet_context *ctx = data;
    const trivet_deferred *deferred = ctx->deferred;
    const trivet_settings *settings = &deferred->settings;
    trivet_context *found;
    bool is_auto;
    trivet_choose_device(&found, &is_auto, settings, deferred->first_candidate,
                         settings->candidate_count);
    if (found && !trivet_is_cpu(found))
        trivet_take_device(ctx, found);
    else if (found)
        trivet_close_entry(found);
    ctx->is_auto = !trivet_is_cpu(ctx);
    trivet_summarise(&ctx->entry, settings, true);
    if (ctx->mark_count > 0)
        trivet_note_instant(ctx, &ctx->device_start, trivet_why());
}

void trivet_start_device(trivet_context *ctx, const char *cause)
{
    if (!ctx || !ctx->deferred)
        return;
    const trivet_caller caller = trivet_enter();
    const trivet_reason earlier_failure = *trivet_why();
    trivet_os_lock(&mutex);
    /* Several threads may ask about one device at once. */
    const trivet_deferred *deferred = ctx->deferred;
    if (deferred) {
        TRIVET_LOG(&ctx->log, TRIVET_LOG_EVENTS, "a device is needed, since %s", cause);
        trivet_os_run_with_variables(deferred->variables, start, ctx);
        trivet_cancel_start(ctx);
    }
    trivet_os_unlock(&mutex);
    *trivet_why() = earlier_failure;
    trivet_leave(caller);
}

void trivet_cancel_start(trivet_context *ctx)
{
    free_deferred(atomic_exchange(&ctx->deferred, NULL));
}

const trivet_device *trivet_context_device(const trivet_context *ctx)
{
    trivet_start_device((trivet_context *)ctx, "the program asks about it");
    return ctx ? &ctx->entry.device : NULL;
}

const char *trivet_backend_name(const trivet_context *ctx)
{
    return ctx ? trivet_context_device(ctx)->backend : "";
}
