/* The functions of math.h whose results the language approximates. */
#include "tests/suite/language/accuracy_trv.h"
#include "tests/suite/language/indirect_math_trv.h"
#include "tests/suite/language/inexact_f32_trv.h"
#include "tests/suite/language/inexact_f64_trv.h"
#include "tests/suite/language/math_arguments.h"
#include "tests/suite/language/math_list.h"
#include "tests/suite/language/math_names_trv.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long double inverse_root(long double x)
{
    return 1 / sqrtl(x);
}

/* glibc's powl is wrong for minus infinity to the power -2^63. */
static long double power_of(long double x, long double y)
{
    return isinf(x) ? pow((double)x, (double)y) : powl(x, y);
}

#define powl power_of
#define rsqrtl inverse_root
#define OF_ONE(single, twin, wide, single_bound, twin_bound)                                       \
    {{#single, #twin}, {single_bound, twin_bound}, wide, NULL},
#define OF_TWO(single, twin, wide, single_bound, twin_bound)                                       \
    {{#single, #twin}, {single_bound, twin_bound}, NULL, wide},

static const struct {
    const char *names[2];
    int bounds[2];
    long double (*of_one)(long double);
    long double (*of_two)(long double, long double);
} functions[INEXACT_COUNT] = {INEXACT_OF_ONE(OF_ONE) INEXACT_OF_TWO(OF_TWO)};

static trivet_status evaluate_on(trivet_context *on, trivet_array out, trivet_array x,
                                 trivet_array y, int function)
{
    return (out.type == TRIVET_F32 ? inexact_f32 : inexact_f64)(on, trivet_range1(out.count), out,
                                                                x, y, function);
}

/* In units of the last place. A wrong sign, a wrong NaN, or a missed zero or infinity is endless.
 */
static double error_of(trivet_type type, double found, long double exact)
{
    const bool is_f32 = type == TRIVET_F32;
    if (isnan(found) || isnan(exact))
        return isnan(found) && isnan(exact) ? 0 : INFINITY;
    if (!signbit(found) != !signbit(exact))
        return INFINITY;
    if (exact == 0 || isinf(exact))
        return found == exact ? 0 : INFINITY;
    const int highest = is_f32 ? FLT_MAX_EXP : DBL_MAX_EXP;
    const int lowest = is_f32 ? FLT_MIN_EXP : DBL_MIN_EXP;
    const long double beyond = ldexpl(1, highest);
    int exponent;
    frexpl(exact, &exponent);
    exponent = exponent < lowest ? lowest : exponent > highest ? highest : exponent;
    const long double gap = fminl(fabs(found), beyond) - fminl(fabsl(exact), beyond);
    return (double)ldexpl(fabsl(gap), (is_f32 ? FLT_MANT_DIG : DBL_MANT_DIG) - exponent);
}

/* Most powers get an exponent that keeps the result in range. */
static void suit_to_pow(sample *x, sample *y)
{
    const double reach = x->type == TRIVET_F32 ? 104 : 745;
    for (size_t i = SPECIAL_PAIRS; i < x->count; i += 2) {
        const double base = get(x, i).real;
        const double power = (2 * random_unit() - 1) * reach / log(fabs(base));
        set(y, i, number_from(y->type, base < 0 ? rint(power) : power));
    }
}

static void expect_within_bound(int function, const sample *out, const sample *x, const sample *y)
{
    const bool is_f64 = out->type == TRIVET_F64;
    const char *name = functions[function].names[is_f64];
    double worst = 0;
    for (size_t i = 0; i < out->count; i++) {
        const double a = get(x, i).real;
        const double b = get(y, i).real;
        const long double exact = functions[function].of_one ? functions[function].of_one(a)
                                                             : functions[function].of_two(a, b);
        const double error = error_of(out->type, get(out, i).real, exact);
        if (error * 10 > functions[function].bounds[is_f64])
            ck_abort_msg("%s of %a, %a is %a, which is %g ulp from %La", name, a, b,
                         get(out, i).real, error, exact);
        worst = fmax(worst, error);
    }
    printf("# %s: at most %.3f ulp in %zu\n", name, worst, out->count);
    ck_assert_double_gt(worst, 0.49);
}

/* TRIVET_TEST_MATH_COUNT asks for a longer search. */
START_TEST(functions_have_the_baselines_bits_and_small_errors)
{
    const char *given = getenv("TRIVET_TEST_MATH_COUNT");
    const size_t count =
        SPECIAL_PAIRS + (given ? strtoul(given, NULL, 10) : 20000 + random_below(99));
    const trivet_type type = _i % 2 ? TRIVET_F64 : TRIVET_F32;
    const int function = _i / 2;
    sample *x = new_sample(type, count, ANYWHERE);
    sample *y = new_sample(type, count, ANYWHERE);
    sample *out = new_sample(type, count, ANYWHERE);
    draw_arguments(x, y);
    if (function == NUMBER_pow)
        suit_to_pow(x, y);
    send(x);
    send(y);
    OK(evaluate_on(ctx, out->view, x->view, y->view, function));
    trivet_context *baseline = open_baseline();
    OK(evaluate_on(baseline, mirror_of(out), mirror_of(x), mirror_of(y), function));
    trivet_close(baseline);
    EXPECT(out);
    if (TRUSTS_C_LIBRARY && LDBL_MANT_DIG > DBL_MANT_DIG)
        expect_within_bound(function, out, x, y);
}
END_TEST

/* A CUDA GPU is quick enough to try every float. */
START_TEST(float_functions_are_near_the_double_ones)
{
    const bool tries_all = strcmp(current->backend, "cuda") == 0 && !getenv("TRIVET_TEST_QUICK");
    const uint32_t stride = tries_all ? 1 : 32771;
    const uint64_t steps = (uint64_t)(UINT32_MAX / stride) + 1;
    const size_t count = tries_all ? (size_t)1 << 23 : (size_t)steps;
    const trivet_range range = trivet_range1(count);
    trivet_array x[2];
    trivet_array y[2];
    trivet_array out[2];
    for (size_t k = 0; k < 2; k++) {
        OK(trivet_alloc(ctx, &x[k], k ? TRIVET_F64 : TRIVET_F32, count));
        OK(trivet_alloc(ctx, &y[k], x[k].type, count));
        OK(trivet_alloc(ctx, &out[k], x[k].type, count));
    }
    uint32_t worst = 0;
    for (uint64_t first = 0; first < steps; first += count) {
        OK(step_through_floats(ctx, range, x[0], y[0], x[1], y[1], (uint32_t)first, stride));
        OK(evaluate_on(ctx, out[0], x[0], y[0], _i));
        OK(evaluate_on(ctx, out[1], x[1], y[1], _i));
        OK(find_worst_error(ctx, range, trivet_host(&worst, 1), out[0], out[1]));
    }
    for (size_t k = 0; k < 2; k++) {
        trivet_free(&x[k]);
        trivet_free(&y[k]);
        trivet_free(&out[k]);
    }
    printf("# %s: at most %.3f ulp, at a stride of %u\n", functions[_i].names[0], worst / 1000.0,
           stride);
    ck_assert_uint_ge(worst, 499);
    ck_assert_int_le(worst, 100 * (intmax_t)functions[_i].bounds[0]);
}
END_TEST

static void expect_exactly(trivet_type type, int function, double x, double y, double wanted)
{
    double cells[3];
    store_number(type, &cells[1], 0, number_from(type, x));
    store_number(type, &cells[2], 0, number_from(type, y));
    OK(evaluate_on(ctx, trivet_view(&cells[0], type, 1), trivet_view(&cells[1], type, 1),
                   trivet_view(&cells[2], type, 1), function));
    const double found = load_number(type, cells, 0).real;
    ck_assert_msg(found == wanted, "%s of %a, %a is %a",
                  functions[function].names[type == TRIVET_F64], x, y, found);
}

START_TEST(whole_answers_are_exact)
{
    const trivet_type type = _i ? TRIVET_F64 : TRIVET_F32;
    for (int n = _i ? -1074 : -149; n < (_i ? 1024 : 128); n += _i ? 9 : 2) {
        expect_exactly(type, NUMBER_exp2, n, 0, ldexp(1, n));
        expect_exactly(type, NUMBER_log2, ldexp(1, n), 0, n);
    }
    double power = 1;
    for (int n = 0; n <= (_i ? 22 : 10); n++) {
        expect_exactly(type, NUMBER_log10, power, 0, n);
        expect_exactly(type, NUMBER_cbrt, n * n * n, 0, n);
        expect_exactly(type, NUMBER_hypot, 3 * n, 4 * n, 5 * n);
        if (type == TRIVET_F64)
            expect_exactly(type, NUMBER_pow, 10, n, power);
        power *= 10;
    }
}
END_TEST

START_TEST(a_source_keeps_its_own_meanings_of_math_names)
{
    const float x = 8;
    float out;
    OK(use_own_names(ctx, trivet_range1(1), trivet_host(&out, 1), trivet_host(&x, 1)));
    ck_assert_float_eq(out, 9 * 10 * 11 + 4 * 5 * 6 + 2 * 3 + 3 + 2);
}
END_TEST

START_TEST(a_function_means_the_same_through_a_macro)
{
    const float x = 3;
    double out[7];
    OK(call_indirectly(ctx, trivet_range1(1), trivet_host(out, 7), trivet_host(&x, 1), -5));
    const double expected[] = {sqrt(3), 4 + 0x3p-23, -4, 8, 0x7fc00000, 0x7fc00000, 2};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        ck_assert_msg(out[i] == expected[i], "result %zu is %a", i, out[i]);
}
END_TEST

void add_inexact_math_cases(TCase *cases)
{
    tcase_add_loop_test(cases, functions_have_the_baselines_bits_and_small_errors, 0,
                        2 * INEXACT_COUNT);
    tcase_add_loop_test(cases, float_functions_are_near_the_double_ones, 0, INEXACT_COUNT);
    tcase_add_loop_test(cases, whole_answers_are_exact, 0, 2);
    tcase_add_test(cases, a_function_means_the_same_through_a_macro);
    tcase_add_test(cases, a_source_keeps_its_own_meanings_of_math_names);
}
