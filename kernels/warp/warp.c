#include "kernels/image/grids.h"
#include "kernels/warp/tuning.h"
#include "kernels/warp/warp_kernels.h"
#include "kernels/warp/warping.h"

#include <trivet/warp.h>

enum {
    OUT,
    IN,
    COORDINATES
};
enum {
    /* A turned row reads many of in's, which must stay in the cache for the next. */
    REGION_WIDTH = 256,
    MIN_REGION_ROWS = 32
};

typedef struct request {
    bool is_remap;
    const double *matrix;
    trivet_sampling sampling;
    trivet_border border;
    double fill;
} request;

static int taps_of(trivet_sampling sampling)
{
    static const int taps[] = {[TRIVET_SAMPLE_NEAREST] = 1,
                               [TRIVET_SAMPLE_BILINEAR] = 2,
                               [TRIVET_SAMPLE_CUBIC] = 4,
                               [TRIVET_SAMPLE_LANCZOS] = 6};
    return (size_t)sampling < TRIVET_COUNT_OF(taps) ? taps[sampling] : 0;
}

static trivet_status check(const trivet_operand *operands, const void *details)
{
    const request *r = details;
    TRIVET_TRY(trivet_check_source(&operands[OUT], &operands[IN]));
    if (r->is_remap)
        TRIVET_TRY(trivet_check_same_size(&operands[COORDINATES], &operands[OUT], 2));
    else if (!r->matrix)
        return TRIVET_REFUSE("matrix is NULL, but must have 9 numbers");
    if (taps_of(r->sampling) == 0)
        return TRIVET_REFUSE(
            "sampling is %d%s; use TRIVET_SAMPLE_NEAREST, _BILINEAR, _CUBIC or _LANCZOS",
            (int)r->sampling,
            r->sampling == TRIVET_SAMPLE_AREA ? ", TRIVET_SAMPLE_AREA, which only trivet_resize has"
                                              : "");
    return trivet_check_border(r->border);
}

/* Any multiple of a matrix is the same warp, so it is divided by the largest number of its last
 * row. */
static plane_transform transform_of(const double *matrix)
{
    double divisor = matrix[8];
    for (size_t i = 6; i < 8; i++)
        divisor = fabs(matrix[i]) > fabs(divisor) ? matrix[i] : divisor;
    plane_transform t;
    for (size_t i = 0; i < TRIVET_COUNT_OF(t.rows); i++)
        t.rows[i] = (float)(matrix[i] / divisor);
    t.is_affine = t.rows[6] == 0 && t.rows[7] == 0 && t.rows[8] == 1;
    return t;
}

static trivet_status work(trivet_context *ctx, const trivet_operand *operands, const void *details)
{
    const request *r = details;
    const trivet_type type = operands[IN].array.type;
    trivet_warping w = {trivet_image_of(&operands[OUT]), trivet_image_of(&operands[IN]),
                        .taps = taps_of(r->sampling), .border = r->border,
                        .fill = trivet_pixel_of(type, r->fill)};
    if (r->is_remap)
        w.coordinates = trivet_image_of(&operands[COORDINATES]);
    else
        w.transform = transform_of(r->matrix);
    if (trivet_is_cpu(ctx))
        return trivet_make_regions(
            ctx, (trivet_regions){w.out.width, w.out.height, REGION_WIDTH, MIN_REGION_ROWS,
                                  8 * (size_t)w.taps * w.out.array.count, 0,
                                  TRIVET_FOR_ISA(trivet_cpu_of(ctx), trivet_warp_cpu)->warp, &w});
    const size_t squares =
        trivet_rows_to_fill(ctx, w.out.width, trivet_divide_up(w.out.height, WARP_TILE_SIDE),
                            WARP_TILE_SIDE, MAX_WARP_SQUARES);
    const trivet_tiles tiles = trivet_tile(w.out.width, w.out.height, WARP_TILE_SIDE,
                                           squares * WARP_TILE_SIDE, WARP_GROUP);
    return (w.taps == 1   ? launch_warp_nearest
            : w.taps == 2 ? launch_warp_bilinear
            : w.taps == 4 ? launch_warp_cubic
                          : launch_warp_lanczos)(
        ctx, tiles.grid, TRIVET_ROWS(w.out), tiles.tiling, TRIVET_PICTURE(w.in), (int)w.in.width,
        (int)w.in.height, (int)w.in.channels, TRIVET_ROWS(w.coordinates), w.transform,
        (int)w.border, trivet_as_sample(type, r->fill));
}

static double effort(const trivet_operand *operands, const void *details)
{
    const double taps = taps_of(((const request *)details)->sampling);
    return (0.5 + 0.125 * taps * taps) * (double)trivet_element_count(&operands[OUT]);
}

static trivet_status run(trivet_context *ctx, const char *name, const trivet_image *images,
                         request r, unsigned flags)
{
    const trivet_operand operands[] = {
        trivet_image_operand("out", images[OUT], TRIVET_PASS_OUT, TRIVET_SAMPLE_TYPES),
        trivet_image_operand("in", images[IN], TRIVET_PASS_IN, TRIVET_SAMPLE_TYPES),
        trivet_image_operand("coordinates", images[COORDINATES], TRIVET_PASS_IN,
                             TRIVET_ONLY(TRIVET_F32))};
    return trivet_run(ctx, &(trivet_job){name, operands, r.is_remap ? 3 : 2, flags, .details = &r,
                                         .check = check, .on_cpu = work, .on_gpu = work,
                                         .effort = effort});
}

trivet_status trivet_warp(trivet_context *ctx, trivet_image out, trivet_image in,
                          const double matrix[9], trivet_sampling sampling, trivet_border border,
                          double fill, unsigned flags)
{
    return run(ctx, __func__, (trivet_image[3]){out, in},
               (request){false, matrix, sampling, border, fill}, flags);
}

trivet_status trivet_remap(trivet_context *ctx, trivet_image out, trivet_image in,
                           trivet_image coordinates, trivet_sampling sampling, trivet_border border,
                           double fill, unsigned flags)
{
    return run(ctx, __func__, (trivet_image[]){out, in, coordinates},
               (request){true, NULL, sampling, border, fill}, flags);
}
