/* Products, bit for bit against the order that docs/matrices.md states. */
#include "tests/suite/matrix/matrix.h"

#include <math.h>

enum {
    LONGEST_K = 70001
};

typedef struct product {
    size_t m;
    size_t n;
    size_t k;
    size_t count;
    double alpha;
    double beta;
    unsigned flags;
    grid c;
    grid a;
    grid b;
} product;

static double term_of_a(const product *p, size_t i, size_t row, size_t t)
{
    const size_t which = p->flags & TRIVET_SHARE_A ? 0 : i;
    return p->flags & TRIVET_TRANSPOSE_A ? value_at(p->a, which * p->k + t, row)
                                         : value_at(p->a, which * p->m + row, t);
}

static double term_of_b(const product *p, size_t i, size_t column, size_t t)
{
    const size_t which = p->flags & TRIVET_SHARE_B ? 0 : i;
    return p->flags & TRIVET_TRANSPOSE_B ? value_at(p->b, which * p->n + column, t)
                                         : value_at(p->b, which * p->k + t, column);
}

static double result_of(const product *p, size_t row, size_t column, order o)
{
    const trivet_type type = p->c.s->type;
    const double alpha = rounded(type, p->alpha);
    const double beta = rounded(type, p->beta);
    const double old = rounded(type, beta * value_at(p->c, row, column));
    if (alpha == 0 || p->k == 0)
        return beta == 0 ? 0 : old;
    static double terms[2][LONGEST_K];
    for (size_t t = 0; t < p->k; t++) {
        terms[0][t] = term_of_a(p, row / p->m, row % p->m, t);
        terms[1][t] = term_of_b(p, row / p->m, column, t);
    }
    const double total = ordered_sum(type, terms[0], terms[1], p->k, o);
    return beta == 0 ? alpha * total : rounded(type, alpha * total) + old;
}

static void expect_results(const product *p, order o)
{
    for (size_t row = 0; row < p->c.rows; row++) {
        for (size_t column = 0; column < p->n; column++)
            set_value(p->c, row, column, result_of(p, row, column, o));
    }
    EXPECT(p->c.s);
    EXPECT(p->a.s);
    EXPECT(p->b.s);
}

static grid new_stack(trivet_type type, size_t count, size_t rows, size_t columns,
                      bool is_transposed, placement where)
{
    return new_grid(type, count * (is_transposed ? columns : rows), is_transposed ? rows : columns,
                    where);
}

static product with_operands(product p, trivet_type type, placement where)
{
    p.c = new_stack(type, p.count, p.m, p.n, false, where);
    p.a = new_stack(type, p.flags & TRIVET_SHARE_A ? 1 : p.count, p.m, p.k,
                    p.flags & TRIVET_TRANSPOSE_A, where);
    p.b = new_stack(type, p.flags & TRIVET_SHARE_B ? 1 : p.count, p.k, p.n,
                    p.flags & TRIVET_TRANSPOSE_B, where);
    return p;
}

static void check_gemm(product p)
{
    const trivet_matrix c = matrix_of(p.c);
    if (p.count == 1)
        OK(trivet_gemm(ctx, c, p.alpha, matrix_of(p.a), matrix_of(p.b), p.beta, p.flags));
    else
        OK(trivet_gemm_batch(ctx, c, p.alpha, matrix_of(p.a), matrix_of(p.b), p.beta, p.count,
                             p.flags));
    expect_results(&p, order_of_gemm(p.m, p.n, p.k));
    free_samples();
}

static const unsigned transposes[] = {0, TRIVET_TRANSPOSE_A, TRIVET_TRANSPOSE_B,
                                      TRIVET_TRANSPOSE_A | TRIVET_TRANSPOSE_B};

static product random_scaling(size_t m, size_t n, size_t k, size_t count, unsigned flags)
{
    return (product){m, n, k, count, random_below(2) ? 1 : -0.7, random_below(2) ? 0 : 1.3, flags};
}

START_TEST(gemm_at_awkward_shapes)
{
    const size_t shapes[][3] = {{0, 3, 2},    {3, 0, 2},    {4, 5, 0},     {1, 1, 1},
                                {1, 70, 33},  {70, 1, 31},  {32, 32, 32},  {33, 31, 65},
                                {64, 64, 48}, {13, 530, 9}, {67, 35, 400}, {7, 9, 511},
                                {7, 9, 512},  {3, 2, 9001}, {2100, 3, 5},  {3, 2100, 5}};
    for (size_t i = 0; i < COUNT_OF(shapes) * COUNT_OF(transposes); i++) {
        const size_t *s = shapes[i / 4];
        check_gemm(with_operands(random_scaling(s[0], s[1], s[2], 1, transposes[i % 4]),
                                 (trivet_type)_i, ANYWHERE));
    }
}
END_TEST

/* Tiles are chosen by how they fill the device, so these batches grow with it. They do not fill it
   evenly, so that groups share tiles. The last shape has a short last slice. */
START_TEST(gemm_in_every_tile)
{
    const trivet_device *device = trivet_context_device(ctx);
    const size_t count = current->cpu_isa ? 1 : 2 * (size_t)device->units + 7;
    const size_t shapes[][3] = {
        {64, 64, 20}, {125, 61, 35}, {128, 128, 72}, {250, 127, 75}, {64, 60, 2337}};
    for (size_t i = 0; i < COUNT_OF(shapes) * COUNT_OF(transposes); i++) {
        const size_t *s = shapes[i / 4];
        const unsigned shares = count > 1 ? TRIVET_SHARE_A | TRIVET_SHARE_B : 0;
        product p = random_scaling(s[0], s[1], s[2], count, transposes[i % 4] | shares);
        p.beta = count > 8 ? 0 : p.beta;
        p = with_operands(p, (trivet_type)_i, i / 4 % 2 ? ANYWHERE : ALIGNED_ON_DEVICE);
        OK(trivet_gemm_batch(ctx, matrix_of(p.c), p.alpha, matrix_of(p.a), matrix_of(p.b), p.beta,
                             count, p.flags));
        for (size_t row = 0; row < p.c.rows; row++) {
            const bool repeats = p.beta == 0 && row >= p.m;
            for (size_t column = 0; column < p.n; column++)
                set_value(p.c, row, column,
                          repeats ? value_at(p.c, row - p.m, column)
                                  : result_of(&p, row, column, order_of_gemm(p.m, p.n, p.k)));
        }
        EXPECT(p.c.s);
        free_samples();
    }
}
END_TEST

START_TEST(gemm_in_batches)
{
    const unsigned shares[] = {0, TRIVET_SHARE_A, TRIVET_SHARE_B};
    for (size_t i = 0; i < 24; i++) {
        const unsigned flags = transposes[i % 4] | shares[i % 3];
        check_gemm(with_operands(i < 12 ? random_scaling(17, 40, 21, 5, flags)
                                        : random_scaling(5, 6, 800, 3, flags),
                                 (trivet_type)_i, ANYWHERE));
    }
    check_gemm(with_operands(random_scaling(3, 3, 3, 0, 0), (trivet_type)_i, ANYWHERE));
}
END_TEST

static void fill_with_nan(grid g)
{
    for (size_t i = 0; i < g.s->count; i++)
        set(g.s, i, (number){.real = NAN});
    send(g.s);
}

START_TEST(zero_scalars_read_nothing)
{
    for (size_t i = 0; i < 8; i++) {
        const product p =
            with_operands((product){40, 33, i % 2 ? 600 : 20, 1, i & 2 ? 0 : 2, i & 4 ? 0 : 0.5},
                          (trivet_type)_i, ANYWHERE);
        if (p.alpha == 0)
            fill_with_nan(p.a);
        if (p.beta == 0)
            fill_with_nan(p.c);
        check_gemm(p);
    }
}
END_TEST

static void make_extreme(sample *s, int centre, size_t spread, bool has_few_digits)
{
    const size_t digits = s->type == TRIVET_F32 ? 24 : 53;
    for (size_t i = 0; i < s->count; i++) {
        const double tail = ldexp((double)random_below(8), -(int)random_below(digits));
        const double size = 1 + (has_few_digits ? tail : random_unit());
        const int exponent = centre + (int)random_below(spread) - (int)spread / 2;
        set(s, i, (number){.real = ldexp(random_below(2) ? size : -size, exponent)});
        if (random_below(30) == 0)
            set(s, i, awkward_number(s->type));
    }
    send(s);
}

/* Short sums over the whole range of exponents, with few digits so that ties are common: this
   holds the baseline's multiply-add in software to the C library's. */
START_TEST(gemm_of_extreme_numbers)
{
    const trivet_type type = (trivet_type)_i;
    const int digits = type == TRIVET_F32 ? 24 : 53;
    const int limit = type == TRIVET_F32 ? 66 : 520;
    const int centres[] = {0, -limit, limit - 8, -limit / 2};
    /* Some of the products are denormal, and a device that flushes those must leave them alone. */
    trivet_context *usual = ctx;
    if (type == TRIVET_F32 && !trivet_context_device(ctx)->is_exact)
        OK(trivet_open_with(
            &ctx, &(trivet_options){sizeof(trivet_options), current->backend, .require_exact = 1}));
    for (size_t i = 0; i < 16; i++) {
        const product p = {90,
                           90,
                           3,
                           1,
                           .alpha = 1,
                           .c = new_grid(type, 90, 90, ANYWHERE),
                           .a = new_grid(type, 90, 3, ANYWHERE),
                           .b = new_grid(type, 3, 90, ANYWHERE)};
        const size_t spread = i & 4 ? 3 : 2 * (size_t)digits;
        make_extreme(p.a.s, centres[i % 4], spread, i & 8);
        make_extreme(p.b.s, centres[i % 4], spread, i & 8);
        check_gemm(p);
    }
    if (ctx != usual)
        trivet_close(ctx);
    ctx = usual;
}
END_TEST

START_TEST(gemv_at_awkward_shapes)
{
    const trivet_type type = (trivet_type)_i;
    const size_t shapes[][2] = {{1, 1},    {5, 0},         {17, 63},   {16, 64},  {70, 129},
                                {3, 2047}, {2, LONGEST_K}, {33, 4100}, {4100, 33}};
    for (size_t i = 0; i < 4 * COUNT_OF(shapes); i++) {
        const size_t m = shapes[i / 4][0];
        const size_t k = shapes[i / 4][1];
        const placement where = i & 2 ? ANYWHERE : ALIGNED_ON_DEVICE;
        product p = random_scaling(m, 1, k, 1, transposes[i % 2]);
        p.a = new_stack(type, 1, m, k, p.flags, where);
        p.b = (grid){new_sample(type, k, where), k, 1, 1};
        p.c = (grid){new_sample(type, m, where), m, 1, 1};
        if (p.beta == 0)
            fill_with_nan(p.c);
        OK(trivet_gemv(ctx, p.c.s->view, p.alpha, matrix_of(p.a), p.b.s->view, p.beta, p.flags));
        expect_results(&p, order_of_gemv(type, m, k, p.flags));
        free_samples();
    }
}
END_TEST

/* A chain of products that underflow is -0, and one that has no term is +0. */
START_TEST(gemv_keeps_the_sign_of_zero)
{
    const trivet_type type = (trivet_type)_i;
    const double tiny = type == TRIVET_F32 ? 0x1p-100 : 0x1p-600;
    const size_t lengths_of_rows[] = {1, 2, 4, 8, 16, 31, 32, 33, 63, 64, 65, 131};
    for (size_t i = 0; i < COUNT_OF(lengths_of_rows); i++) {
        product p = {19, 1, lengths_of_rows[i], 1, .alpha = 1};
        p.a = new_grid(type, p.m, p.k, ANYWHERE);
        p.b = (grid){new_sample(type, p.k, ANYWHERE), p.k, 1, 1};
        p.c = (grid){new_sample(type, p.m, ANYWHERE), p.m, 1, 1};
        for (size_t j = 0; j < p.m * p.k; j++) {
            set_value(p.a, j / p.k, j % p.k, tiny);
            set_value(p.b, j % p.k, 0, -tiny);
        }
        send(p.a.s);
        send(p.b.s);
        OK(trivet_gemv(ctx, p.c.s->view, 1, matrix_of(p.a), p.b.s->view, 0, 0));
        expect_results(&p, order_of_gemv(type, p.m, p.k, false));
    }
}
END_TEST

void add_matrix_cases(TCase *cases)
{
    tcase_add_loop_test(cases, gemm_at_awkward_shapes, TRIVET_F32, TYPE_LIMIT);
    tcase_add_loop_test(cases, gemm_in_every_tile, TRIVET_F32, TYPE_LIMIT);
    tcase_add_loop_test(cases, gemm_in_batches, TRIVET_F32, TYPE_LIMIT);
    tcase_add_loop_test(cases, zero_scalars_read_nothing, TRIVET_F32, TYPE_LIMIT);
    tcase_add_loop_test(cases, gemm_of_extreme_numbers, TRIVET_F32, TYPE_LIMIT);
    tcase_add_loop_test(cases, gemv_at_awkward_shapes, TRIVET_F32, TYPE_LIMIT);
    tcase_add_loop_test(cases, gemv_keeps_the_sign_of_zero, TRIVET_F32, TYPE_LIMIT);
    add_drawn_product_cases(cases);
    add_large_product_cases(cases);
    add_matrix_view_cases(cases);
    add_openblas_cases(cases);
}
