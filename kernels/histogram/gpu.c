/* Plans a histogram on a GPU: how an element's bin is found, and where it is counted. */
#include "kernels/histogram/gpu.h"

#include "kernels/common/divisor_host.h"
#include "kernels/common/fill.h"
#include "kernels/histogram/bytes_kernels.h"
#include "kernels/histogram/edges.h"
#include "kernels/histogram/even_kernels.h"
#include "kernels/histogram/samples_kernels.h"
#include "kernels/histogram/tuning.h"

#include <float.h>
#include <math.h>

enum {
    ROUND = EVEN_ELEMENTS_AT_ONCE * HISTOGRAM_GROUP,
    BYTES_PER_ROUND = BYTE_VECTORS_AT_ONCE * HISTOGRAM_GROUP * 16,
    MAX_LONE_ROUNDS = 4, /* a lone group takes this many sooner than a second launch starts */
    MIN_BYTE_ROUNDS = 4, /* that repay clearing and summing a group's counters */
    MAX_WINDOWS = 4,
    MAX_CACHED_SHARE = 8 * ROUND, /* so that sorted input does not fill the cache for good */
    MAX_SHARE = 1 << 30
};

/* The members of gpu_bins.h's binning. */
typedef struct binning {
    trivet_bins bins;
    trivet_type position_type;
    trivet_element scale;
    trivet_element low_start;
    trivet_element high_start;
    uint32_t bias;
    uint32_t whole;
    uint64_t fraction;
} binning;

static double magnitude_of(double lower, double upper)
{
    return -lower > upper ? -lower : upper;
}

/* With whole bounds, an exact edge is an integer or at least 1 / bins from one, and its rounding
   errors are less than that. So an integer's bin is (x - lower) * bins / (upper - lower), rounded
   down, and a multiplier with 64 bits of fraction gives that. */
static bool try_integers(binning *b, trivet_type type, size_t bins, double lower, double upper)
{
    if (trivet_is_float(type) || magnitude_of(lower, upper) * (double)bins > 0x1p49 ||
        upper - lower >= 0x1p32 || lower != (double)(int64_t)lower ||
        upper != (double)(int64_t)upper)
        return false;
    const uint64_t range = (uint64_t)(upper - lower);
    const uint64_t rest = bins % range << 32;
    b->bias = (uint32_t)(trivet_value_of(type, b->bins.lowest) - lower);
    b->whole = (uint32_t)(bins / range);
    b->fraction = (rest / range << 32 | (rest % range << 32) / range) + 1;
    return true;
}

/* An element's position among the bins is (x - lowest) * scale + start. The margin covers five
   roundings of that, a difference that is flushed to 0, and the roundings of the edges. Where no
   such bound holds, it is all the bins. */
static void bound_positions(binning *b, trivet_type type, size_t bins, double lower, double upper)
{
    const bool is_wide = b->position_type == TRIVET_F64;
    const double tiny = is_wide ? DBL_MIN : FLT_MIN;
    const double huge = is_wide ? DBL_MAX : FLT_MAX;
    double scale = (double)bins / (upper - lower);
    double start = (trivet_value_of(type, b->bins.lowest) - lower) * scale;
    double margin = (double)bins * 3 * (is_wide ? DBL_EPSILON : FLT_EPSILON) +
                    (magnitude_of(lower, upper) * 0x1p-50 + tiny) * scale;
    if (!(scale > tiny && scale < huge && upper - lower < huge / 2 && margin < (double)bins)) {
        scale = start = 0;
        margin = 2 * (double)bins;
    }
    b->scale = trivet_element_of(b->position_type, scale);
    b->low_start = trivet_element_of(b->position_type, start - margin);
    b->high_start = trivet_element_of(b->position_type, start + margin);
}

typedef struct plan {
    size_t groups;
    size_t share;
    size_t windows;
    size_t copies;
} plan;

static size_t filling_groups(const trivet_context *ctx)
{
    return (size_t)trivet_abilities_of(ctx)->units * HISTOGRAM_GROUPS_PER_UNIT;
}

/* Enough groups to fill the device, and to keep each one's 32-bit counters from wrapping. */
static plan plan_bytes(const trivet_context *ctx, size_t count)
{
    const size_t rounds = trivet_divide_up(count, BYTES_PER_ROUND);
    const size_t worthwhile = trivet_max(
        trivet_min(rounds, 2 * (size_t)trivet_abilities_of(ctx)->units), rounds / MIN_BYTE_ROUNDS);
    const size_t groups =
        trivet_max(trivet_min(filling_groups(ctx), worthwhile), trivet_divide_up(count, MAX_SHARE));
    return (plan){.groups = rounds <= MAX_LONE_ROUNDS / 2 ? 1 : groups};
}

static plan plan_even(const trivet_context *ctx, size_t count, size_t bins)
{
    plan p = {.windows = trivet_divide_up(bins, LOCAL_COUNTERS), .copies = 1};
    const size_t rounds = trivet_divide_up(count, ROUND);
    if (p.windows > MAX_WINDOWS || (p.windows > 1 && rounds < filling_groups(ctx)))
        p = (plan){.windows = 1};
    const size_t shares =
        rounds <= MAX_LONE_ROUNDS && p.copies > 0 ? 1 : filling_groups(ctx) / p.windows;
    p.share = trivet_min(trivet_divide_up(rounds, shares) * ROUND,
                         p.copies > 0 ? MAX_SHARE : MAX_CACHED_SHARE);
    p.groups = trivet_divide_up(count, p.share) * p.windows;
    /* Copies must be cleared and summed, so a short share has few. */
    while (p.copies > 0 && p.copies < MAX_COPIES &&
           2 * p.copies * bins <= trivet_min(LOCAL_COUNTERS, p.share / 4))
        p.copies *= 2;
    return p;
}

static trivet_status plan_binning(trivet_context *ctx, binning *b, trivet_type type, size_t bins,
                                  double lower, double upper)
{
    *b = (binning){trivet_bound_bins(type, bins, lower, upper),
                   type == TRIVET_F64 ? TRIVET_F64 : TRIVET_F32};
    if (b->bins.reached == 0 || try_integers(b, type, bins, lower, upper))
        return TRIVET_OK;
    bound_positions(b, type, bins, lower, upper);
    return trivet_borrow_edges(ctx, &b->bins, type, bins, lower, upper);
}

trivet_status trivet_count_on_gpu(trivet_context *ctx, trivet_array counts, trivet_array in,
                                  double lower, double upper, bool clears)
{
    binning b;
    TRIVET_TRY(plan_binning(ctx, &b, in.type, counts.count, lower, upper));
    if (b.bins.reached == 0)
        return trivet_fill_with(ctx, counts, (trivet_element){0});
    const trivet_type type = trivet_unsigned_type(in.type);
    const plan p =
        type == TRIVET_U8 ? plan_bytes(ctx, in.count) : plan_even(ctx, in.count, b.bins.reached);
    const trivet_grid grid = {p.groups, HISTOGRAM_GROUP};
    const int words = trivet_size_of(counts) / (int)sizeof(uint32_t);
    const int cleared = clears && p.groups == 1 && counts.count <= 2 * (size_t)LOCAL_COUNTERS
                            ? words * (int)counts.count
                            : 0;
    const int last = (int)b.bins.reached - 1;
    if (clears && cleared == 0)
        TRIVET_TRY(trivet_fill_with(ctx, counts, (trivet_element){0}));
    if (type == TRIVET_U8)
        return launch_count_bytes(ctx, type, b.position_type, grid, counts, words, cleared, in,
                                  last, b.bins.edges, b.bins.lowest, b.bins.highest, b.scale,
                                  b.low_start, b.high_start, b.bias, b.whole, b.fraction);
    return launch_count_even(ctx, type, b.position_type, grid, counts, words, cleared, in, last,
                             b.bins.edges, b.bins.lowest, b.bins.highest, b.scale, b.low_start,
                             b.high_start, b.bias, b.whole, b.fraction, (int)p.share,
                             (int)p.windows, (int)p.copies);
}

bool trivet_can_count_pixels_on_gpu(const trivet_image *in, size_t counts)
{
    return in->array.type == TRIVET_U8 ||
           (counts <= LOCAL_COUNTERS && in->width * in->height * in->channels <= MAX_SHARE);
}

static trivet_status count_samples(trivet_context *ctx, trivet_array counts, const trivet_image *in,
                                   const binning *b)
{
    const size_t length = in->width * in->channels;
    const plan p = plan_even(ctx, length * in->height, b->bins.reached * in->channels);
    return launch_count_samples(
        ctx, in->array.type, TRIVET_F32, (trivet_grid){p.groups, HISTOGRAM_GROUP}, counts,
        trivet_size_of(counts) / (int)sizeof(uint32_t), (int)(counts.count / in->channels),
        in->array, (int)b->bins.reached - 1, b->bins.edges, b->bins.lowest, b->bins.highest,
        b->scale, b->low_start, b->high_start, b->bias, b->whole, b->fraction,
        (uint32_t)(length * in->height),
        (int64_t)(in->row_bytes / trivet_type_size(in->array.type)) - (int64_t)length,
        trivet_divisor_of(length), (int)in->channels, trivet_divisor_of(in->channels),
        (int)p.copies);
}

trivet_status trivet_count_pixels_on_gpu(trivet_context *ctx, trivet_array counts, trivet_image in,
                                         double lower, double upper)
{
    const size_t bins = counts.count / in.channels;
    const size_t length = in.width * in.channels;
    binning b;
    TRIVET_TRY(plan_binning(ctx, &b, in.array.type, bins, lower, upper));
    TRIVET_TRY(trivet_fill_with(ctx, counts, (trivet_element){0}));
    if (b.bins.reached == 0)
        return TRIVET_OK;
    if (in.array.type != TRIVET_U8)
        return count_samples(ctx, counts, &in, &b);
    const trivet_grid grid = {plan_bytes(ctx, length * in.height).groups, HISTOGRAM_GROUP};
    return launch_count_pixels(ctx, TRIVET_U8, b.position_type, grid, counts,
                               trivet_size_of(counts) / (int)sizeof(uint32_t), (int)bins, in.array,
                               (int)b.bins.reached - 1, b.bins.edges, b.bins.lowest, b.bins.highest,
                               b.scale, b.low_start, b.high_start, b.bias, b.whole, b.fraction,
                               (int64_t)in.row_bytes, (int)length, (int)in.height,
                               (int)in.channels);
}
