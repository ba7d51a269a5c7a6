/* Options and environment variables, checked and resolved. */
#ifndef TRIVET_LIB_DEVICE_SETTINGS_H
#define TRIVET_LIB_DEVICE_SETTINGS_H

#include "lib/backend/cpu/cpu.h"
#include "lib/backend/registry.h"
#include "lib/base/log.h"

enum {
    TRIVET_MAX_CANDIDATES = 32
};

/* One step of a selector, with "auto" and "gpu" spelt out. */
typedef struct trivet_candidate {
    trivet_backend_id backend;
    enum {
        TRIVET_ANY_GPU,
        TRIVET_ANY_OTHER,
        TRIVET_NUMBERED
    } kind;
    size_t number;
    bool is_auto;
    bool takes_others; /* the next candidate is for this back end's devices that are no GPU */
} trivet_candidate;

typedef struct trivet_settings {
    trivet_candidate candidates[TRIVET_MAX_CANDIDATES];
    size_t candidate_count;
    char selector[160]; /* as given, with where it came from, for messages */
    trivet_cpu cpu;
    const trivet_kernel *const *kernels;
    bool checks_kernels;
    uint32_t check_seconds; /* for one item or group; 0 for no limit */
    bool prefers_device;
    bool requires_exact;
    bool is_profiled;
    size_t memory_limit; /* 0 for none */
    size_t rank;         /* of this process among those of its job on this machine */
    trivet_log log;
} trivet_settings;

/* A selector that is not NULL takes the place of the options' own. */
trivet_status trivet_read_settings(trivet_settings *settings, const trivet_options *options,
                                   const char *selector);

#endif
