/* Quarter turns and flips. */
#include "kernels/image/grids.h"
#include "kernels/warp/tuning.h"
#include "kernels/warp/turn_kernels.h"
#include "kernels/warp/turning.h"

#include <trivet/warp.h>

enum {
    OUT,
    IN
};
enum {
    TILE_SIDE = 128,
    FLIPPED_ROWS = 8
};

typedef struct request {
    trivet_turning turning;
    const trivet_flip_direction *direction; /* of a flip */
    int quarter_turns;
} request;

static trivet_status check(const trivet_operand *operands, const void *details)
{
    const request *r = details;
    const trivet_image out = trivet_image_of(&operands[OUT]);
    const trivet_image in = trivet_image_of(&operands[IN]);
    if (r->direction && *r->direction != TRIVET_FLIP_LEFT_RIGHT &&
        *r->direction != TRIVET_FLIP_TOP_BOTTOM)
        return TRIVET_REFUSE("direction is %d; use TRIVET_FLIP_LEFT_RIGHT or _TOP_BOTTOM, or for "
                             "both, two quarter turns",
                             (int)*r->direction);
    if (r->quarter_turns < -4 || r->quarter_turns > 4)
        return TRIVET_REFUSE("quarter_turns is %d, but must be from -4 to 4; 90 degrees is 1",
                             r->quarter_turns);
    TRIVET_TRY(trivet_check_same_pixels(&operands[OUT], &operands[IN]));
    if (!r->turning.swaps_axes)
        return trivet_check_same_shape(&operands[OUT], &operands[IN]);
    if (out.width != in.height || out.height != in.width)
        return TRIVET_REFUSE("out is %zu x %zu, but an odd number of quarter turns makes in's %zu "
                             "x %zu into %zu x %zu",
                             out.width, out.height, in.width, in.height, in.height, in.width);
    return TRIVET_OK;
}

static trivet_status on_cpu(trivet_context *ctx, const trivet_operand *operands,
                            const void *details)
{
    trivet_turning t = ((const request *)details)->turning;
    t.out = trivet_image_of(&operands[OUT]);
    t.in = trivet_image_of(&operands[IN]);
    return trivet_make_regions(
        ctx, (trivet_regions){t.out.width, t.out.height, t.out.width,
                              t.swaps_axes ? TILE_SIDE : FLIPPED_ROWS,
                              2 * t.in.height * t.in.width * trivet_pixel_size(&t.in), 0,
                              TRIVET_FOR_ISA(trivet_cpu_of(ctx), trivet_turn_cpu)->turn, &t});
}

static trivet_status on_gpu(trivet_context *ctx, const trivet_operand *operands,
                            const void *details)
{
    const trivet_turning *t = &((const request *)details)->turning;
    const trivet_image out = trivet_image_of(&operands[OUT]);
    const trivet_image in = trivet_image_of(&operands[IN]);
    const size_t size = trivet_pixel_size(&in);
    const size_t bits = sizeof(float) | size | out.row_bytes | in.row_bytes |
                        trivet_start_of(&out.array) | trivet_start_of(&in.array);
    const size_t word = trivet_common_alignment(bits);
    const trivet_tiles tiles =
        t->swaps_axes ? trivet_tile(out.width, out.height, TURN_SIDE, TURN_SIDE, TURN_GROUP)
                      : trivet_tile_staging(ctx, out.width, out.height, size);
    return (t->swaps_axes ? launch_turn_pixels : launch_flip_pixels)(
        ctx, tiles.grid, TRIVET_ROWS(out), TRIVET_ROWS(in),
        word == 1   ? TRIVET_U8
        : word == 2 ? TRIVET_U16
                    : TRIVET_F32,
        (int)(size / word), tiles.tiling, t->reverses_rows, t->reverses_columns);
}

static trivet_status run(trivet_context *ctx, const char *name, trivet_image out, trivet_image in,
                         request r, unsigned flags)
{
    const trivet_operand operands[] = {
        trivet_image_operand("out", out, TRIVET_PASS_OUT, TRIVET_SAMPLE_TYPES),
        trivet_image_operand("in", in, TRIVET_PASS_IN, TRIVET_SAMPLE_TYPES)};
    return trivet_run(ctx, &(trivet_job){name, operands, TRIVET_COUNT_OF(operands), flags,
                                         .details = &r, .check = check, .on_cpu = on_cpu,
                                         .on_gpu = on_gpu, .is_exact_anywhere = true});
}

trivet_status trivet_rotate_image(trivet_context *ctx, trivet_image out, trivet_image in,
                                  int quarter_turns, unsigned flags)
{
    const unsigned turns = (unsigned)quarter_turns % 4;
    const trivet_turning t = {.reverses_rows = turns == 1 || turns == 2,
                              .reverses_columns = turns >= 2,
                              .swaps_axes = turns % 2 == 1};
    return run(ctx, __func__, out, in, (request){t, NULL, quarter_turns}, flags);
}

trivet_status trivet_flip_image(trivet_context *ctx, trivet_image out, trivet_image in,
                                trivet_flip_direction direction, unsigned flags)
{
    const trivet_turning t = {.reverses_rows = direction == TRIVET_FLIP_TOP_BOTTOM,
                              .reverses_columns = direction == TRIVET_FLIP_LEFT_RIGHT};
    return run(ctx, __func__, out, in, (request){t, &direction}, flags);
}
