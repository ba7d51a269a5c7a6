/* The plan of a complex transform. It comes from the length alone and fixes the bits of the
   results, so it can never change.

   A length whose primes are at most 13 is a product of radices, and each has a stage of decimation
   in frequency. A stage takes what is left of the length as radix x columns. It transforms each
   column by a butterfly of butterflies.h, and then, unless there is only one column, multiplies
   result k of column m by the twiddle exp(-2 pi i km / (radix x columns)). Any other length is
   padded to such a one, for Bluestein's method. */
#ifndef TRIVET_KERNELS_FFT_PLAN_H
#define TRIVET_KERNELS_FFT_PLAN_H

#include "kernels/fft/kinds.h"
#include "lib/family.h"

enum {
    TRIVET_FFT_MAX_STAGES = 16,
    /* The twiddles of a longer stage are products of two, so that its tables stay small. */
    TRIVET_FFT_MAX_DIRECT = 1 << 16
};
#define TRIVET_FFT_MAX_LENGTH ((size_t)1 << 31)

/* Where twiddle (k, m) is, for k from 1, in a table of complex numbers. A direct one is at
   first + (k - 1) * pitch + m. Otherwise m is split into its low bits and the rest, and the twiddle
   is the one at first + (k - 1) * pitch + low times the one high_offset + high further into that
   row. The low ones repeat in the overhang. */
typedef struct trivet_twiddles {
    uint32_t first;
    uint32_t pitch;
    uint32_t low_bits; /* 0 if they are direct */
    uint32_t high_offset;
} trivet_twiddles;

typedef struct trivet_fft_stage {
    size_t radix;
    size_t columns;
    trivet_twiddles twiddles;
} trivet_fft_stage;

typedef struct trivet_fft_plan {
    size_t length;
    size_t stage_count;
    trivet_fft_stage stages[TRIVET_FFT_MAX_STAGES];
    size_t table_end; /* of its twiddles */
} trivet_fft_plan;

/* False if the length has a greater prime. The twiddles start the table. */
bool trivet_plan_fft(trivet_fft_plan *plan, size_t length);

/* The same radices in the other order, with twiddles after the model's. */
void trivet_reverse_plan(trivet_fft_plan *plan, const trivet_fft_plan *model);

/* Bluestein's: the least of 4, 5, 6 or 7 times a power of two that is at least 2 * length - 1. */
size_t trivet_padded_length(size_t length);

/* For so many columns of powers of a root of unity of this order. */
trivet_twiddles trivet_place_twiddles(size_t first, size_t order, size_t columns);

/* The product of the radices from first up to end. */
static inline size_t trivet_length_of_stages(const trivet_fft_plan *plan, size_t first, size_t end)
{
    size_t length = 1;
    for (; first < end; first++)
        length *= plan->stages[first].radix;
    return length;
}

#endif
