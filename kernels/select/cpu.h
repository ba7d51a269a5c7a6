/* The steps of selection that are built for each instruction set. Marks have a bit for each
   element, from the lowest bit of the first word on. */
#ifndef TRIVET_KERNELS_SELECT_CPU_H
#define TRIVET_KERNELS_SELECT_CPU_H

#include "kernels/common/isa.h"
#include "kernels/select/compact.h"

enum {
    MARKS_PER_WORD = 64,
    BLOCK_BITS = 3 * SELECT_FAN_BITS,
    BLOCK_LENGTH = 1 << BLOCK_BITS
};

typedef struct trivet_select_steps {
    /* Marks which of count elements from first on are kept, and returns their number. */
    size_t (*judge)(uint64_t *marks, const trivet_selection *s, size_t first, size_t count);

    /* Writes the first count of the marked elements among length, and nothing past them. */
    void (*pack)(void *out, size_t count, const void *in, const uint64_t *marks, size_t length);
} trivet_select_steps;

typedef struct trivet_keyed_runs {
    void *out;
    const void *values;
    const uint64_t *starts; /* marks, with one more past the last value */
    void *blocks; /* if not NULL, the total of each aligned BLOCK_LENGTH values within one run */
    int op;
    int kind; /* as in order_kind.h, and descending for a maximum */
} trivet_keyed_runs;

typedef struct trivet_run_steps {
    /* Writes out[run] and those after it, for count runs that start at value first or later. */
    void (*reduce)(const trivet_keyed_runs *runs, size_t run, size_t count, size_t first);

    void (*total_block)(const trivet_keyed_runs *runs, size_t block);
} trivet_run_steps;

/* By word type. */
typedef struct trivet_select_code {
    const trivet_select_steps *of_type[TRIVET_TYPE_LIMIT];
} trivet_select_code;

/* By word type too, but for sums and products of floats. */
typedef struct trivet_run_code {
    const trivet_run_steps *of_type[TRIVET_TYPE_LIMIT];
} trivet_run_code;

TRIVET_DECLARE_PER_ISA(trivet_select_code, trivet_select_cpu);
TRIVET_DECLARE_PER_ISA(trivet_run_code, trivet_runs_cpu);

#endif
