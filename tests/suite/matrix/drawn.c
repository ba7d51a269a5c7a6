/* Products of every type on drawn shapes. The factors are written out as the real matrices that
   docs/matrices.md describes, and then follow its order of sums. */
#include "tests/suite/matrix/matrix.h"

#include "tests/suite/support/formats.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const trivet_type type_triples[][3] = {
    {TRIVET_F32, TRIVET_F32, TRIVET_F32},    {TRIVET_F64, TRIVET_F64, TRIVET_F64},
    {TRIVET_CF32, TRIVET_CF32, TRIVET_CF32}, {TRIVET_CF64, TRIVET_CF64, TRIVET_CF64},
    {TRIVET_I32, TRIVET_I8, TRIVET_I8},      {TRIVET_F32, TRIVET_F16, TRIVET_F16},
    {TRIVET_F32, TRIVET_BF16, TRIVET_F32},   {TRIVET_F32, TRIVET_F32, TRIVET_BF16},
    {TRIVET_F32, TRIVET_F16, TRIVET_BF16}};

/* The grid holds the parts of complex numbers, and the bits of 16-bit floats. */
typedef struct stack {
    trivet_type type;
    grid parts;
    size_t rows; /* of one matrix, as it is stored */
    bool is_transposed;
    bool is_conjugated;
    bool is_shared;
} stack;

typedef struct product {
    size_t m;
    size_t n;
    size_t k;
    size_t count;
    unsigned flags;
    trivet_cf64 alpha;
    trivet_cf64 beta;
    stack c;
    stack a;
    stack b;
} product;

static bool is_half(trivet_type type)
{
    return type == TRIVET_F16 || type == TRIVET_BF16;
}

/* Finite, and no bf16 is so far from 1 that a product is denormal. */
static void draw_halves(sample *s, trivet_type type)
{
    for (size_t i = 0; i < s->count; i++) {
        const uint64_t size =
            type == TRIVET_F16 ? random_below(0x7c00) : 0x3800 + random_below(0x1000);
        set(s, i, (number){size | random_below(2) << 15});
    }
    send(s);
}

static stack new_stack(stack s, size_t count, size_t rows, size_t columns, bool may_have_gaps)
{
    const size_t parts = parts_in(s.type);
    const size_t width = s.is_transposed ? rows : columns;
    const size_t stride = width + (may_have_gaps && random_below(2) ? random_below(9) : 0);
    s.rows = s.is_transposed ? columns : rows;
    const size_t all_rows = (s.is_shared ? 1 : count) * s.rows;
    const size_t length = all_rows > 0 && width > 0 ? (all_rows - 1) * stride + width : 0;
    s.parts =
        (grid){new_sample(is_half(s.type) ? TRIVET_U16 : part_of(s.type), parts * length, ANYWHERE),
               all_rows, parts * width, parts * stride};
    if (is_half(s.type))
        draw_halves(s.parts.s, s.type);
    return s;
}

static trivet_matrix view_of(stack s)
{
    const size_t parts = parts_in(s.type);
    return trivet_as_matrix(trivet_as_type(s.parts.s->view, s.type), s.parts.rows,
                            s.parts.columns / parts, s.parts.stride / parts);
}

static double part_at(const stack *s, size_t matrix, size_t row, size_t column, size_t part)
{
    const size_t r = (s->is_shared ? 0 : matrix) * s->rows + (s->is_transposed ? column : row);
    const size_t c = (s->is_transposed ? row : column) * parts_in(s->type) + part;
    const number n = get(s->parts.s, r * s->parts.stride + c);
    const double value =
        (double)(is_half(s->type) ? decode(s->type, n.whole) : value_of(s->parts.s->type, n));
    return part == 1 && s->is_conjugated ? -value : value;
}

/* The rows of a and then the columns of b, as reals. */
static double *new_lines(const product *p, size_t matrix)
{
    const size_t parts = parts_in(p->c.type);
    const size_t terms = parts * p->k;
    double *lines = calloc((p->m + parts * p->n) * terms + 1, sizeof *lines);
    ck_assert(lines != NULL);
    double *next = lines;
    for (size_t i = 0; i < p->m * terms; i++)
        *next++ = part_at(&p->a, matrix, i / terms, i % terms / parts, i % parts);
    for (size_t column = 0; column < parts * p->n; column++) {
        for (size_t t = 0; t < terms; t++) {
            const double part =
                part_at(&p->b, matrix, t / parts, column / parts, (t + column) % parts);
            *next++ = t % parts > column % parts ? -part : part;
        }
    }
    return lines;
}

static double sum_of(trivet_type type, const double *a, const double *b, size_t terms, order o)
{
    if (is_float(type))
        return ordered_sum(type, a, b, terms, o);
    double sum = 0;
    for (size_t t = 0; t < terms; t++)
        sum += a[t] * b[t];
    return sum;
}

static trivet_cf64 times(trivet_type type, trivet_cf64 factor, trivet_cf64 z)
{
    const double re = rounded(type, factor.re);
    const double im = rounded(type, factor.im);
    const trivet_cf64 direct = {rounded(type, re * z.re), rounded(type, re * z.im)};
    return im == 0 ? direct
                   : (trivet_cf64){rounded(type, direct.re - rounded(type, im * z.im)),
                                   rounded(type, direct.im + rounded(type, im * z.re))};
}

static void set_result(const product *p, size_t row, size_t column, trivet_cf64 sum)
{
    const trivet_type type = part_of(p->c.type);
    const size_t parts = parts_in(p->c.type);
    const size_t at = row * p->c.parts.stride + column * parts;
    const trivet_cf64 old = {part_at(&p->c, 0, row, column, 0),
                             parts == 2 ? part_at(&p->c, 0, row, column, 1) : 0};
    if (type == TRIVET_I32) {
        set(p->c.parts.s, at,
            (number){(uint64_t)(int64_t)p->alpha.re * (uint64_t)(int64_t)sum.re +
                     (uint64_t)(int64_t)p->beta.re * (uint64_t)(int64_t)old.re});
        return;
    }
    const bool has_sum = p->k > 0 && (p->alpha.re != 0 || p->alpha.im != 0);
    const bool has_old = p->beta.re != 0 || p->beta.im != 0;
    const trivet_cf64 first = has_sum ? times(type, p->alpha, sum) : (trivet_cf64){0};
    const trivet_cf64 second = times(type, p->beta, old);
    const trivet_cf64 result = !has_old ? first
                               : !has_sum
                                   ? second
                                   : (trivet_cf64){first.re + second.re, first.im + second.im};
    set(p->c.parts.s, at, (number){.real = result.re});
    if (parts == 2)
        set(p->c.parts.s, at + 1, (number){.real = result.im});
}

static void expect_results(const product *p, order o)
{
    const trivet_type type = part_of(p->c.type);
    const size_t parts = parts_in(p->c.type);
    const size_t terms = parts * p->k;
    for (size_t matrix = 0; matrix < p->count; matrix++) {
        double *lines = new_lines(p, matrix);
        for (size_t i = 0; i < p->m * p->n; i++) {
            const double *row = lines + i / p->n * terms;
            const double *column = lines + (p->m + i % p->n * parts) * terms;
            set_result(p, matrix * p->m + i / p->n, i % p->n,
                       (trivet_cf64){sum_of(type, row, column, terms, o),
                                     parts == 2 ? sum_of(type, row, column + terms, terms, o) : 0});
        }
        free(lines);
    }
    char shape[160];
    snprintf(shape, sizeof shape,
             "%zu of %zu x %zu x %zu with flags %u, alpha %g, %g and beta %g, %g", p->count, p->m,
             p->n, p->k, p->flags, p->alpha.re, p->alpha.im, p->beta.re, p->beta.im);
    expect_at(p->c.parts.s, shape, __LINE__);
    EXPECT(p->a.parts.s);
    EXPECT(p->b.parts.s);
    free_samples();
}

static trivet_cf64 draw_factor(trivet_type type, double usual)
{
    const double wholes[] = {0, 1, -3, INT32_MIN, 123456789};
    const double reals[] = {0, 1, -0.7, 1.3, 2};
    if (random_below(2))
        return (trivet_cf64){usual};
    return (trivet_cf64){(type == TRIVET_I32 ? wholes : reals)[random_below(5)],
                         parts_in(type) == 2 ? reals[random_below(4)] : 0};
}

static void draw_scaling(product *p)
{
    p->alpha = draw_factor(p->c.type, 1);
    p->beta = draw_factor(p->c.type, 0);
    if (p->beta.re != 0 || p->beta.im != 0 || p->c.type == TRIVET_I32)
        return;
    for (size_t i = 0; i < p->c.parts.s->count; i++)
        set(p->c.parts.s, i, (number){.real = NAN});
    send(p->c.parts.s);
}

static bool has_real_scaling(const product *p)
{
    return p->alpha.im == 0 && p->beta.im == 0;
}

static void check_gemm(const trivet_type *types, product p)
{
    p.c = new_stack((stack){types[0]}, p.count, p.m, p.n, true);
    p.a = new_stack((stack){types[1], .is_transposed = p.flags & TRIVET_TRANSPOSE_A,
                            .is_conjugated = p.flags & TRIVET_CONJUGATE_A,
                            .is_shared = p.flags & TRIVET_SHARE_A},
                    p.count, p.m, p.k, true);
    p.b = new_stack((stack){types[2], .is_transposed = p.flags & TRIVET_TRANSPOSE_B,
                            .is_conjugated = p.flags & TRIVET_CONJUGATE_B,
                            .is_shared = p.flags & TRIVET_SHARE_B},
                    p.count, p.k, p.n, true);
    draw_scaling(&p);
    const trivet_matrix c = view_of(p.c);
    const trivet_matrix a = view_of(p.a);
    const trivet_matrix b = view_of(p.b);
    if (p.count == 1)
        OK(has_real_scaling(&p) ? trivet_gemm(ctx, c, p.alpha.re, a, b, p.beta.re, p.flags)
                                : trivet_gemm_complex(ctx, c, p.alpha, a, b, p.beta, p.flags));
    else
        OK(has_real_scaling(&p)
               ? trivet_gemm_batch(ctx, c, p.alpha.re, a, b, p.beta.re, p.count, p.flags)
               : trivet_gemm_batch_complex(ctx, c, p.alpha, a, b, p.beta, p.count, p.flags));
    const size_t parts = parts_in(types[0]);
    expect_results(&p, order_of_gemm(p.m, parts * p.n, parts * p.k));
}

/* As x times the transpose of the matrix. */
static void check_gemv(const trivet_type *types, size_t m, size_t k, unsigned flags)
{
    product p = {1, m, k, 1, flags};
    p.c = new_stack((stack){types[0]}, 1, 1, m, false);
    p.a = new_stack((stack){types[2]}, 1, 1, k, false);
    p.b = new_stack((stack){types[1], .is_transposed = !(flags & TRIVET_TRANSPOSE_A),
                            .is_conjugated = flags & TRIVET_CONJUGATE_A},
                    1, k, m, true);
    draw_scaling(&p);
    const trivet_array y = view_of(p.c).array;
    const trivet_array x = view_of(p.a).array;
    OK(has_real_scaling(&p) ? trivet_gemv(ctx, y, p.alpha.re, view_of(p.b), x, p.beta.re, flags)
                            : trivet_gemv_complex(ctx, y, p.alpha, view_of(p.b), x, p.beta, flags));
    expect_results(&p, order_of_gemv(part_of(types[0]), m, parts_in(types[0]) * k,
                                     flags & TRIVET_TRANSPOSE_A));
}

/* Evenly in the logarithm. */
static size_t draw_size(size_t longest)
{
    return (size_t)pow((double)longest + 1, random_unit());
}

static unsigned draw_flags(unsigned among)
{
    return (unsigned)random_bits() & among;
}

enum {
    OF_A = TRIVET_TRANSPOSE_A | TRIVET_CONJUGATE_A,
    OF_FACTORS = OF_A | TRIVET_TRANSPOSE_B | TRIVET_CONJUGATE_B,
    MAX_TERMS = 1500000,
    MAX_ELEMENTS = 150000
};

static bool is_quick(product p)
{
    return p.count * p.m * p.n * p.k <= MAX_TERMS &&
           p.count * (p.m * p.n + (p.m + p.n) * p.k) <= MAX_ELEMENTS;
}

static size_t draws(void)
{
    return getenv("TRIVET_TEST_QUICK") || !current->cpu_isa ? 24 : 120;
}

START_TEST(gemm_on_drawn_shapes)
{
    for (size_t done = 0; done < draws();) {
        const product p = {draw_size(5000), draw_size(5000), draw_size(5000) - (done % 16 == 15), 1,
                           draw_flags(OF_FACTORS)};
        if (is_quick(p))
            check_gemm(type_triples[_i], p);
        done += is_quick(p);
    }
    for (unsigned i = 0; i < 16; i++)
        check_gemm(type_triples[_i],
                   (product){1, 6, 7, 1, i % 2 ? TRIVET_TRANSPOSE_A : draw_flags(OF_FACTORS)});
    check_gemm(type_triples[_i], (product){3, 4, 0, 1});
}
END_TEST

/* Wide and deep enough for the CPU to pack both factors, more than once. */
START_TEST(gemm_of_packed_factors)
{
    const bool is_complex = parts_in(type_triples[_i][0]) == 2;
    const size_t terms = type_triples[_i][0] == TRIVET_I32 ? 500 : is_complex ? 200 : 400;
    check_gemm(type_triples[_i],
               (product){53, is_complex ? 267 : 533, terms, 1, draw_flags(OF_FACTORS)});
}
END_TEST

START_TEST(batches_on_drawn_shapes)
{
    for (size_t done = 0; done < draws() / 2;) {
        const unsigned shares = draw_flags(TRIVET_SHARE_A | TRIVET_SHARE_B);
        const product p = {draw_size(40), draw_size(40), draw_size(done % 4 ? 40 : 2000),
                           1 + draw_size(300), draw_flags(OF_FACTORS) | draw_flags(shares)};
        if (is_quick(p))
            check_gemm(type_triples[_i], p);
        done += is_quick(p);
    }
}
END_TEST

START_TEST(gemv_on_drawn_shapes)
{
    for (size_t done = 0; done < draws();) {
        const product p = {1, draw_size(20000), draw_size(20000), 1};
        if (is_quick(p))
            check_gemv(type_triples[_i], p.n, p.k, draw_flags(OF_A));
        done += is_quick(p);
    }
    /* The last slice has three terms, and then there are enough bytes for threads. */
    check_gemv(type_triples[_i], 5, 34 * 1056 + 3, 0);
    check_gemv(type_triples[_i], 530, 2100, draw_flags(OF_A));
    check_gemv(type_triples[_i], 3, 0, 0);
}
END_TEST

/* The CPU has a way for each short length of row, and for each small number of rows. */
START_TEST(products_of_thin_matrices)
{
    for (size_t side = 1; side <= 70; side += current->cpu_isa ? 1 : 7) {
        check_gemv(type_triples[_i], 1 + random_below(40), side, 0);
        check_gemv(type_triples[_i], 33 + random_below(40), 1 + side % 5, 0);
        check_gemv(type_triples[_i], side, 1 + random_below(600), TRIVET_TRANSPOSE_A);
        const size_t thin = 1 + random_below(side % 2 ? 2 : 9);
        const size_t k = 13 + random_below(10);
        const size_t count = 1 + random_below(2);
        check_gemm(type_triples[_i], (product){thin, 5 * side, k, count, draw_flags(OF_FACTORS)});
        check_gemm(type_triples[_i], (product){5 * side, thin, k, count, draw_flags(OF_FACTORS)});
    }
}
END_TEST

/* Under a limit on its memory, a GPU recodes the factors in pieces. */
START_TEST(gemm_with_little_memory)
{
    const product shapes[] = {
        {700, 3, 250, 1}, {3, 700, 250, 1}, {5, 6, 30000, 1}, {9, 8, 100, 200}};
    trivet_context *usual = ctx;
    OK(trivet_open_with(&ctx, &(trivet_options){sizeof(trivet_options), current->backend,
                                                .memory_limit = 8 << 20}));
    for (size_t i = 0; i < 2 * COUNT_OF(shapes); i++) {
        product p = shapes[i / 2];
        p.flags = i % 2 ? OF_FACTORS : 0;
        check_gemm(type_triples[_i ? 2 : 8], p);
    }
    trivet_close(ctx);
    ctx = usual;
}
END_TEST

START_TEST(sums_of_i8_wrap)
{
    const size_t terms = 140001; /* 2^14 times this is over 2^31 */
    sample *factor = new_sample(TRIVET_I8, terms, ANYWHERE);
    sample *results = new_sample(TRIVET_I32, 3, ANYWHERE);
    for (size_t i = 0; i < terms; i++)
        set(factor, i, number_from(TRIVET_I8, -128));
    send(factor);
    const trivet_matrix row = trivet_as_matrix(factor->view, 1, terms, terms);
    const trivet_matrix column = trivet_as_matrix(factor->view, terms, 1, 1);
    OK(trivet_gemm(ctx, trivet_as_matrix(results->view, 1, 1, 1), 1, row, column, 0, 0));
    OK(trivet_gemv(ctx, trivet_slice(results->view, 1, 1), 1, row, factor->view, 0, 0));
    OK(trivet_gemv(ctx, trivet_slice(results->view, 2, 1), 1, column, factor->view, 0,
                   TRIVET_TRANSPOSE_A));
    for (size_t i = 0; i < 3; i++)
        set(results, i, (number){terms * 128 * 128});
    EXPECT(results);
}
END_TEST

/* Times 1, in a matrix and as a vector. A device that flushes denormals is given none. */
START_TEST(every_half_is_widened)
{
    const trivet_type type = _i ? TRIVET_BF16 : TRIVET_F16;
    const size_t count = 1 << 16;
    sample *halves = new_sample(TRIVET_U16, count, ANYWHERE);
    const bool skips_denormals = _i && !trivet_context_device(ctx)->is_exact;
    for (size_t i = 0; i < count; i++)
        set(halves, i, (number){skips_denormals && (i & 0x7f80) == 0 ? 0 : i});
    send(halves);
    const trivet_matrix a = trivet_as_matrix(trivet_as_type(halves->view, type), count, 1, 1);
    const trivet_array one = trivet_scalar(type, 1);
    for (int uses_gemv = 0; uses_gemv < 2; uses_gemv++) {
        sample *out = new_sample(TRIVET_F32, count, ANYWHERE);
        OK(uses_gemv ? trivet_gemv(ctx, out->view, 1, a, one, 0, 0)
                     : trivet_gemm(ctx, trivet_as_matrix(out->view, count, 1, 1), 1, a,
                                   trivet_as_matrix(one, 1, 1, 1), 0, 0));
        for (size_t i = 0; i < count; i++)
            set(out, i, (number){.real = (double)decode(type, get(halves, i).whole) + 0.0});
        EXPECT(out);
    }
}
END_TEST

void add_drawn_product_cases(TCase *cases)
{
    tcase_add_loop_test(cases, gemm_on_drawn_shapes, 0, COUNT_OF(type_triples));
    tcase_add_loop_test(cases, gemm_of_packed_factors, 0, COUNT_OF(type_triples));
    tcase_add_loop_test(cases, batches_on_drawn_shapes, 0, COUNT_OF(type_triples));
    tcase_add_loop_test(cases, gemv_on_drawn_shapes, 0, COUNT_OF(type_triples));
    tcase_add_loop_test(cases, products_of_thin_matrices, 0, COUNT_OF(type_triples));
    tcase_add_loop_test(cases, gemm_with_little_memory, 0, 2);
    tcase_add_test(cases, sums_of_i8_wrap);
    tcase_add_loop_test(cases, every_half_is_widened, 0, 2);
}
