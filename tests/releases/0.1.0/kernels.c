/* Runs the code that the release's trivet-kernel generated. */
#include "frozen/examples.h"
#include "frozen/faults_without_cuda.h"
#include "support.h"

#include <stdio.h>
#include <string.h>

enum {
    N = 1003,
    /* Past the 2^22 items from which a GPU thread takes a batch, with a remainder on every axis. */
    LARGE_WIDTH = 2053,
    LARGE_HEIGHT = 2051,
    LARGE = LARGE_WIDTH * LARGE_HEIGHT,
    IN_STRIDE = 131,
    OUT_STRIDE = 101
};

typedef trivet_array placement(trivet_context *ctx, trivet_array host);

static trivet_array on_host(trivet_context *ctx, trivet_array host)
{
    (void)ctx;
    return host;
}

static void maps(trivet_context *ctx, placement *place)
{
    const recipe r = {3, {0.5F, -1.25F, 3}, 40};
    const trivet_array out = place(ctx, blank(TRIVET_F32, N));
    const trivet_array in = trivet_slice(place(ctx, floats(N + 9, 1)), 5, N);
    const trivet_array cells = place(ctx, integers(TRIVET_U8, (size_t)67 * 15, 256, 2));
    const trivet_array bins = place(ctx, integers(TRIVET_U32, 17, 5, 3));
    SHOW(out, line, trivet_range1(N), out, -1, r, in, 40000, 0.3F, INT64_C(1) << 33);
    SHOW(cells, mix, trivet_range1(cells.count), cells, cells);
    SHOW(cells, volume, trivet_range3(67, 5, 3), cells, 67, 5);
    SHOW(cells, plane, trivet_range2(67, 15), cells, 67);
    SHOW(bins, tally, trivet_range1(N), bins, place(ctx, integers(TRIVET_U32, N, 99999, 4)));
}

static void groups(trivet_context *ctx, placement *place)
{
    const trivet_array x = place(ctx, floats(N, 5));
    const trivet_array sums = place(ctx, blank(TRIVET_F32, (N + 63) / 64));
    SHOW(sums, block_sums, trivet_range1(N), sums, x);
    SHOW(x, flip_tiles, trivet_range2(40, 24), x);
}

/* The whole array is shown, since what lies around the crop must stay. */
static void crops(trivet_context *ctx, placement *place)
{
    const trivet_array samples = place(ctx, integers(TRIVET_U8, (size_t)30 * IN_STRIDE, 256, 6));
    const trivet_array all = place(ctx, floats((size_t)25 * OUT_STRIDE, 7));
    const trivet_image picture = trivet_as_image(samples, 40, 30, 3, IN_STRIDE);
    const trivet_image canvas = trivet_as_image(all, 32, 25, 3, OUT_STRIDE * sizeof(float));
    const trivet_image in = trivet_crop(picture, 7, 4, 9, 19);
    const trivet_image out = trivet_crop(canvas, 2, 3, 9, 19);
    SHOW(all, mirror, trivet_range2(9, 19), out, in);
    SHOW(all, add_by_stride, trivet_range2(27, 19), out, OUT_STRIDE, in, IN_STRIDE);
    SHOW(all, mirror, trivet_range2(32, 25), canvas, picture);
    SHOW(all, add_by_stride, trivet_range2(96, 25), canvas, OUT_STRIDE, picture, IN_STRIDE);
}

static void small_ranges(const char *title, trivet_context *ctx, placement *place)
{
    printf("%s:\n", title);
    maps(ctx, place);
    groups(ctx, place);
    crops(ctx, place);
    free_samples();
}

static void batches(trivet_context *ctx)
{
    puts("Large ranges:");
    const trivet_array out = on_device(ctx, blank(TRIVET_U8, LARGE));
    SHOW(out, mix, trivet_range1(LARGE), out, integers(TRIVET_U8, LARGE, 256, 8));
    SHOW(out, plane, trivet_range2(LARGE_WIDTH, LARGE_HEIGHT), out, LARGE_WIDTH);
    SHOW(out, volume, trivet_range3(LARGE_WIDTH, LARGE_HEIGHT / 7, 7), out, LARGE_WIDTH,
         LARGE_HEIGHT / 7);
}

static void refusals(trivet_context *checking)
{
    const trivet_array in = integers(TRIVET_U32, 64, 1000, 9);
    const trivet_array out = integers(TRIVET_U32, 64, 1000, 10);
    const trivet_range range = trivet_range1(64);
    EXPECT(copy_from(checking, range, out, in, 1, -1) == TRIVET_ERROR_KERNEL);
    EXPECT(copy_from(checking, range, out, in, 0, 5) == TRIVET_ERROR_KERNEL);
    EXPECT(rotate_without_barrier(checking, range, out) == TRIVET_ERROR_KERNEL);
    EXPECT(copy_from(checking, range, out, floats(64, 11), 0, -1) == TRIVET_ERROR_ARGUMENT);
    EXPECT(copy_from(checking, trivet_range2(8, 8), out, in, 0, -1) == TRIVET_ERROR_ARGUMENT);
    show(checking, "after refusals", out);
}

static void missing_cuda_code(const char *backend)
{
    const trivet_kernel *const needed[] = {&line_kernel, &copy_from_kernel, NULL};
    const bool is_opencl = strcmp(backend, "opencl") == 0;
    trivet_context *ctx = open_with(
        (trivet_options){.selector = is_opencl ? "opencl,cpu" : "cuda,cpu", .kernels = needed});
    EXPECT(strcmp(trivet_backend_name(ctx), is_opencl ? "opencl" : "cpu") == 0);
    const trivet_array out = blank(TRIVET_U32, N);
    SHOW(out, copy_from, trivet_range1(N), out, integers(TRIVET_U32, N + 1, 1000, 12), 1, -1);
    trivet_close(ctx);
}

int main(int argc, char **argv)
{
    const char *backend = backend_from(argc, argv);
    const trivet_kernel *const needed[] = {&line_kernel, &block_sums_kernel, NULL};
    trivet_context *ctx = open_with((trivet_options){.selector = backend, .kernels = needed});
    trivet_context *checking = open_with((trivet_options){.selector = backend, .check_kernels = 1});
    EXPECT(strcmp(trivet_backend_name(ctx), backend) == 0);
    small_ranges("Host arrays", ctx, on_host);
    small_ranges("Device arrays", ctx, on_device);
    batches(ctx);
    small_ranges("The checking mode", checking, on_host);
    refusals(checking);
    missing_cuda_code(backend);
    free_samples();
    trivet_close(checking);
    trivet_close(ctx);
    return 0;
}
