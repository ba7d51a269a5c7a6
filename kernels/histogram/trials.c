#include "kernels/common/trial.h"
#include "kernels/histogram/bytes_kernels.h"
#include "kernels/histogram/even_kernels.h"
#include "kernels/histogram/tuning.h"

enum {
    LENGTH = 40009 /* for several groups */
};

static trivet_array draw_counts(trivet_trial *t, size_t bins)
{
    return trivet_draw(t, t->is_skewed ? TRIVET_U64 : TRIVET_U32, bins);
}

static void try_bytes(trivet_trial *t)
{
    const trivet_array counts = draw_counts(t, BYTE_VALUES);
    TRIVET_STEP(t, trivet_histogram(t->ctx, counts, trivet_draw(t, TRIVET_U8, LENGTH), 0));
}

/* Few bins are counted in local memory, and many in place. */
static void try_even(trivet_trial *t)
{
    static const size_t bin_counts[] = {7, 300, EVEN_LOCAL_COUNTERS + 1};
    const double upper = trivet_type_size(t->type) == 1 ? 100 : 10000;
    for (size_t i = 0; i < TRIVET_COUNT_OF(bin_counts); i++) {
        const trivet_array counts = draw_counts(t, bin_counts[i]);
        const trivet_array in = trivet_draw_between(t, t->type, LENGTH, -upper / 5, upper * 1.2);
        TRIVET_STEP(t, trivet_histogram_even(t->ctx, counts, in, -3, upper, 0));
    }
}

TRIVET_TRIALS(histogram) = {
    {VARIANTS_OF_count_bytes, try_bytes}, {VARIANTS_OF_count_even, try_even}, {0}};
