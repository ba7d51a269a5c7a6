/* trivet/marks.h. */
#include "lib/device/clock.h"
#include "lib/device/loss.h"
#include "lib/memory/capture.h"
#include "lib/os/caller.h"

#include <stdlib.h>
#include <trivet/marks.h>

struct trivet_mark {
    trivet_context *ctx;
    uint64_t number;
    trivet_instant instant;
    uint64_t cpu_nanoseconds;
};

static trivet_status check_queue(trivet_context *ctx, const char *what)
{
    if (!ctx->is_auto)
        TRIVET_TRY(trivet_check_device(ctx));
    return trivet_is_capturing(ctx) ? trivet_refuse_capture(what) : TRIVET_OK;
}

/* Leaves the queue idle. Under auto, the host's clock stands in. */
static trivet_status settle_failure(trivet_context *ctx, trivet_status status,
                                    const trivet_reason *why)
{
    const trivet_reason earlier_failure = *trivet_why();
    *trivet_why() = *why;
    trivet_settle(ctx, status);
    if (!ctx->is_auto)
        return status;
    TRIVET_LOG(&ctx->log, TRIVET_LOG_EVENTS, "a mark on %s is left to the host's clock: %s",
               ctx->entry.selector, why->text);
    *trivet_why() = earlier_failure;
    return TRIVET_OK;
}

static trivet_status make_mark(trivet_context *ctx, trivet_mark **mark)
{
    if (!mark)
        return TRIVET_REFUSE("mark is null; pass the address of a trivet_mark pointer");
    *mark = NULL;
    TRIVET_TRY(trivet_check_context(ctx));
    TRIVET_TRY(check_queue(ctx, "a mark"));
    trivet_instant instant;
    trivet_reason why;
    const trivet_status status = trivet_note_instant(ctx, &instant, &why);
    if (status != TRIVET_OK) {
        TRIVET_TRY(settle_failure(ctx, status, &why));
        instant.nanoseconds = trivet_os_nanoseconds();
    }
    *mark = malloc(sizeof **mark);
    if (!*mark) {
        trivet_release_instant(ctx, instant);
        return TRIVET_OUT_OF_MEMORY();
    }
    **mark = (trivet_mark){ctx, ++ctx->mark_count, instant, ctx->cpu_nanoseconds};
    atomic_fetch_add(&ctx->references, 1);
    return TRIVET_OK;
}

trivet_status trivet_make_mark(trivet_context *ctx, trivet_mark **mark)
{
    const trivet_caller caller = trivet_enter();
    const trivet_status status = make_mark(ctx, mark);
    trivet_leave(caller);
    return trivet_report(__func__, status);
}

static trivet_status check_mark(const trivet_context *ctx, const char *name,
                                const trivet_mark *mark)
{
    if (!mark)
        return TRIVET_REFUSE("\"%s\" is null; make a mark with trivet_make_mark", name);
    if (mark->ctx->is_closed)
        return TRIVET_REFUSE("\"%s\" belongs to a context that has been closed", name);
    if (mark->ctx != ctx)
        return TRIVET_REFUSE("\"%s\" belongs to another context, which has its own clock", name);
    return TRIVET_OK;
}

static trivet_status time_between(trivet_context *ctx, double *seconds, const trivet_mark *from,
                                  const trivet_mark *to)
{
    if (!seconds)
        return TRIVET_REFUSE("seconds is null; pass the address of a double");
    *seconds = 0;
    TRIVET_TRY(trivet_check_context(ctx));
    TRIVET_TRY(check_mark(ctx, "from", from));
    TRIVET_TRY(check_mark(ctx, "to", to));
    if (to->number < from->number)
        return TRIVET_REFUSE("\"to\" was made before \"from\"; pass the earlier mark first");
    TRIVET_TRY(check_queue(ctx, "a wait"));
    double on_queue;
    trivet_reason why;
    const trivet_status status = trivet_measure(ctx, &on_queue, from->instant, to->instant, &why);
    if (status != TRIVET_OK)
        TRIVET_TRY(settle_failure(ctx, status, &why));
    /* The CPU may have worked while the device was still busy with calls from before both marks. */
    const double on_cpu = (double)(to->cpu_nanoseconds - from->cpu_nanoseconds) * 1e-9;
    *seconds = on_queue > on_cpu ? on_queue : on_cpu;
    return TRIVET_OK;
}

trivet_status trivet_time_between(trivet_context *ctx, double *seconds, const trivet_mark *from,
                                  const trivet_mark *to)
{
    const trivet_caller caller = trivet_enter();
    const trivet_status status = time_between(ctx, seconds, from, to);
    trivet_leave(caller);
    return trivet_report(__func__, status);
}

void trivet_free_mark(trivet_mark *mark)
{
    if (!mark)
        return;
    const trivet_caller caller = trivet_enter();
    trivet_release_instant(mark->ctx, mark->instant);
    trivet_drop_context(mark->ctx);
    free(mark);
    trivet_leave(caller);
}
