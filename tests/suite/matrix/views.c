/* Transposes, blocks of matrices, and what the matrix calls refuse. */
#include "tests/suite/matrix/matrix.h"

#include "tests/suite/support/formats.h"

#include <math.h>
#include <string.h>

START_TEST(transpose_at_awkward_shapes)
{
    const size_t shapes[][2] = {{0, 4},    {1, 1},   {1, 200},  {200, 1},
                                {64, 128}, {65, 63}, {700, 411}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const grid in = new_grid((trivet_type)_i, shapes[i][0], shapes[i][1], ANYWHERE);
        const grid out = new_grid((trivet_type)_i, in.columns, in.rows, ANYWHERE);
        OK(trivet_transpose(ctx, matrix_of(out), matrix_of(in), 0));
        for (size_t r = 0; r < in.rows; r++) {
            for (size_t c = 0; c < in.columns; c++)
                set(out.s, c * out.stride + r, get(in.s, r * in.stride + c));
        }
        EXPECT(out.s);
    }
}
END_TEST

/* As words, which are an element's parts. */
static void check_transpose(trivet_type type, size_t rows, size_t columns)
{
    const size_t size = trivet_type_size(type);
    const size_t part_size = size / parts_in(type);
    const trivet_type word = part_size == 1   ? TRIVET_U8
                             : part_size == 2 ? TRIVET_U16
                             : part_size == 4 ? TRIVET_U32
                                              : TRIVET_U64;
    const size_t in_stride = columns + random_below(2) * random_below(9);
    const size_t out_stride = rows + random_below(2) * random_below(9);
    const sample *in = new_sample(word, rows * in_stride * parts_in(type), ANYWHERE);
    const sample *out = new_sample(word, columns * out_stride * parts_in(type), ANYWHERE);
    OK(trivet_transpose(
        ctx, trivet_as_matrix(trivet_as_type(out->view, type), columns, rows, out_stride),
        trivet_as_matrix(trivet_as_type(in->view, type), rows, columns, in_stride), 0));
    for (size_t i = 0; i < rows * columns; i++)
        memcpy((char *)out->mirror + (i % columns * out_stride + i / columns) * size,
               (const char *)in->mirror + (i / columns * in_stride + i % columns) * size, size);
    EXPECT(out);
    free_samples();
}

START_TEST(transpose_on_drawn_shapes)
{
    for (size_t i = 0; i < 30; i++) {
        const size_t rows = (size_t)pow(20000, random_unit());
        const size_t columns = (size_t)pow(100000 / (double)rows, random_unit());
        check_transpose((trivet_type)_i, i % 2 ? rows : columns, i % 2 ? columns : rows);
    }
}
END_TEST

/* The CPU has ways of its own for rows that are shorter than a vector. */
START_TEST(transpose_of_thin_matrices)
{
    for (size_t i = 0; i < 4 * (size_t)17; i++) {
        const size_t length = 60 + random_below(70);
        check_transpose((trivet_type)_i, i % 2 ? length : 1 + i / 4, i % 2 ? 1 + i / 4 : length);
    }
}
END_TEST

/* The CPU's stores then bypass the cache. */
START_TEST(transpose_of_a_large_matrix)
{
    check_transpose(_i ? TRIVET_CF64 : TRIVET_F32, 1031, _i ? 1030 : 4100);
}
END_TEST

static bool ranges_meet(size_t a, size_t a_length, size_t b, size_t b_length)
{
    return a < b + b_length && b < a + a_length;
}

/* Every place for one block beside another in the same matrix: refused only if they meet. */
START_TEST(blocks_of_one_matrix)
{
    const grid g = new_grid(TRIVET_U32, 9, 10, _i ? ON_HOST : ALIGNED_ON_DEVICE);
    const trivet_matrix in = trivet_submatrix(matrix_of(g), 3, 4, 2, 3);
    for (size_t place = 0; place < (size_t)7 * 9; place++) {
        const size_t top = place / 9;
        const size_t left = place % 9;
        const trivet_matrix out = trivet_submatrix(matrix_of(g), top, left, 3, 2);
        if (ranges_meet(top, 3, 3, 2) && ranges_meet(left, 2, 4, 3)) {
            REFUSED("out overlaps in", trivet_transpose(ctx, out, in, 0));
        } else {
            OK(trivet_transpose(ctx, out, in, 0));
            for (size_t i = 0; i < 6; i++)
                set_value(g, top + i / 2, left + i % 2, value_at(g, 3 + i % 2, 4 + i / 2));
        }
        EXPECT(g.s);
    }
}
END_TEST

START_TEST(bad_products_change_nothing)
{
    const grid out = new_grid(TRIVET_F32, 4, 6, ANYWHERE);
    const trivet_matrix c = matrix_of(out);
    const trivet_matrix a = matrix_of(new_grid(TRIVET_F32, 4, 5, ANYWHERE));
    const trivet_matrix b = matrix_of(new_grid(TRIVET_F32, 5, 6, ANYWHERE));
    const trivet_matrix wide = matrix_of(new_grid(TRIVET_F64, 5, 6, ANYWHERE));
    const trivet_matrix whole = matrix_of(new_grid(TRIVET_I32, 4, 5, ANYWHERE));
    const trivet_array y = trivet_slice(c.array, 0, 4);
    REFUSED("c is 4 x 6, a is 5 x 6 and b is 4 x 5", trivet_gemm(ctx, c, 1, b, a, 0, 0));
    REFUSED("a transposed is 5 x 4", trivet_gemm(ctx, c, 1, a, b, 0, TRIVET_TRANSPOSE_A));
    REFUSED("b has type f64", trivet_gemm(ctx, c, 1, a, wide, 0, 0));
    REFUSED("a has type i32", trivet_gemm(ctx, c, 1, whole, b, 0, 0));
    const trivet_matrix halves = trivet_as_matrix(trivet_as_type(b.array, TRIVET_F16), 5, 6, 6);
    const trivet_matrix bytes = trivet_as_matrix(trivet_as_type(a.array, TRIVET_I8), 6, 6, 6);
    const trivet_matrix sums = matrix_of(new_grid(TRIVET_I32, 6, 6, ANYWHERE));
    REFUSED("a has type i8, but c has type f32", trivet_gemm(ctx, c, 1, bytes, b, 0, 0));
    REFUSED("a has type f16, but c has type f64", trivet_gemm(ctx, wide, 1, halves, bytes, 0, 0));
    REFUSED("b has type f16, but c has type i32", trivet_gemm(ctx, sums, 1, bytes, halves, 0, 0));
    REFUSED("alpha is 0.5", trivet_gemm(ctx, sums, 0.5, bytes, bytes, 0, 0));
    REFUSED("beta is 2147483648", trivet_gemm(ctx, sums, 1, bytes, bytes, 0x1p31, 0));
    REFUSED("whole number", trivet_gemm(ctx, sums, NAN, bytes, bytes, 0, 0));
    REFUSED("c has type f32",
            trivet_gemm_complex(ctx, c, (trivet_cf64){0, 1}, a, b, (trivet_cf64){0}, 0));
    REFUSED("flags", trivet_gemv(ctx, y, 1, a, trivet_slice(b.array, 0, 5), 0, TRIVET_CONJUGATE_B));
    REFUSED("c overlaps a; give it memory of its own (c spans",
            trivet_gemm(ctx, c, 1, trivet_submatrix(c, 0, 0, 4, 5), b, 0, 0));
    REFUSED("flags", trivet_gemm(ctx, c, 1, a, b, 0, TRIVET_SHARE_A));
    REFUSED("a is a slice that passes the end of 5 columns: it takes 5 from 1 on",
            trivet_gemm(ctx, c, 1, trivet_submatrix(a, 0, 1, 4, 5), b, 0, 0));
    REFUSED("a is a slice that passes the end of 4 rows",
            trivet_gemm(ctx, c, 1, trivet_submatrix(a, SIZE_MAX, 0, 4, 5), b, 0, 0));
    REFUSED("b has a row stride",
            trivet_gemm(ctx, c, 1, a, trivet_as_matrix(b.array, 5, 6, 5), 0, 0));
    REFUSED("needs TRIVET_SHARE_A or TRIVET_SHARE_B", trivet_gemm_batch(ctx, c, 1, a, b, 0, 2, 0));
    REFUSED("b has 5 rows, which is not a stack of 2", trivet_gemm_batch(ctx, c, 1, a, b, 0, 2, 0));
    REFUSED("c has 4 rows", trivet_gemm_batch(ctx, c, 1, a, b, 0, 0, 0));
    REFUSED("x has length 6", trivet_gemv(ctx, y, 1, a, trivet_slice(b.array, 0, 6), 0, 0));
    REFUSED("the transpose of in is 5 x 4", trivet_transpose(ctx, c, a, 0));
    EXPECT(out.s);
}
END_TEST

void add_matrix_view_cases(TCase *cases)
{
    tcase_add_loop_test(cases, transpose_at_awkward_shapes, TRIVET_I8, TYPE_LIMIT);
    tcase_add_loop_test(cases, transpose_on_drawn_shapes, TRIVET_I8, TRIVET_CF64 + 1);
    tcase_add_loop_test(cases, transpose_of_thin_matrices, TRIVET_I8, TRIVET_CF64 + 1);
    tcase_add_loop_test(cases, transpose_of_a_large_matrix, 0, 2);
    tcase_add_loop_test(cases, blocks_of_one_matrix, 0, 2);
    tcase_add_test(cases, bad_products_change_nothing);
}
