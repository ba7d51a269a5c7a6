/* The calls that make each pixel of out from the same pixel of in. */
#include "kernels/colour/channels_kernels.h"
#include "kernels/colour/cpu.h"
#include "kernels/image/grids.h"

#include <trivet/colour.h>

enum {
    OUT,
    IN
};

static trivet_status run(trivet_context *ctx, trivet_job job, trivet_image out, trivet_image in)
{
    const trivet_operand operands[] = {
        trivet_image_operand("out", out, TRIVET_PASS_OUT, TRIVET_SAMPLE_TYPES),
        trivet_replaceable(trivet_image_operand("in", in, TRIVET_PASS_IN, TRIVET_SAMPLE_TYPES))};
    job.operands = operands;
    job.operand_count = TRIVET_COUNT_OF(operands);
    job.on_gpu = job.on_cpu;
    return trivet_run(ctx, &job);
}

static trivet_tiles stage_pixels(const trivet_context *ctx, const trivet_image *out,
                                 const trivet_image *in)
{
    return trivet_tile_staging(ctx, in->width, in->height,
                               trivet_max(trivet_pixel_size(out), trivet_pixel_size(in)));
}

typedef struct mix_request {
    const double *matrix;
    size_t count;
} mix_request;

static trivet_status check_mix(const trivet_operand *operands, const void *details)
{
    const mix_request *r = details;
    const size_t rows = trivet_image_of(&operands[OUT]).channels;
    const size_t columns = trivet_image_of(&operands[IN]).channels;
    TRIVET_TRY(trivet_check_same_size(&operands[OUT], &operands[IN], rows));
    if (r->count != rows * columns && r->count != rows * (columns + 1))
        return TRIVET_REFUSE("count is %zu, but to make %zu channels from %zu the matrix has %zu "
                             "numbers, or %zu with offsets",
                             r->count, rows, columns, rows * columns, rows * (columns + 1));
    return r->matrix ? TRIVET_OK
                     : TRIVET_REFUSE("matrix is NULL, but must have %zu numbers", r->count);
}

/* A sum that starts from -0 keeps the sign of its only term. */
static channel_mix mix_of(const mix_request *r, size_t rows, size_t columns)
{
    channel_mix mix = {{0}};
    for (size_t row = 0; row < rows; row++) {
        const double *given = r->matrix + row * (r->count / rows);
        bool has_terms = false;
        for (size_t i = 0; i < columns; i++) {
            mix.weights[4 * row + i] = (float)given[i];
            has_terms |= (float)given[i] != 0;
        }
        const float offset = r->count > rows * columns ? (float)given[columns] : 0;
        mix.starts[row] = offset == 0 && has_terms ? -0.0F : offset;
    }
    return mix;
}

static trivet_status mix(trivet_context *ctx, const trivet_operand *operands, const void *details)
{
    const trivet_image out = trivet_image_of(&operands[OUT]);
    const trivet_image in = trivet_image_of(&operands[IN]);
    trivet_colouring c = {in.array.type, in.channels, out.array.type, out.channels,
                          .mix = mix_of(details, out.channels, in.channels)};
    if (trivet_is_cpu(ctx))
        return trivet_stream_pixels(ctx, TRIVET_CHANNEL_CODE(ctx)->plan_mix(&c), &c, out, in);
    for (size_t i = 0; i < TRIVET_COUNT_OF(c.mix.weights); i++)
        c.mix.weights[i] = c.mix.weights[i] == 0 ? -0.0F : c.mix.weights[i];
    if (out.array.type == TRIVET_U8 && in.array.type == TRIVET_U8) {
        const trivet_tiles parts = stage_pixels(ctx, &out, &in);
        return launch_mix_bytes(ctx, parts.grid, TRIVET_ROWS(out), (int)out.channels,
                                TRIVET_ROWS(in), (int)in.channels, parts.tiling, c.mix);
    }
    const trivet_tiles tiles =
        trivet_tile(in.width, in.height, MIXING_GROUP, MIXED_ROWS, MIXING_GROUP);
    return launch_mix_pixels(ctx, tiles.grid, TRIVET_PICTURE(out), (int)out.channels,
                             TRIVET_PICTURE(in), (int)in.channels, tiles.tiling, c.mix);
}

trivet_status trivet_mix_channels(trivet_context *ctx, trivet_image out, trivet_image in,
                                  const double *matrix, size_t count, unsigned flags)
{
    return run(ctx,
               (trivet_job){__func__, .flags = flags, .details = &(mix_request){matrix, count},
                            .check = check_mix, .on_cpu = mix},
               out, in);
}

static trivet_status check_alpha(const trivet_operand *operands, const void *details)
{
    (void)details;
    const size_t channels = trivet_image_of(&operands[IN]).channels;
    TRIVET_TRY(trivet_check_alike(&operands[OUT], &operands[IN]));
    return channels % 2 == 0
               ? TRIVET_OK
               : TRIVET_REFUSE(
                     "in must have 2 or 4 channels, of which the last is alpha, but has %zu",
                     channels);
}

static trivet_status apply_alpha(trivet_context *ctx, const trivet_operand *operands,
                                 const void *details)
{
    const bool divides = *(const bool *)details;
    const trivet_image out = trivet_image_of(&operands[OUT]);
    const trivet_image in = trivet_image_of(&operands[IN]);
    if (trivet_is_cpu(ctx))
        return trivet_stream_pixels(ctx,
                                    divides ? TRIVET_CHANNEL_CODE(ctx)->unpremultiply
                                            : TRIVET_CHANNEL_CODE(ctx)->premultiply,
                                    &(trivet_colouring){in.array.type, in.channels}, out, in);
    const trivet_tiles tiles = stage_pixels(ctx, &out, &in);
    return launch_apply_alpha(ctx, tiles.grid, TRIVET_ROWS(out), TRIVET_PICTURE(in),
                              (int)in.channels, tiles.tiling, divides);
}

trivet_status trivet_premultiply(trivet_context *ctx, trivet_image out, trivet_image in,
                                 unsigned flags)
{
    return run(ctx,
               (trivet_job){__func__, .flags = flags, .details = &(bool){false},
                            .check = check_alpha, .on_cpu = apply_alpha},
               out, in);
}

trivet_status trivet_unpremultiply(trivet_context *ctx, trivet_image out, trivet_image in,
                                   unsigned flags)
{
    return run(ctx,
               (trivet_job){__func__, .flags = flags, .details = &(bool){true},
                            .check = check_alpha, .on_cpu = apply_alpha},
               out, in);
}

typedef struct threshold_request {
    trivet_thresholding kind;
    double level;
    double value;
} threshold_request;

static trivet_status check_threshold(const trivet_operand *operands, const void *details)
{
    const threshold_request *r = details;
    TRIVET_TRY(trivet_check_alike(&operands[OUT], &operands[IN]));
    if (r->kind < TRIVET_THRESHOLD_BINARY || r->kind > TRIVET_THRESHOLD_TO_ZERO_INVERTED)
        return TRIVET_REFUSE("kind is %d; use TRIVET_THRESHOLD_BINARY, _BINARY_INVERTED, "
                             "_TRUNCATE, _TO_ZERO or _TO_ZERO_INVERTED",
                             (int)r->kind);
    return isnan(r->level) ? TRIVET_REFUSE("level is not a number") : TRIVET_OK;
}

static threshold_rule rule_of(const threshold_request *r, trivet_type type)
{
    const bool is_inverted =
        r->kind == TRIVET_THRESHOLD_BINARY_INVERTED || r->kind == TRIVET_THRESHOLD_TO_ZERO_INVERTED;
    threshold_rule rule = {trivet_as_sample(type, r->level)};
    if (type != TRIVET_F32 && r->level >= 0 && rule.level > r->level)
        rule.level--;
    if (r->kind == TRIVET_THRESHOLD_TRUNCATE) {
        rule.kept[0] = UINT32_MAX;
        rule.given[1] = trivet_sample_bits(type, rule.level);
    } else if (r->kind <= TRIVET_THRESHOLD_BINARY_INVERTED) {
        rule.given[!is_inverted] = trivet_sample_bits(type, r->value);
    } else {
        rule.kept[!is_inverted] = UINT32_MAX;
    }
    if (type != TRIVET_F32 && r->level < 0) {
        rule.kept[0] = rule.kept[1];
        rule.given[0] = rule.given[1];
    }
    return rule;
}

static trivet_status threshold(trivet_context *ctx, const trivet_operand *operands,
                               const void *details)
{
    const trivet_image out = trivet_image_of(&operands[OUT]);
    const trivet_image in = trivet_image_of(&operands[IN]);
    const trivet_colouring c = {in.array.type, in.channels,
                                .rule = rule_of(details, in.array.type)};
    if (trivet_is_cpu(ctx))
        return trivet_stream_pixels(ctx, TRIVET_CHANNEL_CODE(ctx)->threshold, &c, out, in);
    const trivet_tiles tiles = trivet_tile_staging(ctx, in.width * in.channels, in.height,
                                                   trivet_type_size(in.array.type));
    return launch_threshold_samples(ctx, tiles.grid, TRIVET_ROWS(out), TRIVET_PICTURE(in),
                                    tiles.tiling, c.rule);
}

trivet_status trivet_threshold(trivet_context *ctx, trivet_image out, trivet_image in,
                               trivet_thresholding kind, double level, double value, unsigned flags)
{
    return run(ctx,
               (trivet_job){__func__, .flags = flags,
                            .details = &(threshold_request){kind, level, value},
                            .check = check_threshold, .on_cpu = threshold},
               out, in);
}
