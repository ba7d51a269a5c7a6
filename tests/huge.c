/* Sorts, matrices and images past 2^32 elements, and a sort with the device full. Prints TAP.
   TRIVET_TEST_HUGE names the device, which needs 40 GiB. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <trivet.h>

static const size_t length = ((size_t)1 << 32) + 12345;
static trivet_context *ctx;

enum {
    /* Of matrices and images. Their last rows start past 2^32 elements. */
    ROWS = 66000,
    COLUMNS = 65600,
    CORNER = 64
};

static void must(trivet_status status)
{
    if (status != TRIVET_OK) {
        printf("Bail out! %s\n", trivet_error());
        exit(EXIT_FAILURE);
    }
}

/* Of the keys, and of their squares. */
static void sum_up(uint32_t sums[2], trivet_array keys)
{
    must(trivet_reduce(ctx, trivet_host(&sums[0], 1), TRIVET_ADD, keys, 0));
    must(trivet_dot(ctx, trivet_host(&sums[1], 1), keys, keys, 0));
}

static bool has_sums(const uint32_t wanted[2], trivet_array keys)
{
    uint32_t sums[2];
    sum_up(sums, keys);
    return memcmp(sums, wanted, sizeof sums) == 0;
}

static uint64_t count_rises(trivet_array keys)
{
    const trivet_array earlier = trivet_slice(keys, 0, length - 1);
    trivet_array mask;
    uint64_t count = 0;
    must(trivet_alloc(ctx, &mask, TRIVET_U8, length - 1));
    must(trivet_compare(ctx, mask, TRIVET_LESS_EQUAL, earlier, trivet_slice(keys, 1, length - 1),
                        0));
    must(trivet_select(ctx, (trivet_array){0}, trivet_host(&count, 1), earlier, mask, 0));
    trivet_free(&mask);
    return count;
}

static bool fails_cleanly_when_full(const uint32_t sums[2], trivet_array keys)
{
    trivet_array ballast[64] = {0};
    for (size_t i = 0; i < 64 && trivet_alloc(ctx, &ballast[i], TRIVET_U32, length) == TRIVET_OK;)
        i++;
    const trivet_status status = trivet_sort(ctx, keys, 0);
    for (size_t i = 0; i < 64; i++)
        trivet_free(&ballast[i]);
    return status == TRIVET_ERROR_MEMORY && has_sums(sums, keys) &&
           count_rises(keys) < length / 3 * 2;
}

static bool report(bool is_ok, const char *title)
{
    static int number;
    printf("%sok %d - %s\n", is_ok ? "" : "not ", ++number, title);
    return is_ok;
}

static bool sorts(void)
{
    trivet_array keys;
    uint32_t sums[2];
    must(trivet_alloc(ctx, &keys, TRIVET_U32, length));
    must(trivet_random_bits(ctx, keys, 1, 0, 0, 0));
    sum_up(sums, keys);
    const bool is_whole =
        strcmp(trivet_backend_name(ctx), "cuda") == 0
            ? report(fails_cleanly_when_full(sums, keys), "a full device leaves the keys whole")
            : report(true, "a full device # SKIP this back end may promise more than it has");
    must(trivet_sort(ctx, keys, 0));
    const bool is_sorted = has_sums(sums, keys) && count_rises(keys) == length - 1;
    trivet_free(&keys);
    return report(is_sorted, "sort and select past 2^32 elements") && is_whole;
}

static trivet_image image_of(trivet_array bytes, size_t width, size_t height)
{
    return trivet_as_image(bytes, width, height, 1, width);
}

typedef struct corner {
    uint8_t at[CORNER][CORNER];
} corner;

static trivet_image image_on(corner *c, size_t side)
{
    return trivet_as_image(trivet_host((uint8_t *)c->at, sizeof c->at), side, side, 1, CORNER);
}

/* The bottom right one, where offsets are largest. */
static corner corner_of(trivet_image image, size_t side)
{
    corner c = {0};
    must(trivet_copy_image(ctx, image_on(&c, side),
                           trivet_crop(image, image.width - side, image.height - side, side, side),
                           0));
    return c;
}

static bool transposes(trivet_array out, trivet_array in)
{
    must(trivet_transpose(ctx, trivet_as_matrix(out, COLUMNS, ROWS, ROWS),
                          trivet_as_matrix(in, ROWS, COLUMNS, COLUMNS), 0));
    const corner plain = corner_of(image_of(in, COLUMNS, ROWS), CORNER);
    const corner transposed = corner_of(image_of(out, ROWS, COLUMNS), CORNER);
    size_t wrong = 0;
    for (size_t y = 0; y < CORNER; y++) {
        for (size_t x = 0; x < CORNER; x++)
            wrong += plain.at[y][x] != transposed.at[x][y];
    }
    return wrong == 0;
}

/* A corner blurred alone differs only beside the two edges where it was cut out. */
static bool blurs(trivet_image out, trivet_image in)
{
    corner source = corner_of(in, CORNER);
    corner alone;
    must(trivet_gaussian_blur(ctx, out, in, 1, 2, TRIVET_BORDER_MIRROR, 0, 0));
    must(trivet_gaussian_blur(ctx, image_on(&alone, CORNER), image_on(&source, CORNER), 1, 2,
                              TRIVET_BORDER_MIRROR, 0, 0));
    const corner wanted = corner_of(image_on(&alone, CORNER), CORNER - 2);
    const corner found = corner_of(out, CORNER - 2);
    return memcmp(&found, &wanted, sizeof found) == 0;
}

static bool shrinks(trivet_array room, trivet_image in, size_t factor)
{
    const trivet_image out = image_of(room, in.width / factor, in.height / factor);
    corner source = corner_of(in, CORNER);
    corner wanted = {0};
    must(trivet_resize(ctx, out, in, TRIVET_SAMPLE_AREA, 0));
    must(trivet_resize(ctx, image_on(&wanted, CORNER / factor), image_on(&source, CORNER),
                       TRIVET_SAMPLE_AREA, 0));
    const corner found = corner_of(out, CORNER / factor);
    return memcmp(&found, &wanted, sizeof found) == 0;
}

/* The last samples come by a plain copy, which shares no code with the image calls. */
static bool converted(trivet_image image, trivet_array floats)
{
    float last[CORNER];
    must(trivet_copy(ctx, trivet_host(last, CORNER),
                     trivet_slice(floats, floats.count - CORNER, CORNER)));
    const corner found = corner_of(image, CORNER);
    size_t wrong = 0;
    for (size_t x = 0; x < CORNER; x++) {
        const float error = (float)found.at[CORNER - 1][x] - last[x] * 255;
        wrong += error < -0.5F || error > 0.5F;
    }
    return wrong == 0;
}

/* A vector whose only 1 is its last element picks the last column, or transposed, the last row. */
static bool multiplies(trivet_array floats)
{
    static float x[ROWS];
    static float column[ROWS];
    static float row[COLUMNS];
    x[ROWS - 1] = 1;
    const trivet_matrix a = trivet_as_matrix(floats, ROWS, COLUMNS, COLUMNS);
    must(trivet_gemv(ctx, trivet_host(column, ROWS), 1, a, trivet_host(x + ROWS - COLUMNS, COLUMNS),
                     0, 0));
    must(trivet_gemv(ctx, trivet_host(row, COLUMNS), 1, a, trivet_host(x, ROWS), 0,
                     TRIVET_TRANSPOSE_A));
    size_t wrong = 0;
    for (size_t back = 1; back <= CORNER; back++) {
        float wanted[2];
        must(trivet_copy(ctx, trivet_host(&wanted[0], 1),
                         trivet_slice(floats, (ROWS - back + 1) * COLUMNS - 1, 1)));
        must(trivet_copy(ctx, trivet_host(&wanted[1], 1),
                         trivet_slice(floats, floats.count - back, 1)));
        wrong += column[ROWS - back] != wanted[0] || row[COLUMNS - back] != wanted[1];
    }
    return wrong == 0;
}

/* Subtracts one column from every column, and then inverts all. */
static bool broadcasts(trivet_array out, trivet_array in)
{
    const trivet_tensor all = trivet_as_tensor(in, 2, (const size_t[]){ROWS, COLUMNS}, NULL);
    const trivet_tensor column = trivet_slice_axis(all, 1, COLUMNS - CORNER, 1, 1);
    must(trivet_binary_tensor(ctx, trivet_as_tensor(out, 2, all.shape, NULL), TRIVET_SUB, all,
                              column, 0));
    must(trivet_unary(ctx, out, TRIVET_FN_NOT, out, 0));
    const corner given = corner_of(image_of(in, COLUMNS, ROWS), CORNER);
    const corner found = corner_of(image_of(out, COLUMNS, ROWS), CORNER);
    size_t wrong = 0;
    for (size_t y = 0; y < CORNER; y++) {
        for (size_t x = 0; x < CORNER; x++)
            wrong += found.at[y][x] != (uint8_t) ~(given.at[y][x] - given.at[y][0]);
    }
    return wrong == 0;
}

static bool handles_grids(void)
{
    trivet_array floats;
    trivet_array in;
    trivet_array out;
    must(trivet_alloc(ctx, &in, TRIVET_U8, (size_t)ROWS * COLUMNS));
    must(trivet_alloc(ctx, &out, TRIVET_U8, in.count));
    must(trivet_alloc(ctx, &floats, TRIVET_F32, in.count));
    must(trivet_random_uniform(ctx, floats, 1, 0, 0, 0));
    const trivet_image image = image_of(in, COLUMNS, ROWS);
    must(trivet_convert_image(
        ctx, image, trivet_as_image(floats, COLUMNS, ROWS, 1, COLUMNS * sizeof(float)), 255, 0, 0));
    bool is_ok = report(converted(image, floats), "convert an image past 2^32 samples");
    is_ok &= report(multiplies(floats), "GEMV past 2^32 elements, plain and transposed");
    is_ok &= report(transposes(out, in), "transpose past 2^32 elements");
    is_ok &= report(broadcasts(out, in), "element-wise calls past 2^32 elements");
    is_ok &= report(blurs(image_of(out, COLUMNS, ROWS), image), "blur past 2^32 samples");
    is_ok &= report(shrinks(out, image, 2) && shrinks(out, image, 4), "resize past 2^32 samples");
    trivet_free(&floats);
    trivet_free(&in);
    trivet_free(&out);
    return is_ok;
}

/* Only the last index is 1. Each number of buckets takes another method. */
static bool counts_by_index(void)
{
    static const size_t bucket_counts[] = {2, 100, 3000};
    trivet_array indices;
    size_t wrong = 0;
    must(trivet_alloc(ctx, &indices, TRIVET_U8, length));
    must(trivet_fill(ctx, indices, trivet_scalar(TRIVET_U8, 0), 0));
    must(trivet_fill(ctx, trivet_slice(indices, length - 1, 1), trivet_scalar(TRIVET_U8, 1), 0));
    for (size_t i = 0; i < sizeof bucket_counts / sizeof *bucket_counts; i++) {
        double sums[3000] = {0};
        uint64_t counts[3000] = {0};
        must(trivet_scatter_reduce(ctx, trivet_host(sums, bucket_counts[i]), TRIVET_ADD,
                                   trivet_scalar(TRIVET_F64, 1), indices, 0));
        must(trivet_scatter_reduce(ctx, trivet_host(counts, bucket_counts[i]), TRIVET_ADD,
                                   trivet_scalar(TRIVET_U64, 1), indices, 0));
        wrong += sums[0] != (double)(length - 1) || sums[1] != 1 || counts[0] != length - 1 ||
                 counts[1] != 1;
    }
    trivet_free(&indices);
    return report(wrong == 0, "scatter-reduce past 2^32 terms");
}

int main(void)
{
    const char *selector = getenv("TRIVET_TEST_HUGE");
    if (!selector) {
        puts("1..0 # SKIP TRIVET_TEST_HUGE names no device");
        return EXIT_SUCCESS;
    }
    must(trivet_open(&ctx, selector));
    puts("1..9");
    bool is_ok = sorts();
    is_ok &= handles_grids();
    is_ok &= counts_by_index();
    trivet_close(ctx);
    return is_ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
