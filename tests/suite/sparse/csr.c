#include "tests/suite/sparse/csr.h"

#include <math.h>
#include <stdlib.h>

const trivet_type index_types[INDEX_TYPES] = {TRIVET_I32, TRIVET_U32, TRIVET_I64, TRIVET_U64};

static trivet_type or_any(trivet_type type)
{
    return type ? type : index_types[random_below(INDEX_TYPES)];
}

sparse new_sparse(recipe r)
{
    sparse a = {.starts = new_sample(or_any(r.start_type), r.rows + 1, r.where),
                .rows = r.rows,
                .columns = r.columns};
    size_t end = r.spare;
    for (size_t row = 0; row <= r.rows; row++) {
        set(a.starts, row, (number){end});
        end += row < r.rows ? r.length_of(row) : 0;
    }
    a.values = new_sample(r.type, end + r.spare, r.where);
    a.indices = new_sample(or_any(r.index_type), end + r.spare, r.where);
    for (size_t i = 0; i < a.indices->count; i++)
        set(a.indices, i, (number){i < r.spare || i >= end ? UINT64_MAX : random_below(r.columns)});
    send(a.starts);
    send(a.indices);
    return a;
}

trivet_csr csr_of(sparse a)
{
    return trivet_as_csr(a.values->view, a.indices->view, a.starts->view, a.rows, a.columns);
}

size_t power_law_length(size_t row)
{
    (void)row;
    return (size_t)fmin(1 / (1 - random_unit()), 5000) - random_below(2);
}

static double rounded(trivet_type type, double value)
{
    return type == TRIVET_F32 ? (double)(float)value : value;
}

/* An f32 sum or product that is rounded to f64 first has the same bits. */
static double sum_in_order(trivet_type type, double *terms, size_t count)
{
    do {
        size_t chains = 0;
        for (size_t first = 0; first < count || chains == 0; first += 32) {
            double sum = 0;
            for (size_t i = first; i < first + 32 && i < count; i++)
                sum = rounded(type, sum + terms[i]);
            terms[chains++] = sum;
        }
        count = chains;
    } while (count > 1);
    return terms[0];
}

static void set_product(grid c, double alpha, sparse a, grid b, double beta)
{
    const trivet_type type = c.s->type;
    double *terms = malloc((a.values->count + 1) * sizeof *terms);
    ck_assert_ptr_nonnull(terms);
    for (size_t row = 0; row < a.rows; row++) {
        const size_t start = get(a.starts, row).whole;
        const size_t count = get(a.starts, row + 1).whole - start;
        for (size_t column = 0; column < c.columns; column++) {
            for (size_t i = 0; i < count; i++)
                terms[i] = rounded(type, get(a.values, start + i).real *
                                             value_at(b, get(a.indices, start + i).whole, column));
            const double fresh =
                rounded(type, rounded(type, alpha) * sum_in_order(type, terms, count));
            const double old = rounded(type, rounded(type, beta) * value_at(c, row, column));
            set_value(c, row, column, beta == 0 ? fresh : rounded(type, fresh + old));
        }
    }
    free(terms);
}

void check_spmv(sparse a, double alpha, double beta)
{
    const grid y = {new_sample(a.values->type, a.rows, ANYWHERE), a.rows, 1, 1};
    const grid x = {new_sample(a.values->type, a.columns, ANYWHERE), a.columns, 1, 1};
    if (beta == 0)
        sprinkle_awkward(y.s);
    OK(trivet_spmv(ctx, y.s->view, alpha, csr_of(a), x.s->view, beta, 0));
    set_product(y, alpha, a, x, beta);
    EXPECT(y.s);
}

void check_spmm(sparse a, size_t columns, double alpha, double beta, placement where)
{
    const grid c = new_grid(a.values->type, a.rows, columns, where);
    const grid b = new_grid(a.values->type, a.columns, columns, where);
    if (beta == 0)
        sprinkle_awkward(c.s);
    OK(trivet_spmm(ctx, matrix_of(c), alpha, csr_of(a), matrix_of(b), beta, 0));
    set_product(c, alpha, a, b, beta);
    EXPECT(c.s);
}
