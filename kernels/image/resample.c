#include "kernels/image/resample.h"

#include "kernels/image/area_kernels.h"
#include "kernels/image/few_taps_kernels.h"
#include "kernels/image/grids.h"
#include "kernels/image/resample_kernels.h"
#include "kernels/image/shares.h"
#include "kernels/image/tap_order.h"

enum {
    HELD_SAMPLES = 384,
    WINDOWS_HELD = 4,
    MAX_HELD_PIXELS = 8192,
    MIN_SKIPPED_SAMPLES = 32,
    /* Pixels, by which areas may start inside one, and its word sooner. */
    AREA_MARGIN = 4
};

static trivet_status plan_axis(trivet_context *ctx, trivet_resampled_axis *axis,
                               const trivet_resizing *r, size_t out_size, size_t in_size)
{
    const size_t factor = trivet_common_divisor(out_size, in_size);
    axis->out_units = (int)(out_size / factor);
    axis->in_units = (int)(in_size / factor);
    if (r->sampling != TRIVET_SAMPLE_AREA)
        return trivet_borrow_taps(ctx, &axis->taps, out_size, in_size, r->sampling,
                                  r->is_antialiased);
    axis->taps.max_count = trivet_max_taps(out_size, in_size, r->sampling);
    return TRIVET_OK;
}

static uint64_t area_of(const trivet_resampling *plan)
{
    return (uint64_t)plan->across.in_units * (uint64_t)plan->down.in_units;
}

static uint64_t sum_of_area(const trivet_image *in, size_t channel, shares across, shares down)
{
    uint64_t sum = 0;
    for (int y = 0; y < down.count; y++) {
        const void *row = trivet_pixel_at(in, (size_t)across.first, (size_t)down.first + (size_t)y);
        uint64_t along = 0;
        for (int x = 0; x < across.count; x++) {
            const size_t i = (size_t)x * in->channels + channel;
            along += (uint64_t)share_in(across, x) * (in->array.type == TRIVET_U8
                                                          ? ((const uint8_t *)row)[i]
                                                          : ((const uint16_t *)row)[i]);
        }
        sum += share_in(down, y) * along;
    }
    return sum;
}

/* For the rare sums that are too great for the vector code. */
static void average_one_by_one(const void *data, trivet_region region)
{
    const trivet_resampling *plan = data;
    const trivet_image *out = &plan->r.out;
    const uint64_t area = area_of(plan);
    for (size_t y = region.top; y < region.bottom; y++) {
        const shares down = shares_of((int)y, plan->down.out_units, plan->down.in_units);
        for (size_t i = region.left * out->channels; i < region.right * out->channels; i++) {
            const shares across =
                shares_of((int)(i / out->channels), plan->across.out_units, plan->across.in_units);
            const uint64_t sum = sum_of_area(&plan->r.in, i % out->channels, across, down);
            const uint64_t mean = sum / area + (2 * (sum % area) + sum / area % 2 > area);
            if (out->array.type == TRIVET_U8)
                *(uint8_t *)trivet_sample_at(out, i, y) = (uint8_t)mean;
            else
                *(uint16_t *)trivet_sample_at(out, i, y) = (uint16_t)mean;
        }
    }
}

static bool overflows_vectors(const trivet_resampling *plan)
{
    const trivet_type type = plan->r.in.array.type;
    return plan->r.sampling == TRIVET_SAMPLE_AREA && type != TRIVET_F32 &&
           ((uint64_t)plan->down.in_units * trivet_max_integer(type) > INT32_MAX ||
            area_of(plan) >> 36 != 0);
}

static trivet_status resample_on_cpu(trivet_context *ctx, trivet_resampling *plan)
{
    const trivet_resizing *r = &plan->r;
    const trivet_resample_code *code = TRIVET_FOR_ISA(trivet_cpu_of(ctx), trivet_resample_cpu);
    const size_t taps = plan->across.taps.max_count;
    const size_t step = r->in.width / r->out.width;
    const bool skips = step > taps && (step - taps) * r->in.channels >= MIN_SKIPPED_SAMPLES;
    plan->held_pixels = skips ? taps
                              : trivet_max(HELD_SAMPLES / r->in.channels,
                                           trivet_min(WINDOWS_HELD * taps, MAX_HELD_PIXELS));
    plan->transpose = trivet_transposer_for(trivet_cpu_of(ctx), sizeof(float));
    const size_t room = 2 * code->lanes * (trivet_held_pitch(plan) + TRIVET_RESAMPLED_AT_ONCE);
    return trivet_make_regions(
        ctx, (trivet_regions){r->out.width, r->out.height, r->out.width, code->lanes,
                              sizeof(float) * (r->out.array.count + r->in.array.count),
                              sizeof(float) * room,
                              overflows_vectors(plan) ? average_one_by_one : code->resample, plan});
}

/* The pixels of out whose windows lie within so many of in, less a margin; at least 1. */
static size_t pixels_within(const trivet_resizing *r, size_t in_pixels, size_t margin)
{
    return (in_pixels - margin) * r->out.width / r->in.width + 1;
}

static trivet_status average_on_gpu(trivet_context *ctx, const trivet_resampling *plan)
{
    const trivet_resizing *r = &plan->r;
    /* Low areas would not repay finding their places. */
    const size_t max_rows = AREA_ROWS * trivet_max((size_t)MAX_AREA_TILE_ROWS / AREA_ROWS * 2 /
                                                       trivet_max(plan->down.taps.max_count, 2),
                                                   1);
    const size_t turn_pixels = AREA_GROUP * sizeof(uint32_t) / trivet_pixel_size(&r->in);
    const size_t columns = trivet_min(trivet_max(pixels_within(r, turn_pixels, AREA_MARGIN) - 1, 1),
                                      AREA_GROUP / r->in.channels);
    const trivet_tiles tiles = trivet_tile(
        r->out.width, r->out.height, columns,
        trivet_rows_to_fill(ctx, r->out.width, r->out.height, columns, max_rows), AREA_GROUP);
    return launch_average_areas(ctx, r->in.array.type, tiles.grid, TRIVET_ROWS(r->out),
                                TRIVET_ROWS(r->in), (int)(r->in.width * r->in.channels),
                                (int)r->in.channels, tiles.tiling, plan->across.out_units,
                                plan->across.in_units, plan->down.out_units, plan->down.in_units,
                                (float)(1 / (double)area_of(plan)));
}

static trivet_status weigh_few_on_gpu(trivet_context *ctx, const trivet_resampling *plan)
{
    const trivet_resizing *r = &plan->r;
    const size_t taps = plan->across.taps.max_count;
    const size_t margin = MAX_TRIMMED_TAPS + taps + 1;
    const size_t room = FEW_TAPS_GROUP / r->in.channels;
    const bool lie_apart = r->in.width > taps * r->out.width;
    const size_t columns = trivet_min(lie_apart ? room / taps : pixels_within(r, room, margin),
                                      trivet_min(room, r->out.width));
    const size_t in_pixels =
        lie_apart ? columns * taps
                  : trivet_divide_up((columns - 1) * r->in.width, r->out.width) + margin;
    const trivet_tiles tiles =
        trivet_tile(r->out.width, r->out.height, columns,
                    trivet_rows_to_fill(ctx, r->out.width, r->out.height, columns, FEW_TAPS_ROWS),
                    FEW_TAPS_GROUP);
    return launch_weigh_few_taps(ctx, tiles.grid, TRIVET_ROWS(r->out), TRIVET_PICTURE(r->in),
                                 (int)r->in.width, (int)r->in.channels, tiles.tiling,
                                 plan->across.taps.table, (int)taps, plan->down.taps.table,
                                 (int)plan->down.taps.max_count, (int)(in_pixels * r->in.channels),
                                 lie_apart);
}

/* Top is out's first row in a table that goes down. */
static trivet_status weigh_on_gpu(trivet_context *ctx, trivet_image out, trivet_image in,
                                  trivet_taps taps, bool goes_down, size_t top)
{
    const trivet_tiles tiles = trivet_tile_samples(&out);
    return launch_weigh_taps(ctx, tiles.grid, TRIVET_PICTURE(out), TRIVET_PICTURE(in), tiles.tiling,
                             (int)out.channels, taps.table, TAP_WEIGHTS + (int)taps.max_count,
                             goes_down, (int)top);
}

static trivet_status resample_on_gpu(trivet_context *ctx, const trivet_resampling *plan)
{
    const trivet_resizing *r = &plan->r;
    const trivet_taps across = plan->across.taps;
    const trivet_taps down = plan->down.taps;
    if (across.max_count <= MAX_FEW_TAPS && down.max_count <= MAX_FEW_TAPS)
        return weigh_few_on_gpu(ctx, plan);
    const size_t row_bytes = sizeof(float) * r->in.width * r->in.channels;
    const size_t rows =
        trivet_min(r->out.height,
                   trivet_max(trivet_min(trivet_spare_bytes(ctx) / row_bytes, r->in.height), 1));
    trivet_image between;
    TRIVET_TRY(trivet_scratch_image(ctx, &between, TRIVET_F32, r->in.width, rows, r->in.channels));
    for (size_t top = 0; top < r->out.height; top += rows) {
        between.height = trivet_min(rows, r->out.height - top);
        TRIVET_TRY(weigh_on_gpu(ctx, between, r->in, down, true, top));
        TRIVET_TRY(weigh_on_gpu(ctx, trivet_crop(r->out, 0, top, r->out.width, between.height),
                                between, across, false, 0));
    }
    return TRIVET_OK;
}

trivet_status trivet_resample(trivet_context *ctx, const trivet_resizing *r)
{
    trivet_resampling plan = {*r};
    TRIVET_TRY(plan_axis(ctx, &plan.across, r, r->out.width, r->in.width));
    TRIVET_TRY(plan_axis(ctx, &plan.down, r, r->out.height, r->in.height));
    if (trivet_is_cpu(ctx))
        return resample_on_cpu(ctx, &plan);
    return r->sampling == TRIVET_SAMPLE_AREA ? average_on_gpu(ctx, &plan)
                                             : resample_on_gpu(ctx, &plan);
}
