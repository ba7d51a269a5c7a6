#ifndef TRIVET_KERNELS_SELECT_CPU_H
#define TRIVET_KERNELS_SELECT_CPU_H

#include "kernels/common/isa.h"
#include "kernels/select/compact.h"

typedef struct trivet_select_steps {
    /* Writes 0 or 1 for count elements from first on, and returns how many got 1. */
    size_t (*judge)(uint8_t *is_kept, const trivet_selection *s, size_t first, size_t count);

    /* Writes the first count of the kept elements, and nothing past them. */
    void (*pack)(void *out, size_t count, const void *in, const uint8_t *is_kept);
} trivet_select_steps;

typedef struct trivet_select_code {
    const trivet_select_steps *of_type[TRIVET_TYPE_LIMIT];
} trivet_select_code;

TRIVET_DECLARE_PER_ISA(trivet_select_code, trivet_select_cpu);

#endif
