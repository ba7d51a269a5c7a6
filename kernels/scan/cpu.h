#ifndef TRIVET_KERNELS_SCAN_CPU_H
#define TRIVET_KERNELS_SCAN_CPU_H

#include "kernels/common/element.h"
#include "kernels/common/isa.h"

/* The steps of a scan for one output type. A block is as in shape.h. */
typedef struct trivet_scan_steps {
    /* The value that changes nothing: for a sum of floats, -0. */
    void (*start)(trivet_element *value, trivet_op op);

    /* *running = *running op *value */
    void (*advance)(trivet_element *running, const trivet_element *value, trivet_op op);

    /* Converts count elements of a narrower type. */
    void (*widen)(void *block, const void *in, trivet_type in_type, size_t count);

    /* Scans count elements into a block, in place or not, onto *running, and leaves the last result
       there. */
    void (*scan)(void *block, const void *in, size_t count, trivet_element *running, trivet_op op);

    /* out[i] = *before op block[i] */
    void (*finish)(void *out, const void *block, size_t count, const trivet_element *before,
                   trivet_op op, bool streams);
} trivet_scan_steps;

typedef struct trivet_scan_code {
    const trivet_scan_steps *of_type[TRIVET_TYPE_LIMIT];
} trivet_scan_code;

TRIVET_DECLARE_PER_ISA(trivet_scan_code, trivet_scan_cpu);

#endif
