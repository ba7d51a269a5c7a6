#include "bench/image/picture.h"

#include "bench/common/data.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    FULL_WIDTH = 7680
};

static const struct {
    const char *name;
    size_t out_width;
    size_t in_width;
} picture_calls[PICTURE_CALLS] = {
    [CONVOLVE] = {"convolve 5 x 5", FULL_WIDTH, FULL_WIDTH},
    [GAUSSIAN] = {"Gaussian 5 x 5", FULL_WIDTH, FULL_WIDTH},
    [BOX] = {"box 5 x 5", FULL_WIDTH, FULL_WIDTH},
    [SHRINK] = {"bilinear shrink by 1.5", 5120, FULL_WIDTH},
    [ENLARGE] = {"bilinear enlarge by 1.5", FULL_WIDTH, 5120},
    [SHRINK_BY_AREA] = {"area shrink by 1.5", 5120, FULL_WIDTH},
    [QUARTER_BY_AREA] = {"area shrink by 4", 1920, FULL_WIDTH},
    [THUMBNAIL_BY_AREA] = {"area shrink by 7.5", 1024, FULL_WIDTH},
};

static size_t height_for(size_t width)
{
    return width / 16 * 9;
}

static trivet_image new_image(const picture *p, trivet_array *memory, trivet_type type,
                              size_t channels, size_t width)
{
    const size_t height = height_for(width);
    *memory = device_copy_of(p->ctx, p->samples, type, width * height * channels);
    return trivet_as_image(*memory, width, height, channels,
                           width * channels * trivet_type_size(type));
}

picture new_picture(trivet_context *ctx, picture_call call, trivet_type type, size_t channels)
{
    const size_t count = FULL_WIDTH * height_for(FULL_WIDTH) * channels;
    picture p = {ctx, call, .samples = new_random_numbers(type, count),
                 .bytes = count * trivet_type_size(type)};
    snprintf(p.name, sizeof p.name, "%s, %s x %zu", picture_calls[call].name,
             trivet_type_name(type), channels);
    p.out = new_image(&p, &p.memory[0], type, channels, picture_calls[call].out_width);
    p.in = new_image(&p, &p.memory[1], type, channels, picture_calls[call].in_width);
    float weights[WINDOW_SIDE * WINDOW_SIDE];
    for (size_t i = 0; i < COUNT_OF(weights); i++)
        weights[i] = (float)(i + 1) / 325;
    p.memory[2] = device_copy_of(ctx, weights, TRIVET_F32, COUNT_OF(weights));
    p.weights = trivet_as_matrix(p.memory[2], WINDOW_SIDE, WINDOW_SIDE, WINDOW_SIDE);
    return p;
}

void free_picture(picture *p)
{
    for (size_t i = 0; i < COUNT_OF(p->memory); i++)
        trivet_free(&p->memory[i]);
    free(p->samples);
}

void call_picture(void *data)
{
    const picture *p = data;
    const trivet_border border = TRIVET_BORDER_CLAMP;
    if (p->call == CONVOLVE)
        must(trivet_convolve(p->ctx, p->out, p->in, p->weights, border, 0, 0));
    else if (p->call == GAUSSIAN)
        must(trivet_gaussian_blur(p->ctx, p->out, p->in, 1.2, WINDOW_SIDE / 2, border, 0, 0));
    else if (p->call == BOX)
        must(trivet_box_blur(p->ctx, p->out, p->in, WINDOW_SIDE, WINDOW_SIDE, border, 0, 0));
    else
        must(trivet_resize(p->ctx, p->out, p->in,
                           p->call >= SHRINK_BY_AREA ? TRIVET_SAMPLE_AREA : TRIVET_SAMPLE_BILINEAR,
                           0));
}
