/* Complex arithmetic in kernels. In each case, _i chooses cf32 or cf64. */
#include "tests/suite/language/numbers32_trv.h"
#include "tests/suite/language/numbers64_trv.h"
#include "tests/suite/support/formats.h"

#include <math.h>

static const trivet_type complexes[] = {TRIVET_CF32, TRIVET_CF64};

static trivet_array pairs_of(const sample *s)
{
    return trivet_as_type(s->view, complexes[s->type == TRIVET_F64]);
}

static number times(const sample *a, size_t i, const sample *b, size_t j)
{
    return apply(a->type, TRIVET_MUL, get(a, i), get(b, j));
}

START_TEST(each_product_is_rounded_before_it_is_added)
{
    const trivet_type t = part_of(complexes[_i]);
    const size_t n = 3000 + random_below(999);
    const sample *a = new_sample(t, 2 * n, ANYWHERE);
    const sample *b = new_sample(t, 2 * n, ANYWHERE);
    sample *out = new_sample(t, 4 * n, ANYWHERE);
    const number re = {.real = 0.125};
    const number im = {.real = -1.375};
    OK(_i ? combine_cf64(ctx, trivet_range1(n), pairs_of(out), pairs_of(a), pairs_of(b),
                         (trivet_cf64){re.real, im.real})
          : combine_cf32(ctx, trivet_range1(n), pairs_of(out), pairs_of(a), pairs_of(b),
                         (trivet_cf32){(float)re.real, (float)im.real}));
    for (size_t i = 0; i < 2 * n; i += 2) {
        const number first = apply(t, TRIVET_SUB, times(a, i, b, i), times(a, i + 1, b, i + 1));
        const number second = apply(t, TRIVET_ADD, times(a, i, b, i + 1), times(a, i + 1, b, i));
        const number down = apply(t, TRIVET_MUL, get(a, i + 1), (number){.real = -im.real});
        set(out, i, apply(t, TRIVET_ADD, first, re));
        set(out, i + 1, apply(t, TRIVET_ADD, second, im));
        set(out, 2 * n + i, apply(t, TRIVET_SUB, apply(t, TRIVET_MUL, get(a, i), im), get(b, i)));
        set(out, 2 * n + i + 1, apply(t, TRIVET_SUB, down, get(b, i + 1)));
    }
    EXPECT(out);
}
END_TEST

/* Leaves the quotients in out's mirror, and then each abs with its norm. They are the CPU's bits.
 */
static void divide(sample *out, const sample *a, const sample *b)
{
    const trivet_type type = pairs_of(a).type;
    const size_t n = a->count / 2;
    trivet_context *cpu;
    OK(trivet_open_with(&cpu, &(trivet_options){sizeof(trivet_options), "cpu", 1, "baseline"}));
    const trivet_status status = (type == TRIVET_CF64 ? divide_cf64 : divide_cf32)(
        cpu, trivet_range1(n), trivet_view(out->mirror, type, 2 * n),
        trivet_view(a->mirror, type, n), trivet_view(b->mirror, type, n));
    trivet_close(cpu);
    OK(status);
    OK((type == TRIVET_CF64 ? divide_cf64 : divide_cf32)(ctx, trivet_range1(n), pairs_of(out),
                                                         pairs_of(a), pairs_of(b)));
    EXPECT(out);
}

/* The numbers are of three sizes: near 1, and where squares overflow or vanish. */
START_TEST(quotients_and_lengths_are_accurate_at_any_size)
{
    const trivet_type t = part_of(complexes[_i]);
    const size_t n = 3000 + random_below(999);
    const long double unit = _i ? 0x1p-53L : 0x1p-24L;
    sample *a = new_sample(t, 2 * n, ANYWHERE);
    sample *b = new_sample(t, 2 * n, ANYWHERE);
    sample *out = new_sample(t, 4 * n, ANYWHERE);
    for (size_t i = 0; i < 2 * n; i++) {
        const int exponent = ((int)(i / 2 % 3) - 1) * (_i ? 900 : 85);
        set(a, i, number_from(t, ldexp(random_unit() - 0.5, exponent)));
        set(b, i, number_from(t, ldexp(random_unit() - 0.5, exponent)));
    }
    send(a);
    send(b);
    divide(out, a, b);
    for (size_t i = 0; i < 2 * n; i += 2) {
        const long double p = get(a, i).real;
        const long double q = get(a, i + 1).real;
        const long double size = hypotl(get(b, i).real, get(b, i + 1).real);
        const long double r = get(b, i).real / size;
        const long double s = get(b, i + 1).real / size;
        const long double length = hypotl(p, q);
        ck_assert(hypotl(get(out, i).real - (p * r + q * s) / size,
                         get(out, i + 1).real - (q * r - p * s) / size) <=
                  6 * unit * length / size);
        ck_assert(fabsl(get(out, 2 * n + i).real - length) <= 2 * unit * length);
        ck_assert(get(out, 2 * n + i + 1).real ==
                  apply(t, TRIVET_ADD, times(a, i, a, i), times(a, i + 1, a, i + 1)).real);
    }
}
END_TEST

START_TEST(zero_and_infinity_give_what_is_documented)
{
    /* The two numbers, their quotient, and the first one's abs. */
    static const double cases[][7] = {{3, -4, 0, 0, INFINITY, -INFINITY, 5},
                                      {0, 0, 0, 0, NAN, NAN, 0},
                                      {3, 4, INFINITY, 1, 0, 0, 5},
                                      {NAN, -INFINITY, 1, 1, NAN, NAN, INFINITY},
                                      {1, NAN, 0, 2, NAN, NAN, NAN}};
    const trivet_type t = part_of(complexes[_i]);
    const size_t n = COUNT_OF(cases);
    sample *a = new_sample(t, 2 * n, ANYWHERE);
    sample *b = new_sample(t, 2 * n, ANYWHERE);
    sample *out = new_sample(t, 4 * n, ANYWHERE);
    for (size_t i = 0; i < 2 * n; i++) {
        set(a, i, (number){.real = cases[i / 2][i % 2]});
        set(b, i, (number){.real = cases[i / 2][2 + i % 2]});
    }
    send(a);
    send(b);
    divide(out, a, b);
    for (size_t i = 0; i < 2 * n; i++) {
        set(out, i, (number){.real = cases[i / 2][4 + i % 2]});
        set(out, 2 * n + i / 2 * 2, (number){.real = cases[i / 2][6]});
    }
    EXPECT(out);
}
END_TEST

void add_complex_cases(TCase *cases)
{
    tcase_add_loop_test(cases, each_product_is_rounded_before_it_is_added, 0, 2);
    tcase_add_loop_test(cases, quotients_and_lengths_are_accurate_at_any_size, 0, 2);
    tcase_add_loop_test(cases, zero_and_infinity_give_what_is_documented, 0, 2);
}
