#include "kernels/common/checks.h"
#include "kernels/common/fill.h"
#include "kernels/histogram/counting.h"
#include "kernels/histogram/gpu.h"
#include "kernels/histogram/tuning.h"
#include "kernels/image/image.h"

#include <math.h>
#include <trivet/histogram.h>

enum {
    COUNTS,
    IN
};
enum {
    MAX_BINS = 1 << 24
};

typedef struct interval {
    double lower;
    double upper;
} interval;

static trivet_status clear(trivet_context *ctx, trivet_array counts)
{
    return trivet_fill_with(ctx, counts, (trivet_element){0});
}

static trivet_status check_bytes(const trivet_operand *operands, const void *details)
{
    (void)details;
    TRIVET_TRY(trivet_check_length(&operands[COUNTS], BYTE_VALUES));
    return trivet_check_index_output(&operands[COUNTS], operands[IN].array.count);
}

/* Chunks after the first add to the counts. */
static trivet_status count_bytes_chunk(trivet_context *ctx, const trivet_operand *operands,
                                       const void *details, const trivet_chunk *chunk)
{
    (void)details;
    const trivet_array counts = operands[COUNTS].array;
    const trivet_array in = operands[IN].array;
    if (in.count == 0)
        return clear(ctx, counts);
    if (trivet_is_cpu(ctx))
        return trivet_count_bytes_on_cpu(ctx, counts, in);
    return trivet_count_on_gpu(ctx, counts, in, 0, BYTE_VALUES, chunk->first == 0);
}

static trivet_status count_bytes(trivet_context *ctx, const trivet_operand *operands,
                                 const void *details)
{
    return count_bytes_chunk(ctx, operands, details, &(trivet_chunk){0});
}

static double effort(const trivet_operand *operands, const void *details)
{
    (void)details;
    const double per_element = operands[IN].array.type == TRIVET_U8 ? 0.5 : 2;
    return per_element * (double)trivet_element_count(&operands[IN]);
}

trivet_status trivet_histogram(trivet_context *ctx, trivet_array counts, trivet_array in,
                               unsigned flags)
{
    static const trivet_chunking chunking = {1U << COUNTS, .work = count_bytes_chunk};
    const trivet_operand operands[] = {{"counts", counts, TRIVET_PASS_OUT, TRIVET_INDEX_TYPES},
                                       {"in", in, TRIVET_PASS_IN, TRIVET_ONLY(TRIVET_U8)}};
    return trivet_run(ctx, &(trivet_job){__func__, operands, TRIVET_COUNT_OF(operands), flags,
                                         .check = check_bytes, .on_cpu = count_bytes,
                                         .on_gpu = count_bytes, .chunking = &chunking,
                                         .effort = effort});
}

static trivet_status check_bins(size_t bins, const interval *range)
{
    if (bins < 1 || bins > MAX_BINS)
        return TRIVET_REFUSE("counts has length %zu, but must have length 1 to %d", bins, MAX_BINS);
    if (!(range->lower < range->upper) || !isfinite((range->upper - range->lower) * (double)bins))
        return TRIVET_REFUSE("lower is %g and upper is %g; lower must be less, and their distance "
                             "times the number of bins must be finite",
                             range->lower, range->upper);
    return TRIVET_OK;
}

static trivet_status check_even(const trivet_operand *operands, const void *range)
{
    TRIVET_TRY(check_bins(operands[COUNTS].array.count, range));
    return trivet_check_index_output(&operands[COUNTS], operands[IN].array.count);
}

static trivet_status count_even_chunk(trivet_context *ctx, const trivet_operand *operands,
                                      const void *details, const trivet_chunk *chunk)
{
    const interval *range = details;
    const trivet_array counts = operands[COUNTS].array;
    const trivet_array in = operands[IN].array;
    if (in.count == 0)
        return clear(ctx, counts);
    if (trivet_is_cpu(ctx))
        return trivet_count_even_on_cpu(ctx, counts, in, range->lower, range->upper);
    return trivet_count_on_gpu(ctx, counts, in, range->lower, range->upper, chunk->first == 0);
}

static trivet_status count_even(trivet_context *ctx, const trivet_operand *operands,
                                const void *details)
{
    return count_even_chunk(ctx, operands, details, &(trivet_chunk){0});
}

trivet_status trivet_histogram_even(trivet_context *ctx, trivet_array counts, trivet_array in,
                                    double lower, double upper, unsigned flags)
{
    static const trivet_chunking chunking = {1U << COUNTS, .work = count_even_chunk};
    const trivet_operand operands[] = {{"counts", counts, TRIVET_PASS_OUT, TRIVET_INDEX_TYPES},
                                       {"in", in, TRIVET_PASS_IN, TRIVET_NUMBER_TYPES}};
    return trivet_run(ctx, &(trivet_job){__func__, operands, TRIVET_COUNT_OF(operands), flags,
                                         .details = &(interval){lower, upper}, .check = check_even,
                                         .on_cpu = count_even, .on_gpu = count_even,
                                         .chunking = &chunking, .effort = effort});
}

static trivet_status check_image(const trivet_operand *operands, const void *range)
{
    const trivet_image in = trivet_image_of(&operands[IN]);
    const size_t counts = operands[COUNTS].array.count;
    TRIVET_TRY(trivet_check_image(&operands[IN]));
    if (counts % in.channels != 0)
        return TRIVET_REFUSE("counts has length %zu, which is not a multiple of in's %zu channels",
                             counts, in.channels);
    TRIVET_TRY(check_bins(counts / in.channels, range));
    return trivet_check_index_output(&operands[COUNTS], in.width * in.height);
}

/* Samples are counted where they lie if they can be. Otherwise a channel is laid out on its own,
 * unless it already is, and counted as an array. */
static trivet_status count_image(trivet_context *ctx, const trivet_operand *operands,
                                 const void *details)
{
    const interval *range = details;
    const trivet_image in = trivet_image_of(&operands[IN]);
    const size_t pixels = in.width * in.height;
    const size_t bins = operands[COUNTS].array.count / in.channels;
    const bool is_plane = in.array.count == pixels;
    const bool by_value = in.array.type == TRIVET_U8 && bins == BYTE_VALUES && range->lower == 0 &&
                          range->upper == BYTE_VALUES;
    if (!is_plane &&
        (trivet_is_cpu(ctx) ? in.array.type == TRIVET_U8
                            : trivet_can_count_pixels_on_gpu(&in, operands[COUNTS].array.count)))
        return (trivet_is_cpu(ctx) ? trivet_count_pixels_on_cpu : trivet_count_pixels_on_gpu)(
            ctx, operands[COUNTS].array, in, range->lower, range->upper);
    trivet_array plane = in.array;
    if (!is_plane)
        TRIVET_TRY(trivet_scratch(ctx, &plane, in.array.type, pixels));
    const trivet_scratch_mark mark = trivet_mark_scratch(ctx);
    for (size_t channel = 0; channel < in.channels; channel++) {
        const trivet_operand of_channel[] = {
            {.array = trivet_slice(operands[COUNTS].array, channel * bins, bins)},
            {.array = plane}};
        if (!is_plane)
            TRIVET_TRY(trivet_take_channel(ctx, plane, in, channel));
        TRIVET_TRY((by_value ? count_bytes : count_even)(ctx, of_channel, range));
        trivet_release_scratch(ctx, mark);
    }
    return TRIVET_OK;
}

trivet_status trivet_histogram_image(trivet_context *ctx, trivet_array counts, trivet_image in,
                                     double lower, double upper, unsigned flags)
{
    const trivet_operand operands[] = {
        {"counts", counts, TRIVET_PASS_OUT, TRIVET_INDEX_TYPES},
        trivet_image_operand("in", in, TRIVET_PASS_IN, TRIVET_SAMPLE_TYPES)};
    return trivet_run(ctx, &(trivet_job){__func__, operands, TRIVET_COUNT_OF(operands), flags,
                                         .details = &(interval){lower, upper}, .check = check_image,
                                         .on_cpu = count_image, .on_gpu = count_image,
                                         .effort = effort});
}
