#include "kernels/image/filter.h"
#include "kernels/image/grids.h"
#include "kernels/image/separable_kernels.h"
#include "kernels/image/square_kernels.h"
#include "kernels/image/window_kernels.h"

/* The arguments that every filter kernel starts with. */
#define IMAGES_OF(f)                                                                               \
    tiles.grid, TRIVET_PICTURE((f)->out), TRIVET_PICTURE((f)->in), (int)(f)->in.width,             \
        (int)(f)->in.height, (int)(f)->in.channels, (int)(f)->border, (f)->fill, tiles.tiling

static bool is_unrolled(const trivet_filtering *f, size_t max_taps)
{
    const size_t taps = f->taps_across;
    return taps == f->taps_down && taps % 2 == 1 && taps >= 3 && taps <= max_taps;
}

static trivet_status filter_in_parts(trivet_context *ctx, const trivet_filtering *f,
                                     trivet_array earlier, size_t earlier_taps)
{
    const trivet_tiles tiles = trivet_tile_filter(ctx, &f->in);
    const size_t height = (size_t)tiles.tiling.rows;
    const size_t spare_width = WINDOW_LOCAL_SAMPLES / TILE_HEIGHT - MIN_LOADED_WIDTH;
    const size_t across = trivet_min(f->taps_across, spare_width / f->in.channels + 1);
    const size_t pitch = trivet_tile_pitch(across, f->in.channels);
    const size_t down = across < f->taps_across ? 1 : WINDOW_LOCAL_SAMPLES / 4 / pitch - height + 1;
    return launch_filter_any(ctx, IMAGES_OF(f), f->weights, (int64_t)f->stride, (int)f->taps_across,
                             (int)f->taps_down, (int)across, (int)down, (int)pitch, earlier,
                             (int)earlier_taps, f->scale);
}

static trivet_status filter_in_two_passes(trivet_context *ctx, const trivet_filtering *f)
{
    trivet_image between = f->in;
    const size_t stride = trivet_round_up(between.width * between.channels, 4);
    between.row_bytes = stride * sizeof(float);
    TRIVET_TRY(trivet_scratch(ctx, &between.array, TRIVET_F32, stride * between.height));
    const trivet_filtering across = {between,        f->in, f->border,  f->fill,
                                     f->taps_across, 1,     f->weights, .scale = 1};
    const trivet_filtering down = {f->out,       between, f->border, f->fill,          1,
                                   f->taps_down, f->down, 1,         .scale = f->scale};
    TRIVET_TRY(filter_in_parts(ctx, &across, f->weights, 0));
    return filter_in_parts(ctx, &down, f->weights, f->taps_across);
}

trivet_status trivet_filter_on_gpu(trivet_context *ctx, const trivet_filtering *f)
{
    const int taps = (int)f->taps_across;
    const trivet_tiles tiles = trivet_tile_filter(ctx, &f->in);
    if (f->is_separable && is_unrolled(f, MAX_UNROLLED_SEPARABLE_TAPS))
        return launch_filter_separable(ctx, IMAGES_OF(f), f->weights, f->down, taps, f->scale);
    if (f->is_separable)
        return filter_in_two_passes(ctx, f);
    if (is_unrolled(f, MAX_UNROLLED_TAPS))
        return launch_filter_square(ctx, IMAGES_OF(f), f->weights, (int64_t)f->stride, taps);
    return filter_in_parts(ctx, f, f->weights, 0);
}
