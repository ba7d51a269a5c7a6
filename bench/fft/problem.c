#include "bench/fft/problem.h"

#include <stdio.h>

const fft_shape fft_shapes[FFT_SHAPES] = {
    {TRIVET_CF32, 1, {64}},         {TRIVET_CF32, 1, {1024}},
    {TRIVET_CF64, 1, {1024}},       {TRIVET_F32, 1, {2048}},
    {TRIVET_CF32, 1, {1000}},       {TRIVET_CF32, 1, {16384}},
    {TRIVET_CF32, 1, {1 << 20}},    {TRIVET_CF32, 1, {1 << 24}},
    {TRIVET_CF32, 2, {2048, 2048}}, {TRIVET_CF32, 3, {256, 256, 256}},
    {TRIVET_F32, 1, {400}},         {TRIVET_F32, 2, {1080, 1920}},
    {TRIVET_CF32, 1, {44100}},      {TRIVET_CF32, 1, {1009}}};

fft_problem new_fft_problem(trivet_context *ctx, fft_shape shape, size_t bytes)
{
    fft_problem p = {ctx, shape};
    const size_t last = (size_t)shape.lengths[shape.rank - 1];
    size_t volume = 1;
    int used = snprintf(p.name, sizeof p.name, "%s", trivet_type_name(shape.type));
    for (int axis = 0; axis < shape.rank; axis++) {
        volume *= (size_t)shape.lengths[axis];
        used += snprintf(p.name + used, sizeof p.name - (size_t)used, axis ? " x %d" : " %d",
                         shape.lengths[axis]);
    }
    p.batch = bytes / (volume * trivet_type_size(shape.type));
    p.batch += p.batch == 0;
    must(trivet_alloc(ctx, &p.in, shape.type, p.batch * volume));
    must(trivet_alloc(ctx, &p.out, has_doubles(&shape) ? TRIVET_CF64 : TRIVET_CF32,
                      p.in.count / last * (is_real_shape(&shape) ? last / 2 + 1 : last)));
    must(trivet_random_uniform(
        ctx, trivet_as_type(p.in, has_doubles(&shape) ? TRIVET_F64 : TRIVET_F32), 1, 0, 0, 0));
    must(trivet_wait(ctx));
    return p;
}

void free_fft_problem(fft_problem *p)
{
    trivet_free(&p->out);
    trivet_free(&p->in);
}

static void transform(void *data)
{
    const fft_problem *p = data;
    const size_t rank = (size_t)p->shape.rank;
    size_t shape[TRIVET_MAX_RANK] = {p->batch};
    for (size_t axis = 0; axis < rank; axis++)
        shape[axis + 1] = (size_t)p->shape.lengths[axis];
    const trivet_tensor in = trivet_as_tensor(p->in, rank + 1, shape, NULL);
    shape[rank] = is_real_shape(&p->shape) ? shape[rank] / 2 + 1 : shape[rank];
    must(trivet_fft(p->ctx, trivet_as_tensor(p->out, rank + 1, shape, NULL), in, (2U << rank) - 2,
                    1, 0));
}

contender our_transform(fft_problem *p)
{
    const size_t bytes =
        p->in.count * trivet_type_size(p->in.type) + p->out.count * trivet_type_size(p->out.type);
    return (contender){"Trivet", transform, wait_for_context, p, 1e-9 * (double)bytes};
}
