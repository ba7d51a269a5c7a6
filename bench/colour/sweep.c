#include "bench/colour/mixes.h"
#include "bench/image/draw.h"

static trivet_status mix(trivet_context *ctx, const sweep_call *c, const trivet_array *a)
{
    static const double grey[3] = {0.299, 0.587, 0.114};
    const size_t rows = c->layouts[0].shape[2];
    const size_t length = c->layouts[1].shape[2] + 1;
    double matrix[20] = {0};
    for (size_t i = 0; i < 3 * (rows < 3 ? rows : 3); i++)
        matrix[i / 3 * length + i % 3] = c->op == TO_GREY ? grey[i % 3]
                                         : c->op == SEPIA ? sepia_weights[i]
                                                          : i / 3 + i % 3 == 2;
    if (rows == 4)
        matrix[3 * length + 3] = length == 5 || a[0].type == TRIVET_F32 ? 1 : 65535;
    return trivet_mix_channels(ctx, IMAGES, matrix, rows * length, 0);
}

/* The image is first, and then its planes. */
static trivet_status split_or_merge(trivet_context *ctx, const sweep_call *c, const trivet_array *a)
{
    trivet_image planes[4];
    for (size_t i = 1; i < c->operand_count; i++)
        planes[i - 1] = image_of(c, a, i);
    if (c->operands[0].role == SWEEP_IN)
        return trivet_split_channels(ctx, planes, c->operand_count - 1, image_of(c, a, 0), 0);
    return trivet_merge_channels(ctx, image_of(c, a, 0), planes, c->operand_count - 1, 0);
}

static trivet_status alpha(trivet_context *ctx, const sweep_call *c, const trivet_array *a)
{
    return (c->op ? trivet_unpremultiply : trivet_premultiply)(ctx, IMAGES, 0);
}

static trivet_status threshold(trivet_context *ctx, const sweep_call *c, const trivet_array *a)
{
    return trivet_threshold(ctx, IMAGES, (trivet_thresholding)c->op, c->lower, c->upper, 0);
}

/* RGB is first, and then the planes. */
static trivet_status yuv(trivet_context *ctx, const sweep_call *c, const trivet_array *a)
{
    const trivet_yuv_standard standard = TRIVET_BT601_LIMITED;
    const trivet_image rgb = image_of(c, a, 0);
    const trivet_image y = image_of(c, a, 1);
    const trivet_image u = image_of(c, a, 2);
    if (c->operands[0].role == SWEEP_OUT)
        return u.channels == 2 ? trivet_nv12_to_rgb(ctx, rgb, y, u, standard, 0)
                               : trivet_i420_to_rgb(ctx, rgb, y, u, image_of(c, a, 3), standard, 0);
    return u.channels == 2 ? trivet_rgb_to_nv12(ctx, y, u, rgb, standard, 0)
                           : trivet_rgb_to_i420(ctx, y, u, image_of(c, a, 3), rgb, standard, 0);
}

static drawn_image draw_rgb(sweep_draw *d)
{
    const drawn_image image = draw_image(d, ANY_PIXELS);
    return with_channels(image, draw_chance(d, 65) ? 3 : 4);
}

static void draw_mix(sweep_draw *d)
{
    static const char *const names[] = {"to grey", "reordered", "sepia"};
    const drawn_image in = draw_rgb(d);
    const int op = (int)draw_below(d, 3);
    const size_t channels = op == TO_GREY ? 1 : op == SEPIA ? 3 : 3 + draw_below(d, 2);
    name_image_call(d, "mix_channels", mix, in);
    label(d, ", %s, %zu channels", names[op], channels);
    d->call.op = op;
    add_image(d, SWEEP_OUT, with_channels(in, channels));
    add_image(d, SWEEP_IN, in);
    allow_levels(d, in.type, 1);
}

static void draw_planes(sweep_draw *d)
{
    const drawn_image drawn = draw_image(d, ANY_PIXELS);
    const drawn_image whole = with_channels(drawn, drawn.channels > 1 ? drawn.channels : 3);
    const bool splits = draw_chance(d, 50);
    name_image_call(d, splits ? "split_channels" : "merge_channels", split_or_merge, whole);
    add_image(d, splits ? SWEEP_IN : SWEEP_OUT, whole);
    for (size_t i = 0; i < whole.channels; i++)
        add_image(d, splits ? SWEEP_OUT : SWEEP_IN, with_channels(whole, 1));
}

static void draw_alpha(sweep_draw *d)
{
    const drawn_image image = with_channels(draw_image(d, ANY_PIXELS), 4);
    const bool divides = draw_chance(d, 50);
    name_image_call(d, divides ? "unpremultiply" : "premultiply", alpha, image);
    d->call.op = divides;
    add_images(d, image);
    /* NPP turns an alpha of 255 into 0. */
    d->call.operands[1].pattern.range--;
    allow_levels(d, image.type, 1);
}

static void draw_threshold(sweep_draw *d)
{
    const drawn_image image = draw_image(d, ANY_PIXELS);
    name_image_call(d, "threshold", threshold, image);
    d->call.op = TRIVET_THRESHOLD_BINARY + (int)draw_below(d, 5);
    d->call.lower = image.type == TRIVET_U16 ? 30000 : 127;
    d->call.upper = 255;
    add_images(d, image);
}

/* OpenCV takes only even sizes. It clips luma below black, and takes a block's chroma from one
 * pixel. */
static void draw_yuv(sweep_draw *d)
{
    static const char *const names[] = {"i420_to_rgb", "nv12_to_rgb", "rgb_to_i420", "rgb_to_nv12"};
    const size_t way = draw_below(d, 4);
    const drawn_image drawn = draw_rgb(d);
    const drawn_image rgb = {draw_chance(d, 90) ? TRIVET_U8 : TRIVET_U16, drawn.width / 2 * 2,
                             drawn.height / 2 * 2, drawn.channels, drawn.is_cropped};
    const sweep_role planes = way < 2 ? SWEEP_IN : SWEEP_OUT;
    name_image_call(d, names[way], yuv, rgb);
    add_image(d, way < 2 ? SWEEP_OUT : SWEEP_IN, rgb);
    add_image(d, planes, (drawn_image){rgb.type, rgb.width, rgb.height, 1});
    for (size_t i = way % 2; i < 2; i++)
        add_image(d, planes, (drawn_image){rgb.type, rgb.width / 2, rgb.height / 2, 1 + way % 2});
    d->call.agreement = SWEEP_SAME_MEAN;
}

void sweep_draw_colour(sweep_draw *d)
{
    static sweep_drawer *const drawers[] = {draw_mix,       draw_mix, draw_planes, draw_alpha,
                                            draw_threshold, draw_yuv, draw_yuv};
    DRAW_ONE_OF(d, drawers);
}
