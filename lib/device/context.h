/* The inside of a context. */
#ifndef TRIVET_LIB_DEVICE_CONTEXT_H
#define TRIVET_LIB_DEVICE_CONTEXT_H

#include "lib/base/error.h"
#include "lib/device/entry.h"
#include "lib/device/queries.h"

#include <stdatomic.h>

enum {
    TRIVET_PROGRAM_BUCKETS = 61
};

/* What queued work did wrong, and no call has returned yet. */
typedef struct trivet_unreported {
    trivet_status failure;
    bool index_fault;
} trivet_unreported;

/* A moment by the host's clock, and by the device's as well if it has a stamp. */
typedef struct trivet_instant {
    uint64_t nanoseconds;
    void *stamp;
} trivet_instant;

struct trivet_context {
    const trivet_backend *backend;
    void *queue;
    trivet_entry entry;
    /* Under auto, until the device is started; meanwhile the context's device is the CPU. */
    _Atomic(struct trivet_deferred *) deferred;
    long process;
    bool is_closed;
    atomic_size_t references; /* the application's, and one for each buffer and mark */
    struct trivet_loaded *programs[TRIVET_PROGRAM_BUCKETS]; /* by program id */
    struct trivet_binary *uncached; /* those that the cache could not take */
    /* In the helper process, this takes the place of trivet_obtain_binary. */
    trivet_status (*supply)(const trivet_kernel *kernel, struct trivet_binary **binary);

    /* Settings. */
    trivet_cpu cpu;
    uint32_t check_seconds;
    bool checks_kernels;
    bool prefers_device;
    bool requires_exact;
    bool is_profiled;
    bool is_auto;        /* a GPU that the CPU stands in for */
    bool is_on_trial;    /* so small calls take the paths of large ones */
    size_t memory_limit; /* 0 for none */
    trivet_log log;
    trivet_context *cpu_fallback; /* a CPU context, if calls may be left to one; else NULL */

    /* Accounts. */
    trivet_counters counters;
    trivet_reason last_rescue;
    atomic_size_t held_bytes; /* on the device */
    uint64_t setups; /* loads and allocations so far, which slow the calls that make them */

    unsigned proofs_tried; /* a bit for each trivet_proof */
    unsigned proofs_held;

    /* For marks. */
    uint64_t mark_count;
    uint64_t cpu_nanoseconds;    /* of calls on the CPU, since the first mark */
    trivet_instant device_start; /* if there were marks before it */

    /* The state of the queue. */
    bool has_queued_work;
    bool was_refused_memory;  /* in this call, by an allocation, and not for earlier queued work */
    atomic_bool is_exposed;   /* to the application, which may then capture it into a graph */
    atomic_bool is_observed;  /* the application reaches some of its memory without Trivet */
    atomic_bool owes_wait;    /* a call with a host array returned early, since nobody could tell */
    bool has_graphs;          /* whose replays use the index fault word */
    uint64_t capture;         /* the number of the capture that this call is part of, or 0 */
    void *copy_events[2];     /* of queued copies; NULL once awaited */
    trivet_array index_fault; /* one word, which GPU kernels set on meeting a bad index */
    volatile uint32_t *index_fault_on_host; /* the same word, if it is in host memory */
    bool index_fault_possible; /* such a kernel has been queued since the word was read */
    uint64_t failures;         /* so far; queued work may have been dropped with each */
    trivet_unreported unreported;
    trivet_reason failure; /* the cause of that, or of the device's loss */

    /* The rooms above keep these, from trivet_open to trivet_close. */
    struct trivet_pool *pool;
    struct trivet_array_pool *array_pool; /* NULL until it is needed, as the next is */
    struct trivet_mailbox *mailbox;
    struct trivet_staging *staging;
    struct trivet_timings *timings;
    struct trivet_profile *profile; /* NULL unless one is kept */
};

/* A GPU context that came through a fork: its driver must not be called at all. */
bool trivet_is_inherited(const trivet_context *ctx);

/* A driver's compiler is torn down at exit, and some drivers use theirs at any launch. */
bool trivet_is_shutting_down(const trivet_abilities *can);

/* Whether the context may be used at all; lib/device/loss.h asks about its device. */
trivet_status trivet_check_context(const trivet_context *ctx);

trivet_status trivet_await_copy(trivet_context *ctx, size_t which, trivet_reason *why);

/* Waits for the queued copies, whatever comes of them. */
void trivet_drain_copies(trivet_context *ctx);

/* Gives up one reference. The last closes the queue. */
void trivet_drop_context(trivet_context *ctx);

#endif
