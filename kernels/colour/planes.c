/* Between an image and a plane for each of its channels. */
#include "kernels/colour/cpu.h"
#include "kernels/colour/planes_kernels.h"
#include "kernels/image/grids.h"

#include <trivet/colour.h>

enum {
    WHOLE,
    PLANES,
    MAX_PLANES = 4
};

typedef struct request {
    const trivet_image *planes;
    size_t count;
    bool splits;
} request;

static trivet_status check(const trivet_operand *operands, const void *details)
{
    const request *r = details;
    const size_t channels = trivet_image_of(&operands[WHOLE]).channels;
    TRIVET_TRY(trivet_check_image(&operands[WHOLE]));
    if (r->count != channels)
        return TRIVET_REFUSE(
            "count is %zu, but %s has %zu channels; there must be a plane for each", r->count,
            operands[WHOLE].name, channels);
    if (!r->planes)
        return TRIVET_REFUSE("planes is NULL, but must have %zu images", r->count);
    for (size_t i = PLANES; i < PLANES + channels; i++) {
        if (operands[i].rank > 0)
            TRIVET_TRY(trivet_check_same_size(&operands[i], &operands[WHOLE], 1));
        TRIVET_TRY(trivet_check_same_type(&operands[i], &operands[WHOLE]));
    }
    return TRIVET_OK;
}

#define PLANE(i) TRIVET_ROWS(s.at[PLANES + (i)].image)

static trivet_status work(trivet_context *ctx, const trivet_operand *operands, const void *details)
{
    const request *r = details;
    const trivet_image whole = trivet_image_of(&operands[WHOLE]);
    const trivet_colouring c = {whole.array.type, whole.channels};
    trivet_streams s = {.job = &c, .count = PLANES + r->count};
    for (size_t i = 0; i < s.count; i++)
        s.at[i] = (trivet_row_stream){trivet_image_of(&operands[i]),
                                      trivet_is_written(operands[i].passing)};
    if (trivet_is_cpu(ctx)) {
        s.step = r->splits ? TRIVET_CHANNEL_CODE(ctx)->split : TRIVET_CHANNEL_CODE(ctx)->merge;
        trivet_run_streams(ctx, &s);
        return TRIVET_OK;
    }
    const trivet_tiles tiles =
        trivet_tile_staging(ctx, whole.width, whole.height,
                            trivet_max(whole.channels, 2) * trivet_type_size(whole.array.type));
    return (r->splits ? launch_split_pixels : launch_merge_pixels)(
        ctx, tiles.grid, PLANE(0), PLANE(1), PLANE(2), PLANE(3), TRIVET_PICTURE(whole),
        (int)whole.channels, tiles.tiling);
}

/* Planes are not read unless the count is right. */
static trivet_status run(trivet_context *ctx, const char *name, trivet_operand whole, request r,
                         unsigned flags)
{
    static const char *const names[MAX_PLANES] = {"planes[0]", "planes[1]", "planes[2]",
                                                  "planes[3]"};
    const size_t count =
        r.planes && r.count <= MAX_PLANES && r.count == trivet_image_of(&whole).channels ? r.count
                                                                                         : 0;
    trivet_operand operands[PLANES + MAX_PLANES] = {whole};
    for (size_t i = 0; i < count; i++)
        operands[PLANES + i] =
            r.splits
                ? trivet_optional_output(names[i], r.planes[i], TRIVET_SAMPLE_TYPES)
                : trivet_image_operand(names[i], r.planes[i], TRIVET_PASS_IN, TRIVET_SAMPLE_TYPES);
    return trivet_run(ctx, &(trivet_job){name, operands, PLANES + count, flags, .details = &r,
                                         .check = check, .on_cpu = work, .on_gpu = work,
                                         .is_exact_anywhere = true});
}

trivet_status trivet_split_channels(trivet_context *ctx, const trivet_image *planes, size_t count,
                                    trivet_image in, unsigned flags)
{
    return run(ctx, __func__, trivet_image_operand("in", in, TRIVET_PASS_IN, TRIVET_SAMPLE_TYPES),
               (request){planes, count, true}, flags);
}

trivet_status trivet_merge_channels(trivet_context *ctx, trivet_image out,
                                    const trivet_image *planes, size_t count, unsigned flags)
{
    return run(ctx, __func__,
               trivet_image_operand("out", out, TRIVET_PASS_OUT, TRIVET_SAMPLE_TYPES),
               (request){planes, count, false}, flags);
}
