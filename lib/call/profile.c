#include "lib/call/profile.h"

#include "lib/base/sizes.h"
#include "lib/device/clock.h"
#include "lib/memory/capture.h"
#include "lib/os/os.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* A call's time is read so many calls later. Drivers queue no more than about that many. */
    MAX_UNREAD = 1024
};

/* The name is a copy, since a kernel may be unloaded before the context is closed. */
typedef struct row {
    struct row *next;
    trivet_backend_id place;
    uint64_t calls;
    double seconds;
    uint64_t bytes_to_device;
    uint64_t bytes_from_device;
    char name[];
} row;

typedef struct unread {
    row *row; /* NULL in a free slot */
    trivet_instant start;
    trivet_instant end;
} unread;

typedef struct trivet_profile {
    row *rows;
    uint64_t left_out; /* calls, for want of memory */
    size_t next_slot;
    unread slots[MAX_UNREAD];
} trivet_profile;

bool trivet_open_profile(trivet_context *ctx)
{
    ctx->profile = calloc(1, sizeof *ctx->profile);
    return ctx->profile != NULL;
}

/* A stamp in a graph would tell no time. */
static trivet_instant now(trivet_context *ctx, trivet_metered_work work)
{
    trivet_instant instant = {0};
    trivet_reason ignored;
    if (work == TRIVET_ON_CPU)
        instant.nanoseconds = trivet_os_nanoseconds();
    else if (!trivet_is_capturing(ctx))
        trivet_note_instant(ctx, &instant, &ignored);
    return instant;
}

trivet_meter trivet_new_meter(trivet_context *ctx, trivet_metered_work work)
{
    return (trivet_meter){ctx, work, now(ctx, work), ctx->counters.bytes_to_device,
                          ctx->counters.bytes_from_device};
}

static row *row_for(trivet_profile *profile, const char *name, trivet_backend_id place)
{
    row **link = &profile->rows;
    while (*link && ((*link)->place != place || strcmp((*link)->name, name) != 0))
        link = &(*link)->next;
    if (*link)
        return *link;
    const size_t size = strlen(name) + 1;
    *link = calloc(1, sizeof(row) + size);
    if (*link) {
        (*link)->place = place;
        memcpy((*link)->name, name, size);
    }
    profile->left_out += !*link;
    return *link;
}

static void add_time(trivet_context *ctx, unread call)
{
    trivet_reason ignored;
    if (call.row && !trivet_is_inherited(ctx)) {
        double seconds;
        trivet_measure(ctx, &seconds, call.start, call.end, &ignored);
        call.row->seconds += seconds;
    }
    trivet_release_instant(ctx, call.start);
    trivet_release_instant(ctx, call.end);
}

void trivet_read_meter(const trivet_meter *meter, const char *name, trivet_status status)
{
    trivet_context *ctx = meter->ctx;
    trivet_profile *profile = ctx->profile;
    unread call = {NULL, meter->start, now(ctx, meter->work)};
    if (meter->work == TRIVET_ON_CPU)
        ctx->cpu_nanoseconds += call.end.nanoseconds - call.start.nanoseconds;
    if (profile && (status == TRIVET_OK || status == TRIVET_ERROR_INDEX))
        call.row =
            row_for(profile, name,
                    meter->work == TRIVET_ON_DEVICE ? ctx->entry.backend : TRIVET_BACKEND_CPU);
    if (call.row) {
        call.row->calls++;
        call.row->bytes_to_device += ctx->counters.bytes_to_device - meter->bytes_to_device;
        call.row->bytes_from_device += ctx->counters.bytes_from_device - meter->bytes_from_device;
    }
    if (!call.row || !call.end.stamp) {
        add_time(ctx, call);
        return;
    }
    unread *slot = &profile->slots[profile->next_slot++ % MAX_UNREAD];
    add_time(ctx, *slot);
    *slot = call;
}

static row *take_longest(row **rows)
{
    row **longest = rows;
    for (row **link = rows; *link; link = &(*link)->next) {
        if ((*link)->seconds > (*longest)->seconds)
            longest = link;
    }
    row *taken = *longest;
    *longest = taken->next;
    return taken;
}

static void log_row(const trivet_log *log, int width, const char *name, const char *place,
                    const row *r)
{
    TRIVET_LOG(log, TRIVET_LOG_EVENTS, "%-*s %9" PRIu64 " %-6s %12.3f %15" PRIu64 " %17" PRIu64,
               width, name, r->calls, place, r->seconds * 1e3, r->bytes_to_device,
               r->bytes_from_device);
}

/* Frees the rows too. */
static void log_table(const trivet_log *log, trivet_profile *profile)
{
    row total = {0};
    int width = (int)strlen("profile");
    for (const row *r = profile->rows; r; r = r->next)
        width = (int)trivet_max((size_t)width, strlen(r->name));
    TRIVET_LOG(log, TRIVET_LOG_EVENTS, "%-*s %9s %-6s %12s %15s %17s", width, "profile", "calls",
               "place", "time (ms)", "bytes to device", "bytes from device");
    while (profile->rows) {
        row *r = take_longest(&profile->rows);
        log_row(log, width, r->name, trivet_backend_id_name(r->place), r);
        total.calls += r->calls;
        total.seconds += r->seconds;
        total.bytes_to_device += r->bytes_to_device;
        total.bytes_from_device += r->bytes_from_device;
        free(r);
    }
    log_row(log, width, "total", "all", &total);
    if (profile->left_out > 0)
        TRIVET_LOG(log, TRIVET_LOG_EVENTS, "%" PRIu64 " calls are left out, for want of memory",
                   profile->left_out);
}

void trivet_close_profile(trivet_context *ctx)
{
    trivet_profile *profile = ctx->profile;
    if (!profile)
        return;
    for (size_t i = 0; i < MAX_UNREAD; i++)
        add_time(ctx, profile->slots[i]);
    /* The calls of an inherited context are the parent's to report. */
    trivet_log log = ctx->log;
    log.level = trivet_is_inherited(ctx) ? 0 : TRIVET_LOG_EVENTS;
    log_table(&log, profile);
    free(profile);
    ctx->profile = NULL;
}
