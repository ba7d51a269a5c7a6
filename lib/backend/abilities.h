/* What a device can do. Code asks this, and never whose the device is. */
#ifndef TRIVET_LIB_BACKEND_ABILITIES_H
#define TRIVET_LIB_BACKEND_ABILITIES_H

#include <stdbool.h>
#include <stdint.h>

/* Device code has doubles and the last three as macros, in language/gpu.h, and the two must agree.
 */
typedef struct trivet_abilities {
    uint32_t units;        /* multiprocessors, compute units or CPU threads */
    uint32_t local_memory; /* bytes for one group */
    bool has_f64;
    bool is_exact;      /* it has denormals, fma, and correctly rounded divide and root */
    bool shares_memory; /* with the host, so that copies cross no bus */
    bool has_addresses; /* a handle to its memory is an address, at any alignment */

    uint32_t subgroup_width;   /* items that can vote and shuffle together; 1 if none can */
    bool has_forward_progress; /* a group may wait for one with a lower number */
    bool compiles_source;      /* on first use, and one variant at a time */
} trivet_abilities;

#endif
