/* The vector steps of the quicksort. They work on the codes of order.h with the top bit flipped,
   since every instruction set compares signed numbers. */
#ifndef TRIVET_KERNELS_SORT_CPU_H
#define TRIVET_KERNELS_SORT_CPU_H

#include "kernels/common/isa.h"
#include "lib/family.h"

typedef struct trivet_key_range {
    char *keys;
    size_t count;
    int64_t low; /* every code is from low to high */
    int64_t high;
    int kind;
    bool is_encoded; /* else the keys are still as the caller gave them */
} trivet_key_range;

typedef struct trivet_quicksort_steps {
    /* Sorts the range, and leaves it decoded. */
    void (*sort)(trivet_key_range range);

    /* A code that about part / whole of the range do not exceed. For a large range. */
    int64_t (*quantile)(trivet_key_range range, size_t part, size_t whole);

    /* Encodes a large range, puts first the codes up to the pivot, and returns their number. */
    size_t (*partition)(trivet_key_range range, int64_t pivot);
} trivet_quicksort_steps;

/* NULL where there is no vector code. */
typedef struct trivet_quicksort_code {
    const trivet_quicksort_steps *of_type[TRIVET_TYPE_LIMIT];
} trivet_quicksort_code;

TRIVET_DECLARE_PER_ISA(trivet_quicksort_code, trivet_quicksort_cpu);

/* Cuts a range in two after a partition. */
static inline trivet_key_range trivet_split_range(trivet_key_range *range, size_t key_size,
                                                  size_t lower_count, int64_t pivot)
{
    range->is_encoded = true;
    trivet_key_range upper = *range;
    upper.keys += lower_count * key_size;
    upper.count -= lower_count;
    upper.low = pivot + 1;
    range->count = lower_count;
    range->high = pivot;
    return upper;
}

#endif
