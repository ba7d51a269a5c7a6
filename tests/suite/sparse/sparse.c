#include "tests/suite/sparse/csr.h"

#include <math.h>
#include <string.h>

static trivet_type float_type(int i)
{
    return i % 2 ? TRIVET_F64 : TRIVET_F32;
}

static double any_beta(void)
{
    return random_below(2) ? 0 : -0.7;
}

START_TEST(small_products_have_known_answers)
{
    /* The last row is out of order, and repeats a column. */
    const float values[] = {1, 2, 3, 4, 5};
    const int32_t indices[] = {0, 3, 2, 1, 2};
    const int64_t starts[] = {0, 2, 2, 5};
    const trivet_csr a = trivet_as_csr(trivet_host(values, 5), trivet_host(indices, 5),
                                       trivet_host(starts, 4), 3, 4);
    const float x[] = {1, 10, 100, 1000};
    float y[] = {1, 2, 3};
    OK(trivet_spmv(ctx, trivet_host(y, 3), 2, a, trivet_host(x, 4), -1, 0));
    ck_assert(y[0] == 4001 && y[1] == -2 && y[2] == 1677);

    const float b[] = {1, -1, 2, -2, 3, -3, 4, 0};
    float c[6];
    OK(trivet_spmm(ctx, trivet_as_matrix(trivet_host(c, 6), 3, 2, 2), 1, a,
                   trivet_as_matrix(trivet_host(b, 8), 4, 2, 2), 0, 0));
    ck_assert(c[0] == 9 && c[1] == -1 && c[2] == 0 && c[3] == 0 && c[4] == 32 && c[5] == -32);

    const trivet_csr last_row =
        trivet_as_csr(a.values, a.indices, trivet_slice(a.row_starts, 2, 2), 1, 4);
    OK(trivet_spmv(ctx, trivet_host(y, 1), 1, last_row, trivet_host(x, 4), 0, 0));
    ck_assert(y[0] == 840);
}
END_TEST

static size_t even_length;

static size_t even(size_t row)
{
    (void)row;
    return even_length;
}

START_TEST(rows_of_one_length)
{
    const size_t of_rows[] = {1, 4, 5, 31, 32, 33, 64, 100, 1023, 1024, 1025, 2048, 9000};
    for (size_t i = 0; i < COUNT_OF(of_rows); i++) {
        even_length = of_rows[i];
        const sparse a = new_sparse((recipe){float_type(_i), 70000 / even_length, 300, even});
        check_spmv(a, 1.3, any_beta());
        check_spmm(a, 2 + random_below(3), 1.3, any_beta(), ANYWHERE);
        free_samples();
    }
}
END_TEST

/* With many columns a CPU goes another way, and with more still it prefetches. */
START_TEST(every_type_of_index_and_start)
{
    const size_t columns[] = {77, 40000, 200000};
    for (size_t i = 0; i < (size_t)INDEX_TYPES * INDEX_TYPES; i++) {
        const sparse a = new_sparse((recipe){float_type(_i), 5000, columns[random_below(3)],
                                             power_law_length, index_types[i / INDEX_TYPES],
                                             index_types[i % INDEX_TYPES], i % 3 ? 0 : 1500});
        check_spmv(a, -1, any_beta());
        check_spmm(a, 3, 1, any_beta(), ANYWHERE);
        free_samples();
    }
}
END_TEST

/* Around the sizes of the tree's nodes, with short rows between them. */
static size_t long_among_short(size_t row)
{
    static const size_t of_rows[] = {32767, 32768, 32769, 1024, 65536 + 1024, 31744, 100001};
    return row % 50 < 2 ? of_rows[(row / 50 * 2 + row % 50) % COUNT_OF(of_rows)] : random_below(9);
}

START_TEST(long_rows_among_short_ones)
{
    const sparse a = new_sparse((recipe){float_type(_i), 301, 1000, long_among_short});
    check_spmv(a, 0.3, 0);
    check_spmv(a, 0.3, 2);
    check_spmm(a, 5, 0.3, any_beta(), ANYWHERE);
}
END_TEST

START_TEST(one_huge_row)
{
    const size_t of_rows[] = {1 << 20, (2 << 20) + (1 << 15) + 1024 + 33};
    for (size_t i = 0; i < COUNT_OF(of_rows); i++) {
        even_length = of_rows[i];
        const sparse a = new_sparse((recipe){float_type(_i), 1, 50000, even, .spare = i * 777});
        check_spmv(a, 1, any_beta());
        check_spmm(a, 2, 1, any_beta(), ANYWHERE);
        free_samples();
    }
}
END_TEST

static size_t mostly_empty(size_t row)
{
    return row == 1234567 ? 40000 : row % 300007 == 5 ? 40 : 0;
}

START_TEST(millions_of_empty_rows)
{
    check_spmv(new_sparse((recipe){float_type(_i), 2100000, 10, mostly_empty}), -2, _i ? 0.5 : 0);
}
END_TEST

static size_t every_kind(size_t row)
{
    return row == 3 ? 35000 : row == 200 ? 2500 : row % 40 == 0 ? 70 : random_below(6);
}

START_TEST(dense_factors_of_every_width)
{
    const size_t widths[] = {1, 2, 3, 4, 7, 8, 12, 16, 31, 32, 64, 65, 132};
    const sparse a = new_sparse((recipe){float_type(_i), 400, 3000, every_kind});
    for (size_t i = 0; i < COUNT_OF(widths); i++)
        check_spmm(a, widths[i], 1.1, any_beta(), ANYWHERE);
    for (size_t width = 4; width < 100; width = width * 4 + 4)
        check_spmm(a, width, 1.1, width == 20 ? 1 : 0, ALIGNED_ON_DEVICE);
}
END_TEST

/* Scratch memory goes by the length of the values, so the spare entries make for several rounds. */
START_TEST(a_wide_product_goes_in_rounds)
{
    even_length = 1100;
    const sparse a = new_sparse((recipe){TRIVET_F32, 2, 5, even, TRIVET_I32, .spare = 1 << 21});
    check_spmm(a, strcmp(current->backend, "cpu") == 0 ? 4200 : 2100, 1, 0.5, ANYWHERE);
}
END_TEST

START_TEST(awkward_values_stay_in_their_rows)
{
    const sparse a =
        new_sparse((recipe){float_type(_i), 5000, _i < 2 ? 50 : 40000, power_law_length});
    for (size_t i = 0; i < a.values->count; i += 1 + random_below(200))
        set(a.values, i, (number){.real = i % 3 == 0 ? NAN : i % 3 == 1 ? -INFINITY : -0.0});
    send(a.values);
    check_spmv(a, 1, 0);
    check_spmm(a, 6, 1, 0, ANYWHERE);
}
END_TEST

START_TEST(empty_matrices)
{
    const trivet_type type = float_type(_i);
    const size_t shapes[][2] = {{0, 0}, {0, 5}, {1, 1}, {700, 0}, {700, 9}};
    even_length = 0;
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const sparse a = new_sparse((recipe){type, shapes[i][0], shapes[i][1], even});
        check_spmv(a, -1, 0);
        check_spmv(a, 1, 3);
        check_spmm(a, 5, 1, any_beta(), ANYWHERE);
        check_spmm(a, 0, 1, 0, ANYWHERE);
    }
    const trivet_array none = {0};
    OK(trivet_spmv(ctx, none, 1, (trivet_csr){0}, none, 0, 0));
    OK(trivet_spmm(ctx, (trivet_matrix){0}, 1, (trivet_csr){0}, (trivet_matrix){0}, 0, 0));

    const uint32_t starts[] = {0, 0};
    sample *y = new_sample(type, 1, ANYWHERE);
    OK(trivet_spmv(ctx, y->view, 1, trivet_as_csr(none, none, trivet_host(starts, 2), 1, 0), none,
                   0, 0));
    set(y, 0, (number){.real = 0});
    EXPECT(y);
}
END_TEST

START_TEST(an_alpha_of_zero_reads_neither_factor)
{
    const trivet_type type = float_type(_i);
    const sparse a = {new_sample(type, 90, ANYWHERE), new_sample(TRIVET_I32, 90, ANYWHERE),
                      new_sample(TRIVET_I64, 301, ANYWHERE), 300, 20};
    const double betas[] = {0, 1, -2};
    for (size_t i = 0; i < 2 * COUNT_OF(betas); i++) {
        const double beta = betas[i / 2];
        const grid c = new_grid(type, a.rows, i % 2 ? 7 : 1, ANYWHERE);
        const grid b = new_grid(type, a.columns, c.columns, ANYWHERE);
        sprinkle_awkward(b.s);
        if (beta == 0)
            sprinkle_awkward(c.s);
        OK(trivet_spmm(ctx, matrix_of(c), 0, csr_of(a), matrix_of(b), beta, 0));
        for (size_t k = 0; k < c.rows * c.columns; k++) {
            const size_t row = k / c.columns;
            const size_t column = k % c.columns;
            set_value(c, row, column, beta == 0 ? 0 : beta * value_at(c, row, column));
        }
        EXPECT(c.s);
    }
}
END_TEST

START_TEST(a_scalar_serves_as_x)
{
    const float values[] = {2, 3, 4};
    const uint32_t indices[] = {0, 0, 0};
    const uint32_t starts[] = {0, 1, 3};
    const trivet_csr a = trivet_as_csr(trivet_host(values, 3), trivet_host(indices, 3),
                                       trivet_host(starts, 3), 2, 1);
    float y[2];
    OK(trivet_spmv(ctx, trivet_host(y, 2), 1, a, trivet_scalar(TRIVET_F32, 5), 0, 0));
    ck_assert(y[0] == 10 && y[1] == 35);
}
END_TEST

void add_sparse_cases(TCase *cases)
{
    tcase_add_test(cases, small_products_have_known_answers);
    tcase_add_loop_test(cases, rows_of_one_length, 0, 2);
    tcase_add_loop_test(cases, every_type_of_index_and_start, 0, 2);
    tcase_add_loop_test(cases, long_rows_among_short_ones, 0, 2);
    tcase_add_loop_test(cases, one_huge_row, 0, 2);
    tcase_add_loop_test(cases, millions_of_empty_rows, 0, 2);
    tcase_add_loop_test(cases, dense_factors_of_every_width, 0, 2);
    tcase_add_test(cases, a_wide_product_goes_in_rounds);
    tcase_add_loop_test(cases, awkward_values_stay_in_their_rows, 0, 4);
    tcase_add_loop_test(cases, empty_matrices, 0, 2);
    tcase_add_loop_test(cases, an_alpha_of_zero_reads_neither_factor, 0, 2);
    tcase_add_test(cases, a_scalar_serves_as_x);
    add_sparse_mistake_cases(cases);
}
