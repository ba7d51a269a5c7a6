/* Under auto, choosing between the device and the CPU for a call on host arrays alone.

   A model makes the first choice for each kind and size of call. After that, what the calls really
   took decides, and the slower side is tried again only once its cost is small beside the time
   spent. So the choice suits any machine, with no calibration at start-up.

   Until the device has started, nothing is known of it. Calls then run on the CPU until a typical
   GPU would have saved them more than its start costs. */
#ifndef TRIVET_LIB_CALL_ROUTE_H
#define TRIVET_LIB_CALL_ROUTE_H

#include "lib/call/job.h"

enum {
    TRIVET_TIMINGS = 256
};

/* Nanoseconds for each unit of a call's size: the latest two, or 0. */
typedef struct trivet_pace {
    double latest;
    double previous;
} trivet_pace;

/* What is known about calls of one kind, within a factor of two in size. */
typedef struct trivet_timing {
    uint64_t key;
    trivet_pace on_cpu;
    trivet_pace on_device;
    double kernel_pace; /* the device's without copies, where the effort is unknown */
    double spent;       /* nanoseconds since the slower side was last tried */
    bool is_set_up;     /* the device has run such a call */
    bool has_failed;    /* at the last one */
} trivet_timing;

typedef struct trivet_timings {
    trivet_timing slots[TRIVET_TIMINGS];
    uint64_t loaded_kinds[TRIVET_TIMINGS]; /* whose code the device has */
    double forgone; /* nanoseconds that a typical GPU would have saved, before the start */
} trivet_timings;

typedef struct trivet_route {
    bool is_on_device;
    trivet_timing *timing; /* NULL if there is nothing to learn */
    uint64_t kind;
    double size;
    uint64_t start;
    uint64_t setups;
    /* Before the start, a typical GPU's time: a fixed part, and a fraction of the CPU's. */
    double typical_time;
    double typical_fraction;
    double patience; /* if not 0, the job is to be sampled: see trivet_job */
} trivet_route;

/* Whether the device would give the CPU's bits. */
bool trivet_is_exact_for(const trivet_context *ctx, const trivet_job *job);

/* Such a call takes the CPU less time than choosing would. */
bool trivet_is_tiny(const trivet_context *ctx, const trivet_job *job);

trivet_route trivet_choose_route(trivet_context *ctx, const trivet_job *job);

/* For a context whose device has not started. It is on the device if that should start now. */
trivet_route trivet_choose_route_before_start(trivet_context *ctx, const trivet_job *job);

/* Around the work. Abandoning is for a device that failed, which is then seldom tried. */
void trivet_start_route(const trivet_context *ctx, trivet_route *route);
void trivet_end_route(trivet_context *ctx, const trivet_route *route, uint64_t kernel_nanoseconds);
void trivet_abandon_route(const trivet_route *route);

#endif
