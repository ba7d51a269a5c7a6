/* Every call that computes. The types are few, since OpenCL builds a kernel for each. */
#include "support.h"

#include <string.h>

enum {
    N = 5003,
    BINS = 37
};

static trivet_context *ctx;

static void elementwise(void)
{
    const trivet_array x = floats(N, 1);
    const trivet_array y = on_device(ctx, floats(N, 2));
    const trivet_array out = blank(TRIVET_F32, N);
    const trivet_array mask = blank(TRIVET_U8, N);
    const trivet_array whole = blank(TRIVET_U32, N);
    const float third = 1.0F / 3;
    SHOW(out, trivet_fill, trivet_slice(out, 3, N - 7), trivet_host(&third, 1), 0);
    SHOW(out, trivet_binary, out, TRIVET_DIV, x, y, 0);
    SHOW(y, trivet_axpy, y, 100.3, x, 0);
    SHOW(whole, trivet_convert, whole, y, TRIVET_TOWARD_ZERO);
    SHOW(mask, trivet_compare, mask, TRIVET_GREATER_EQUAL, x, trivet_host(&third, 1), 0);
    SHOW(whole, trivet_iota, whole, -9, 7, 0);
    SHOW(whole, trivet_random_bits, whole, 1, 2, 3, 0);
    SHOW(out, trivet_random_uniform, out, 4, 5, 6, 0);
    SHOW(out, trivet_random_normal, out, 7, 8, 9, 0);
}

static void reductions(void)
{
    const trivet_array x = floats(N, 3);
    const trivet_array out = blank(TRIVET_F32, N);
    const trivet_array total = blank(TRIVET_F32, 1);
    const trivet_array index = blank(TRIVET_U32, 1);
    const trivet_array counts = blank(TRIVET_U32, 256);
    SHOW(total, trivet_reduce, total, TRIVET_ADD, x, 0);
    SHOW(out, trivet_scan, out, TRIVET_ADD, x, TRIVET_EXCLUSIVE);
    SHOW(total, trivet_dot, total, x, out, 0);
    SHOW(index, trivet_argmin, index, x, 0);
    SHOW(index, trivet_argmax, index, x, 0);
    SHOW(counts, trivet_histogram, counts, integers(TRIVET_U8, N, 256, 4), 0);
    SHOW(counts, trivet_histogram_even, trivet_slice(counts, 0, BINS), x, -0.7, 0.9, 0);
}

static void indexing(void)
{
    const trivet_array table = floats(N, 5);
    const trivet_array indices = integers(TRIVET_U32, 300, 200, 6);
    const trivet_array out = blank(TRIVET_F32, N);
    SHOW(out, trivet_gather, trivet_slice(out, 0, 300), table, indices, 0);
    SHOW(out, trivet_gather_rows, trivet_as_matrix(out, 300, 11, 13),
         trivet_as_matrix(table, 200, 11, 17), indices, 0);
    SHOW(out, trivet_scatter, out, trivet_slice(table, 1, 300), indices, 0);
    EXPECT(trivet_gather(ctx, trivet_slice(out, 0, 300), trivet_slice(table, 0, 100), indices, 0) ==
           TRIVET_ERROR_INDEX);
    show(ctx, "a bad index", out);
}

static void sorting(void)
{
    const trivet_array keys = integers(TRIVET_U32, N, 900, 7);
    const trivet_array sorted = on_device(ctx, keys);
    const trivet_array values = floats(N, 8);
    const trivet_array indices = blank(TRIVET_U32, N);
    SHOW(sorted, trivet_sort, sorted, TRIVET_DESCENDING);
    SHOW(indices, trivet_lower_bound, indices, sorted, keys, TRIVET_DESCENDING);
    SHOW(indices, trivet_argsort, indices, keys, 0);
    SHOW(values, trivet_sort_pairs, keys, values, 0);
    show(ctx, "its keys", keys);
}

static void selection(void)
{
    const trivet_array keys = integers(TRIVET_U32, N, 3, 9);
    const trivet_array out = blank(TRIVET_U32, N);
    const trivet_array sums = blank(TRIVET_F32, N);
    const trivet_array counts = blank(TRIVET_U32, 4);
    const uint32_t one = 1;
    SHOW(out, trivet_select, out, trivet_slice(counts, 0, 1), keys, integers(TRIVET_U8, N, 2, 10),
         0);
    SHOW(out, trivet_select_if, out, trivet_slice(counts, 1, 1), TRIVET_NOT_EQUAL, keys,
         trivet_host(&one, 1), 0);
    SHOW(out, trivet_unique, out, trivet_slice(counts, 2, 1), keys, 0);
    SHOW(sums, trivet_reduce_by_key, out, sums, trivet_slice(counts, 3, 1), TRIVET_ADD, keys,
         floats(N, 11), 0);
    show(ctx, "its keys", out);
    show(ctx, "the four counts", counts);
}

static void matrices(void)
{
    const trivet_matrix a = trivet_as_matrix(floats(N, 12), 60, 45, 47);
    const trivet_matrix b = trivet_as_matrix(floats(N, 13), 45, 33, 40);
    const trivet_array out = floats(N, 14);
    SHOW(out, trivet_gemm, trivet_as_matrix(out, 50, 33, 35), 1.5,
         trivet_submatrix(a, 3, 0, 50, 45), b, -0.3, 0);
    SHOW(out, trivet_gemm_batch, trivet_as_matrix(out, 60, 33, 33), 0.7, a, b, 2, 3,
         TRIVET_SHARE_B);
    SHOW(out, trivet_gemv, trivet_slice(out, 0, 45), 1.1, a, floats(60, 15), 0.5,
         TRIVET_TRANSPOSE_A);
    SHOW(out, trivet_transpose, trivet_as_matrix(out, 45, 60, 61), a, 0);
}

static void images(void)
{
    const trivet_array all = blank(TRIVET_U8, 9000);
    const trivet_array wide = blank(TRIVET_F32, N);
    const trivet_array counts = blank(TRIVET_U32, (size_t)3 * BINS);
    const trivet_image picture =
        trivet_as_image(integers(TRIVET_U8, 9000, 256, 16), 60, 40, 3, 187);
    const trivet_image in = trivet_crop(picture, 5, 3, 41, 29);
    const trivet_image out = trivet_crop(trivet_as_image(all, 50, 35, 3, 161), 2, 1, 41, 29);
    SHOW(all, trivet_copy_image, out, in, 0);
    SHOW(wide, trivet_convert_image, trivet_as_image(wide, 41, 29, 3, 512), in, 0.01, -1, 0);
    SHOW(all, trivet_convolve, out, in, trivet_as_matrix(floats(15, 17), 3, 4, 5),
         TRIVET_BORDER_CONSTANT, 90, 0);
    SHOW(all, trivet_convolve_separable, out, in, floats(5, 18), floats(5, 19), TRIVET_BORDER_CLAMP,
         0, 0);
    SHOW(all, trivet_gaussian_blur, out, in, 1.2, 2, TRIVET_BORDER_MIRROR, 0, 0);
    SHOW(all, trivet_box_blur, out, in, 5, 5, TRIVET_BORDER_CLAMP, 0, 0);
    SHOW(all, trivet_resize, out, picture, TRIVET_SAMPLE_NEAREST, 0);
    SHOW(counts, trivet_histogram_image, counts, in, 10, 250, 0);
}

int main(int argc, char **argv)
{
    const char *backend = backend_from(argc, argv);
    OK(trivet_open(&ctx, backend));
    EXPECT(strcmp(trivet_backend_name(ctx), backend) == 0);
    elementwise();
    reductions();
    indexing();
    sorting();
    selection();
    matrices();
    images();
    free_samples();
    trivet_close(ctx);
    return 0;
}
