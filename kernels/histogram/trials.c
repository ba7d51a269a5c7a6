#include "kernels/histogram/bytes_kernels.h"
#include "kernels/histogram/edges.h"
#include "kernels/histogram/edges_kernels.h"
#include "kernels/histogram/even_kernels.h"
#include "kernels/histogram/samples_kernels.h"
#include "kernels/histogram/tuning.h"
#include "kernels/image/trial_images.h"

enum {
    LENGTH = 40009 /* for several groups */
};

static trivet_array draw_counts(trivet_trial *t, size_t bins)
{
    return trivet_draw(t, t->is_skewed ? TRIVET_U64 : TRIVET_U32, bins);
}

/* Few bins have copies in local memory, and many a cache there. A whole bound needs no edges. */
static void try_even(trivet_trial *t)
{
    static const size_t bin_counts[] = {7, 300, 5 * (size_t)LOCAL_COUNTERS};
    const size_t size = trivet_type_size(t->type);
    const trivet_type type =
        trivet_is_float(t->type) ? t->type : trivet_integer_type(size, t->is_skewed);
    const double upper = size == 1 ? 100 : 10000;
    for (size_t i = 0; i < TRIVET_COUNT_OF(bin_counts); i++) {
        const trivet_array counts = draw_counts(t, bin_counts[i]);
        const trivet_array in =
            trivet_draw_between(t, type, i == 0 ? 3001 : LENGTH, -upper / 5, upper * 1.2);
        TRIVET_STEP(t, trivet_histogram_even(t->ctx, counts, in, i % 2 == t->is_skewed ? -3 : -2.75,
                                             upper, 0));
    }
}

static void try_pixels(trivet_trial *t)
{
    const size_t channels = t->is_skewed ? 4 : 3;
    const trivet_array counts = draw_counts(t, 100 * channels);
    const trivet_image in = trivet_draw_image(t, t->type, 301, 57, channels);
    TRIVET_STEP(
        t, trivet_histogram_image(t->ctx, counts, in, 3, t->type == TRIVET_U16 ? 50000 : 250, 0));
}

static void try_bytes(trivet_trial *t)
{
    try_even(t);
    try_pixels(t);
}

/* By itself, since the trial of a histogram needs this program. */
static trivet_status make_edges(trivet_trial *t)
{
    const trivet_array edges = trivet_draw(t, t->type, 301);
    const double lower = t->is_skewed ? -7.3 : 0.1;
    trivet_bins bins = trivet_bound_bins(t->type, edges.count, lower, 113);
    TRIVET_TRY(t->status);
    TRIVET_TRY(trivet_borrow_edges(t->ctx, &bins, t->type, edges.count, lower, 113));
    return trivet_copy_array(t->ctx, trivet_slice(edges, 0, bins.reached), bins.edges);
}

static void try_edges(trivet_trial *t)
{
    TRIVET_STEP(t, make_edges(t));
}

static bool has_doubles(const trivet_abilities *can)
{
    return can->has_f64;
}

TRIVET_TRIALS(histogram) = {{VARIANTS_OF_count_bytes, try_bytes},
                            {VARIANTS_OF_set_edges, try_edges, has_doubles},
                            {VARIANTS_OF_count_even, try_even},
                            {VARIANTS_OF_count_samples, try_pixels},
                            {0}};
