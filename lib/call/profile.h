/* Timing calls: for the table that TRIVET_PROFILE asks for, and for marks. */
#ifndef TRIVET_LIB_CALL_PROFILE_H
#define TRIVET_LIB_CALL_PROFILE_H

#include "lib/device/context.h"

/* False if there is no memory. */
bool trivet_open_profile(trivet_context *ctx);

/* Logs the table and frees it, if there is one. */
void trivet_close_profile(trivet_context *ctx);

typedef enum trivet_metered_work {
    TRIVET_ON_CPU,
    TRIVET_ON_DEVICE,
    TRIVET_STANDING_IN /* on the CPU, but in the queue's order */
} trivet_metered_work;

typedef struct trivet_meter {
    trivet_context *ctx; /* NULL if nobody wants the reading */
    trivet_metered_work work;
    trivet_instant start;
    uint64_t bytes_to_device;
    uint64_t bytes_from_device;
} trivet_meter;

trivet_meter trivet_new_meter(trivet_context *ctx, trivet_metered_work work);
void trivet_read_meter(const trivet_meter *meter, const char *name, trivet_status status);

/* Around the work. Neither fails or waits for it. Work that failed is left out of the table. */
static inline trivet_meter trivet_start_meter(trivet_context *ctx, trivet_metered_work work)
{
    const bool is_wanted = ctx->profile || (ctx->mark_count > 0 && work == TRIVET_ON_CPU);
    return is_wanted ? trivet_new_meter(ctx, work) : (trivet_meter){0};
}

static inline void trivet_stop_meter(const trivet_meter *meter, const char *name,
                                     trivet_status status)
{
    if (meter->ctx)
        trivet_read_meter(meter, name, status);
}

#endif
