#include "kernels/colour/cpu.h"
#include "kernels/colour/yuv_kernels.h"
#include "kernels/image/grids.h"

#include <trivet/colour.h>

enum {
    RGB,
    Y,
    U,
    V
};

#define YUV_TYPES (TRIVET_ONLY(TRIVET_U8) | TRIVET_ONLY(TRIVET_U16))

typedef struct request {
    bool makes_rgb;
    bool is_nv12;
    trivet_yuv_standard standard;
    unsigned flags;
} request;

static trivet_status check_chroma(const trivet_operand *operand, const trivet_operand *rgb,
                                  size_t channels)
{
    const trivet_image own = trivet_image_of(operand);
    const trivet_image whole = trivet_image_of(rgb);
    const size_t width = (whole.width + 1) / 2;
    const size_t height = (whole.height + 1) / 2;
    if (own.width != width || own.height != height || own.channels != channels)
        return TRIVET_REFUSE(
            "%s is %zu x %zu x %zu, but the chroma of %zu x %zu pixels is %zu x %zu x %zu",
            operand->name, own.width, own.height, own.channels, whole.width, whole.height, width,
            height, channels);
    return trivet_check_same_type(operand, rgb);
}

static trivet_status check(const trivet_operand *operands, const void *details)
{
    const request *r = details;
    const size_t channels = trivet_image_of(&operands[RGB]).channels;
    if (channels < 3)
        return TRIVET_REFUSE("rgb must have 3 or 4 channels, but has %zu", channels);
    TRIVET_TRY(trivet_check_same_size(&operands[Y], &operands[RGB], 1));
    TRIVET_TRY(trivet_check_same_type(&operands[Y], &operands[RGB]));
    TRIVET_TRY(check_chroma(&operands[U], &operands[RGB], r->is_nv12 ? 2 : 1));
    if (!r->is_nv12)
        TRIVET_TRY(check_chroma(&operands[V], &operands[RGB], 1));
    if (r->standard < TRIVET_BT601_LIMITED || r->standard > TRIVET_BT709_FULL)
        return TRIVET_REFUSE(
            "standard is %d; use TRIVET_BT601_LIMITED, _BT601_FULL, _BT709_LIMITED or _BT709_FULL",
            (int)r->standard);
    return TRIVET_OK;
}

static yuv_weights weights_of(const request *r, trivet_type type)
{
    const bool is_709 = r->standard >= TRIVET_BT709_LIMITED;
    const bool is_full = r->standard == TRIVET_BT601_FULL || r->standard == TRIVET_BT709_FULL;
    const double red = is_709 ? 0.2126 : 0.299;
    const double blue = is_709 ? 0.0722 : 0.114;
    const double shares[] = {red, 1 - red - blue, blue};
    const double unit = type == TRIVET_U8 ? 1 : 256;
    const double highest = (double)trivet_max_integer(type);
    const double luma_range = is_full ? 1 : 219 * unit / highest;
    const double chroma_range = is_full ? 1 : 224 * unit / highest;
    /* From a stored chroma to blue or red less luma. */
    const double to_blue = 2 * (1 - blue) / chroma_range;
    const double to_red = 2 * (1 - red) / chroma_range;
    yuv_weights w = {.black = (float)(is_full ? 0 : 16 * unit), .grey = (float)(128 * unit)};
    for (size_t c = 0; c < 3; c++) {
        const size_t place = r->flags & TRIVET_BGR ? 2 - c : c;
        if (r->makes_rgb) {
            w.luma[place] = (float)(1 / luma_range);
            w.u[place] = (float)(to_blue * (c == 1 ? -blue / shares[1] : c == 2));
            w.v[place] = (float)(to_red * (c == 1 ? -red / shares[1] : c == 0));
        } else {
            w.luma[place] = (float)(shares[c] * luma_range);
            w.u[place] = (float)(((c == 2) - shares[c]) / to_blue / 4);
            w.v[place] = (float)(((c == 0) - shares[c]) / to_red / 4);
        }
    }
    return w;
}

static trivet_status work(trivet_context *ctx, const trivet_operand *operands, const void *details)
{
    const request *r = details;
    const trivet_image rgb = trivet_image_of(&operands[RGB]);
    const trivet_image y = trivet_image_of(&operands[Y]);
    const trivet_image u = trivet_image_of(&operands[U]);
    const trivet_image v = r->is_nv12 ? (trivet_image){0} : trivet_image_of(&operands[V]);
    const trivet_colouring c = {rgb.array.type, rgb.channels, .is_nv12 = r->is_nv12,
                                .yuv = weights_of(r, rgb.array.type)};
    if (trivet_is_cpu(ctx)) {
        const trivet_yuv_code *code = TRIVET_FOR_ISA(trivet_cpu_of(ctx), trivet_yuv_cpu);
        const bool back = !r->makes_rgb;
        trivet_run_streams(ctx, &(trivet_streams){back ? code->from_rgb : code->to_rgb,
                                                  &c,
                                                  TRIVET_MAX_STREAMS,
                                                  {{rgb, !back, true},
                                                   {rgb, !back, true, true},
                                                   {y, back, true},
                                                   {y, back, true, true},
                                                   {u, back},
                                                   {v, back}}});
        return TRIVET_OK;
    }
    const trivet_tiles tiles =
        trivet_tile_staging(ctx, u.width, u.height, 2 * trivet_pixel_size(&rgb));
    return (r->makes_rgb ? launch_make_rgb : launch_make_yuv)(
        ctx, tiles.grid, TRIVET_PICTURE(rgb), (int)rgb.channels, TRIVET_ROWS(y), TRIVET_ROWS(u),
        TRIVET_ROWS(v), (int)y.width, (int)y.height, tiles.tiling, c.yuv);
}

static trivet_status run(trivet_context *ctx, const char *name, const trivet_image *images,
                         request r)
{
    const trivet_passing planes = r.makes_rgb ? TRIVET_PASS_IN : TRIVET_PASS_OUT;
    const trivet_operand operands[] = {
        trivet_image_operand("rgb", images[RGB], r.makes_rgb ? TRIVET_PASS_OUT : TRIVET_PASS_IN,
                             YUV_TYPES),
        trivet_image_operand("y", images[Y], planes, YUV_TYPES),
        trivet_image_operand(r.is_nv12 ? "uv" : "u", images[U], planes, YUV_TYPES),
        trivet_image_operand("v", images[V], planes, YUV_TYPES)};
    return trivet_run(ctx, &(trivet_job){name, operands, r.is_nv12 ? 3 : 4, r.flags, TRIVET_BGR, &r,
                                         check, work, work});
}

trivet_status trivet_nv12_to_rgb(trivet_context *ctx, trivet_image rgb, trivet_image y,
                                 trivet_image uv, trivet_yuv_standard standard, unsigned flags)
{
    return run(ctx, __func__, (trivet_image[4]){rgb, y, uv},
               (request){true, true, standard, flags});
}

trivet_status trivet_i420_to_rgb(trivet_context *ctx, trivet_image rgb, trivet_image y,
                                 trivet_image u, trivet_image v, trivet_yuv_standard standard,
                                 unsigned flags)
{
    return run(ctx, __func__, (trivet_image[]){rgb, y, u, v},
               (request){true, false, standard, flags});
}

trivet_status trivet_rgb_to_nv12(trivet_context *ctx, trivet_image y, trivet_image uv,
                                 trivet_image rgb, trivet_yuv_standard standard, unsigned flags)
{
    return run(ctx, __func__, (trivet_image[4]){rgb, y, uv},
               (request){false, true, standard, flags});
}

trivet_status trivet_rgb_to_i420(trivet_context *ctx, trivet_image y, trivet_image u,
                                 trivet_image v, trivet_image rgb, trivet_yuv_standard standard,
                                 unsigned flags)
{
    return run(ctx, __func__, (trivet_image[]){rgb, y, u, v},
               (request){false, false, standard, flags});
}
