/* Chooses a GPU's kernels, and launches them. */
#include "kernels/image/grids.h"
#include "kernels/morphology/least_kernels.h"
#include "kernels/morphology/median_kernels.h"
#include "kernels/morphology/small_kernels.h"
#include "kernels/morphology/tuning.h"
#include "kernels/morphology/window.h"

#define IMAGES(out, in) TRIVET_ROWS(out), TRIVET_PICTURE(in)
#define PICKING(p)                                                                                 \
    IMAGES((p)->out, (p)->in), (int)(p)->in.width, (int)(p)->in.height, (int)(p)->in.channels,     \
        (int)(p)->border, (p)->fill, (p)->order, (int)(p)->across

static trivet_status least_down(trivet_context *ctx, const trivet_picking *p, trivet_image out,
                                trivet_image in, size_t taps)
{
    const size_t length = in.width * in.channels;
    const size_t groups =
        trivet_divide_up(length, SLIDING_GROUP) * trivet_divide_up(in.height, taps);
    return launch_least_down_columns(ctx, TRIVET_U32, (trivet_grid){groups, SLIDING_GROUP},
                                     IMAGES(out, in), (int)length, (int)in.height, (int)p->border,
                                     p->fill, p->order, (int)taps);
}

/* The pass along the rows goes down the columns of a transpose, so that neighbours read together.
 */
trivet_status trivet_least_on_gpu(trivet_context *ctx, const trivet_picking *p)
{
    const trivet_image in = p->in;
    const trivet_tiles tiles = trivet_tile_filter(ctx, &in);
    const size_t rows = (size_t)tiles.tiling.rows;
    const size_t pitch = trivet_tile_pitch(p->across, in.channels);
    if ((p->across + p->down <= MAX_DIRECT_TAPS || rows < LEAST_ROWS) &&
        pitch <= FILTER_GROUP_FOR(false) &&
        pitch * (trivet_max(rows, LEAST_ROWS) + p->down - 1) <= MAX_LEAST_QUADS)
        return (trivet_max(p->across, p->down) <= MAX_TINY_SIDE ? launch_least_of_tiny
                                                                : launch_least_of_small)(
            ctx, TRIVET_U32, tiles.grid, PICKING(p), tiles.tiling, (int)p->down, (int)pitch);
    if (p->across == 1)
        return least_down(ctx, p, p->out, in, p->down);
    trivet_image turned;
    trivet_image along;
    TRIVET_TRY(trivet_scratch_image(ctx, &turned, in.array.type, in.height, in.width, in.channels));
    TRIVET_TRY(trivet_scratch_image(ctx, &along, in.array.type, in.height, in.width, in.channels));
    const trivet_image upright = trivet_as_image(turned.array, in.width, in.height, in.channels,
                                                 in.width * trivet_pixel_size(&in));
    TRIVET_TRY(trivet_transpose_image(ctx, turned, in));
    TRIVET_TRY(least_down(ctx, p, along, turned, p->across));
    TRIVET_TRY(trivet_transpose_image(ctx, p->down > 1 ? upright : p->out, along));
    return p->down > 1 ? least_down(ctx, p, p->out, upright, p->down) : TRIVET_OK;
}

trivet_status trivet_median_on_gpu(trivet_context *ctx, const trivet_picking *p)
{
    const trivet_tiles tiles = p->across <= MAX_NETWORK_SIDE ? trivet_tile_filter(ctx, &p->in)
                                                             : trivet_tile_samples(&p->in);
    if (p->across <= MAX_NETWORK_SIDE)
        return launch_median_by_network(ctx, TRIVET_U32, tiles.grid, PICKING(p), tiles.tiling,
                                        (int)p->down,
                                        (int)trivet_tile_pitch(p->across, p->in.channels));
    if (p->in.array.type != TRIVET_U8)
        return launch_median_by_bits(ctx, TRIVET_U32, tiles.grid, PICKING(p), tiles.tiling);
    const size_t rows = trivet_max(p->across, MIN_COUNTED_ROWS);
    const size_t groups = trivet_divide_up(p->in.width * p->in.channels, COUNTING_GROUP) *
                          trivet_divide_up(p->in.height, rows);
    return launch_median_by_counts(ctx, TRIVET_U32, (trivet_grid){groups, COUNTING_GROUP},
                                   PICKING(p), (int)rows);
}
