#include "bench/common/gpu_rows.h"

#include "bench/common/data.h"

#include <stdio.h>
#include <stdlib.h>
#include <trivet/cuda.h>

static trivet_array new_input(const gpu_row *g)
{
    switch (g->input) {
    case FLOATS:
        return trivet_host(new_random_floats(g->count), g->count);
    case WORDS:
        return trivet_host(new_random_words(g->count), g->count);
    case INDICES:
        return trivet_host(new_random_indices(g->count), g->count);
    case RANDOM_BYTES:
        return trivet_view(new_random_numbers(TRIVET_U8, g->count), TRIVET_U8, g->count);
    default:
        return trivet_view(new_host_memory(g->count), TRIVET_U8, g->count);
    }
}

static operands new_operands(trivet_context *ctx, const gpu_row *g, trivet_array in)
{
    operands o = {.ctx = ctx, .a = device_copy_of(ctx, in.data, in.type, in.count)};
    must(trivet_alloc(ctx, &o.out, g->out_type ? g->out_type : in.type,
                      g->out_count ? g->out_count : in.count));
    if (o.out.type == in.type && o.out.count == in.count)
        must(trivet_copy(ctx, o.out, o.a));
    if (g->has_b)
        o.b = device_copy_of(ctx, in.data, in.type, in.count);
    if (g->segment_length)
        o.b = new_equal_offsets(ctx, g->count, g->segment_length);
    return o;
}

static void free_operands(operands *o)
{
    trivet_free(&o->out);
    trivet_free(&o->a);
    trivet_free(&o->b);
}

static void run(const devices *d, const gpu_row *g, bool is_opencl)
{
    const trivet_array in = new_input(g);
    const size_t bytes = in.count * trivet_type_size(in.type);
    const double amount = g->passes * (double)bytes * 1e-9;
    const row r = {g->name, g->passes > 0 ? "GB/s" : NULL, g->passes > 0 ? CALLS_PER_WAIT : 1};
    operands on_cuda = new_operands(d->cuda, g, in);
    const contender cuda = {"Trivet CUDA", g->call, wait_for_context, &on_cuda, amount};
    if (is_opencl) {
        operands on_opencl = new_operands(d->opencl, g, in);
        compare(r, (contender){"Trivet", g->call, wait_for_context, &on_opencl, amount}, cuda);
        free_operands(&on_opencl);
    } else {
        peer_operands o = {peer_copy_of(in.data, bytes), peer_copy_of(in.data, bytes), g->count};
        if (g->segment_length) {
            o.segments = on_cuda.b.count - 1;
            must(trivet_wait(d->cuda));
            must(trivet_cuda_get_pointer(on_cuda.b, &o.offsets));
        }
        const double peer_amount = g->peer == peer_copy_words ? 2 * (double)bytes * 1e-9 : amount;
        compare(r, cuda, (contender){g->peer_name, g->peer, peer_wait, &o, peer_amount});
        peer_free(o.out);
        peer_free(o.in);
    }
    free_operands(&on_cuda);
    free(in.data);
}

static void print_heading_on(const char *backend, const char *title, const trivet_context *ctx)
{
    char heading[100];
    snprintf(heading, sizeof heading, "%s, on %s", title, backend);
    print_heading(heading, ctx);
}

void compare_cuda_with_peers(const devices *d, const char *title, const gpu_row *rows, size_t count)
{
    if (!d->cuda)
        return;
    print_heading_on("CUDA", title, d->cuda);
    for (size_t i = 0; i < count; i++)
        run(d, &rows[i], false);
}

void compare_opencl_with_cuda(const devices *d, const char *title, const gpu_row *rows,
                              size_t count)
{
    if (!d->cuda || !d->opencl)
        return;
    print_heading_on("OpenCL", title, d->opencl);
    for (size_t i = 0; i < count; i++)
        run(d, &rows[i], true);
}

void compare_on_gpu(const devices *d, const char *title, const gpu_row *rows, size_t count)
{
    compare_cuda_with_peers(d, title, rows, count);
    compare_opencl_with_cuda(d, title, rows, count);
}
