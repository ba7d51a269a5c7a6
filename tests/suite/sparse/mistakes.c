/* Bad indices, row starts and arguments. */
#include "tests/suite/sparse/csr.h"

#include <string.h>

enum {
    ROWS = 6000,
    COLUMNS = 30000,
    LONG_ROW = 2000
};

static size_t length_of(size_t row)
{
    return row == LONG_ROW ? 70000 : row % 1000 == 7 ? 300 : 5;
}

static sparse new_subject(trivet_type type)
{
    return new_sparse((recipe){TRIVET_F32, ROWS, COLUMNS, length_of, type, type});
}

/* The error comes once. Nothing is written around the result, nor between its rows. */
static void expect_fault(sparse a, const char *words)
{
    for (size_t columns = 1; columns <= 3; columns += 2) {
        const size_t stride = columns == 1 ? 1 : columns + 1;
        const grid c = {new_sample(TRIVET_F32, a.rows * stride, ANYWHERE), a.rows, columns, stride};
        const trivet_matrix b =
            trivet_as_matrix(new_sample(TRIVET_F32, a.columns * columns, ANYWHERE)->view, a.columns,
                             columns, columns);
        const trivet_status status = columns == 1
                                         ? trivet_spmv(ctx, c.s->view, 1, csr_of(a), b.array, 0, 0)
                                         : trivet_spmm(ctx, matrix_of(c), 1, csr_of(a), b, 1, 0);
        FAILS(TRIVET_ERROR_INDEX, words, status == TRIVET_OK ? trivet_wait(ctx) : status);
        OK(trivet_wait(ctx));
        /* The result itself may be anything, so it is cleared. */
        OK(trivet_spmm(ctx, matrix_of(c), 0, csr_of(a), b, 0, 0));
        for (size_t i = 0; i < a.rows * columns; i++)
            set_value(c, i / columns, i % columns, 0);
        EXPECT(c.s);
    }
}

static void expect_fault_with(sparse a, sample *spoilt, size_t place, uint64_t value)
{
    const number kept = get(spoilt, place);
    set(spoilt, place, (number){value});
    send(spoilt);
    expect_fault(a, spoilt == a.indices ? "indices" : "row_starts");
    set(spoilt, place, kept);
    send(spoilt);
}

/* Its lower half would be in range. */
static uint64_t high_bit_of(trivet_type type)
{
    return (uint64_t)1 << (trivet_type_size(type) == 4 ? 31 : 32);
}

START_TEST(a_bad_index_is_an_error)
{
    const sparse a = new_subject(index_types[_i]);
    const uint64_t bad[] = {COLUMNS, UINT64_MAX, high_bit_of(index_types[_i])};
    const size_t long_start = get(a.starts, LONG_ROW).whole;
    const size_t places[] = {0, get(a.starts, 7).whole + 40, long_start + 33000, long_start + 69999,
                             a.indices->count - 1};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        expect_fault_with(a, a.indices, places[i], bad[(i + (size_t)_i) % COUNT_OF(bad)]);
    check_spmv(a, 1, 0);
}
END_TEST

START_TEST(a_bad_row_start_is_an_error)
{
    const sparse a = new_subject(index_types[_i]);
    const uint64_t bad[] = {a.values->count + 1, UINT64_MAX, high_bit_of(index_types[_i])};
    const size_t rows[] = {0, 255, LONG_ROW, LONG_ROW + 1, 4096, ROWS};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        expect_fault_with(a, a.starts, rows[i], bad[(i + (size_t)_i) % COUNT_OF(bad)]);
        if (rows[i] > 0)
            expect_fault_with(a, a.starts, rows[i],
                              (i + (size_t)_i) % 2 ? 0 : get(a.starts, rows[i] - 1).whole - 1);
    }
    expect_fault_with(a, a.starts, ROWS, a.values->count + 1);
    expect_fault_with(a, a.starts, 0, a.values->count);
    check_spmv(a, 1, 0);
}
END_TEST

START_TEST(row_starts_in_any_disorder_are_an_error)
{
    const sparse a = new_subject(index_types[_i]);
    const size_t entries = a.values->count;
    for (size_t kind = 0; kind < 5; kind++) {
        for (size_t row = 0; row <= ROWS; row++) {
            const uint64_t starts[] = {random_bits(), random_below(entries), (ROWS - row) * 9,
                                       row % 2 * entries, entries + 1};
            set(a.starts, row, (number){starts[kind]});
        }
        send(a.starts);
        expect_fault(a, "row_starts");
    }
    check_spmv(new_subject(index_types[_i]), 1, 0);
}
END_TEST

START_TEST(the_cpu_names_the_bad_element)
{
    const bool is_cpu = strcmp(current->backend, "cpu") == 0;
    const float values[] = {1, 2, 3};
    int32_t indices[] = {0, 1, 2};
    int32_t starts[] = {0, 2, 3};
    float y[2];
    const trivet_csr a = trivet_as_csr(trivet_host(values, 3), trivet_host(indices, 3),
                                       trivet_host(starts, 3), 2, 2);
    const trivet_array x = trivet_host(values, 2);
    FAILS(TRIVET_ERROR_INDEX, is_cpu ? "a.indices[2] is negative or past the end" : "indices",
          trivet_spmv(ctx, trivet_host(y, 2), 1, a, x, 0, 0));
    indices[2] = 0;
    starts[2] = 1;
    FAILS(TRIVET_ERROR_INDEX, is_cpu ? "a.row_starts[2] is 1, which is below" : "row_starts",
          trivet_spmv(ctx, trivet_host(y, 2), 1, a, x, 0, 0));
}
END_TEST

START_TEST(bad_arguments_are_refused)
{
    const sparse s = new_sparse((recipe){TRIVET_F32, 4, 6, length_of});
    const trivet_csr a = csr_of(s);
    const sample *out = new_sample(TRIVET_F32, 12, ANYWHERE);
    const trivet_array y = trivet_slice(out->view, 0, 4);
    const trivet_array in = new_sample(TRIVET_F32, 18, ANYWHERE)->view;
    const trivet_array x = trivet_slice(in, 0, 6);
    REFUSED("y has length 4, a is 4 x 6 and x has length 18", trivet_spmv(ctx, y, 1, a, in, 0, 0));
    REFUSED("y has length 12", trivet_spmv(ctx, out->view, 1, a, x, 0, 0));
    REFUSED("c is 4 x 3, a is 4 x 6 and b is 6 x 2",
            trivet_spmm(ctx, trivet_as_matrix(out->view, 4, 3, 3), 1, a,
                        trivet_as_matrix(in, 6, 2, 3), 0, 0));
    REFUSED("flags", trivet_spmv(ctx, y, 1, a, x, 0, TRIVET_TRANSPOSE_A));
    REFUSED("y overlaps x", trivet_spmv(ctx, trivet_slice(x, 0, 4), 1, a, x, 0, 0));
    REFUSED("y overlaps a.values", trivet_spmv(ctx, trivet_slice(a.values, 0, 4), 1, a, x, 0, 0));
    REFUSED("x has type f64",
            trivet_spmv(ctx, y, 1, a, new_sample(TRIVET_F64, 6, ANYWHERE)->view, 0, 0));

    const trivet_csr short_starts = trivet_as_csr(a.values, a.indices, a.row_starts, 5, 6);
    ck_assert(short_starts.row_starts.flaw);
    REFUSED("a.row_starts must have one element more",
            trivet_spmv(ctx, y, 1, short_starts, x, 0, 0));
    trivet_csr changed = a;
    changed.indices = trivet_slice(a.indices, 1, a.indices.count - 1);
    REFUSED("a.indices must have the length", trivet_spmv(ctx, y, 1, changed, x, 0, 0));
    changed.indices = new_sample(TRIVET_U16, a.indices.count, ANYWHERE)->view;
    REFUSED("a.indices has type u16", trivet_spmv(ctx, y, 1, changed, x, 0, 0));
    changed = a;
    changed.values = new_sample(TRIVET_F64, a.values.count, ANYWHERE)->view;
    REFUSED("a.values has type f64", trivet_spmv(ctx, y, 1, changed, x, 0, 0));
    changed = a;
    changed.columns = 0;
    REFUSED("a has no columns", trivet_spmv(ctx, y, 1, changed, trivet_slice(x, 0, 0), 0, 0));
    EXPECT(out);
}
END_TEST

START_TEST(the_view_owns_nothing)
{
    trivet_array values;
    OK(trivet_alloc(ctx, &values, TRIVET_F32, 3));
    trivet_csr a = trivet_as_csr(values, values, values, 2, 2);
    trivet_free(&a.values);
    trivet_free(&a.indices);
    trivet_free(&a.row_starts);
    OK(trivet_fill(ctx, values, trivet_scalar(TRIVET_F32, 1), 0));
    trivet_free(&values);
}
END_TEST

void add_sparse_mistake_cases(TCase *cases)
{
    tcase_add_loop_test(cases, a_bad_index_is_an_error, 0, INDEX_TYPES);
    tcase_add_loop_test(cases, a_bad_row_start_is_an_error, 0, INDEX_TYPES);
    tcase_add_loop_test(cases, row_starts_in_any_disorder_are_an_error, 0, INDEX_TYPES);
    tcase_add_test(cases, the_cpu_names_the_bad_element);
    tcase_add_test(cases, bad_arguments_are_refused);
    tcase_add_test(cases, the_view_owns_nothing);
}
