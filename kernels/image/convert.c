#include "kernels/image/convert_kernels.h"
#include "kernels/image/cpu.h"
#include "kernels/image/grids.h"

#include <string.h>

enum {
    OUT,
    IN
};

typedef struct conversion {
    trivet_image out;
    trivet_image in;
    double scale;
    double offset;
    size_t step; /* between the samples that are taken from in; above 1 only in a copy */
    const trivet_image_code *code;
} conversion;

HELPER void take_every(char *to, const char *from, size_t count, size_t step, size_t size)
{
    for (size_t i = 0; i < count; i++)
        memcpy(to + i * size, from + i * step * size, size);
}

static void copy_row(const conversion *c, size_t y, size_t length)
{
    char *to = trivet_sample_at(&c->out, 0, y);
    const char *from = trivet_sample_at(&c->in, 0, y);
    const size_t size = trivet_type_size(c->in.array.type);
    if (c->step == 1)
        memmove(to, from, length * size);
    else if (size == 2)
        take_every(to, from, length, c->step, 2);
    else
        take_every(to, from, length, c->step, 4);
}

static void convert_rows(void *data, size_t first, size_t end, size_t thread)
{
    (void)thread;
    const conversion *c = data;
    const size_t length = c->out.width * c->out.channels;
    const bool is_plain = (float)c->scale == 1 && (float)c->offset == 0;
    const bool is_copy = is_plain && c->out.array.type == c->in.array.type;
    const bool is_dense =
        c->out.array.count == length * c->out.height && c->in.array.count == c->out.array.count;
    const size_t joined = is_dense ? end - first : 1;
    for (size_t y = first; y < end; y += joined) {
        if (is_copy)
            copy_row(c, y, joined * length);
        else
            c->code->convert(trivet_sample_at(&c->out, 0, y), c->out.array.type,
                             trivet_sample_at(&c->in, 0, y), c->in.array.type, joined * length,
                             (float)c->scale, is_plain ? -0.0F : (float)c->offset);
    }
}

static trivet_status convert(trivet_context *ctx, conversion c)
{
    const size_t length = c.out.width * c.out.channels;
    const size_t height = c.out.height;
    if (trivet_is_cpu(ctx)) {
        const size_t threads =
            trivet_threads_for(trivet_cpu_of(ctx), sizeof(float) * length * height);
        c.code = TRIVET_FOR_ISA(trivet_cpu_of(ctx), trivet_image_cpu);
        trivet_parallel(threads, height, trivet_divide_up(height, 4 * threads), convert_rows, &c);
        return TRIVET_OK;
    }
    const trivet_tiles tiles = trivet_tile_staging(
        ctx, length, height,
        trivet_max(trivet_type_size(c.out.array.type), c.step * trivet_type_size(c.in.array.type)));
    return launch_convert_samples(ctx, tiles.grid, TRIVET_PICTURE(c.out), TRIVET_PICTURE(c.in),
                                  (int)c.step, tiles.tiling, (float)c.scale, (float)c.offset);
}

trivet_status trivet_copy_pixels(trivet_context *ctx, trivet_image out, trivet_image in)
{
    return convert(ctx, (conversion){out, in, 1, 0, 1});
}

trivet_status trivet_take_channel(trivet_context *ctx, trivet_array plane, trivet_image in,
                                  size_t channel)
{
    const size_t row_bytes = in.width * trivet_type_size(plane.type);
    in.array = trivet_slice(in.array, channel, in.array.count - channel);
    return convert(ctx, (conversion){trivet_as_image(plane, in.width, in.height, 1, row_bytes), in,
                                     1, 0, in.channels});
}

typedef struct scaling {
    double scale;
    double offset;
} scaling;

static trivet_status work(trivet_context *ctx, const trivet_operand *operands, const void *details)
{
    const scaling *s = details;
    return convert(ctx, (conversion){trivet_image_of(&operands[OUT]),
                                     trivet_image_of(&operands[IN]), s->scale, s->offset, 1});
}

static trivet_status check_conversion(const trivet_operand *operands, const void *details)
{
    (void)details;
    return trivet_check_same_shape(&operands[OUT], &operands[IN]);
}

static trivet_status check_copy(const trivet_operand *operands, const void *details)
{
    (void)details;
    return trivet_check_alike(&operands[OUT], &operands[IN]);
}

static trivet_status run(trivet_context *ctx, trivet_job job, trivet_image out, trivet_image in,
                         scaling s)
{
    trivet_operand operands[] = {
        trivet_image_operand("out", out, TRIVET_PASS_OUT, TRIVET_SAMPLE_TYPES),
        trivet_image_operand("in", in, TRIVET_PASS_IN, TRIVET_SAMPLE_TYPES)};
    operands[IN].may_be_output = true;
    job.operands = operands;
    job.operand_count = TRIVET_COUNT_OF(operands);
    job.details = &s;
    job.on_cpu = job.on_gpu = work;
    return trivet_run(ctx, &job);
}

trivet_status trivet_copy_image(trivet_context *ctx, trivet_image out, trivet_image in,
                                unsigned flags)
{
    return run(ctx, (trivet_job){__func__, .flags = flags, .check = check_copy}, out, in,
               (scaling){1, 0});
}

trivet_status trivet_convert_image(trivet_context *ctx, trivet_image out, trivet_image in,
                                   double scale, double offset, unsigned flags)
{
    return run(ctx, (trivet_job){__func__, .flags = flags, .check = check_conversion}, out, in,
               (scaling){scale, offset});
}
