/* The functions of math.h that have one right answer, against the C library's. */
#include "tests/suite/language/exact_f32_trv.h"
#include "tests/suite/language/exact_f64_trv.h"
#include "tests/suite/language/math_arguments.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

/* Where C leaves a choice, these make the one that docs/kernel-math.md states. */

static int64_t saturated(double whole)
{
    if (isnan(whole))
        return 0;
    return whole >= 0x1p63 ? INT64_MAX : whole <= -0x1p63 ? INT64_MIN : (int64_t)whole;
}

static double stated_remquo(double x, double y, int *quotient)
{
    const double rest = remquo(x, y, quotient);
    *quotient = isnan(rest) ? 0 : *quotient % 8;
    return rest;
}

static double stated_frexp(double x, int *exponent)
{
    const double fraction = frexp(x, exponent);
    *exponent = isfinite(x) ? *exponent : 0;
    return fraction;
}

static int stated_ilogb(double x)
{
    return x == 0 ? INT_MIN : isfinite(x) ? ilogb(x) : INT_MAX;
}

#define lround(x) saturated(round((double)(x)))
#define llround lround
#define lroundf lround
#define llroundf lround
#define lrint(x) saturated(rint((double)(x)))
#define llrint lrint
#define lrintf lrint
#define llrintf lrint
#define fmin(a, b) ((a) == (b) ? (a) : fmin((double)(a), (double)(b)))
#define fmax(a, b) ((a) == (b) ? (a) : fmax((double)(a), (double)(b)))
#define fminf (float)fmin
#define fmaxf (float)fmax
#define remquo stated_remquo
#define remquof (float)stated_remquo
#define frexp stated_frexp
#define frexpf (float)stated_frexp
#define ilogb stated_ilogb
#define ilogbf stated_ilogb

#define HELPER static
#define GLOBAL
#define REAL float
#define PICK(single, twin) single
#include "tests/suite/language/exact_calls.h"
#undef REAL
#undef PICK
#define REAL double
#define PICK(single, twin) twin
#include "tests/suite/language/exact_calls.h"

enum {
    FIRST_PREDICATE = 7,
    LAST_PREDICATE = 17
};

static void ask_c_library(sample *values, sample *integers, const sample *x, const sample *y,
                          const int *n)
{
    for (size_t i = 0; i < x->count; i++) {
        const double a = get(x, i).real;
        const double b = get(y, i).real;
        int64_t *row = (int64_t *)integers->mirror + i * EXACT_INTEGERS;
        if (x->type == TRIVET_F32) {
            exact_values_f32((float *)values->mirror + i * EXACT_VALUES, (float)a, (float)b, n[i]);
            exact_integers_f32(row, (float)a, (float)b, n[i]);
        } else {
            exact_values_f64((double *)values->mirror + i * EXACT_VALUES, a, b, n[i]);
            exact_integers_f64(row, a, b, n[i]);
        }
        for (size_t k = FIRST_PREDICATE; k <= LAST_PREDICATE; k++)
            row[k] = row[k] != 0;
    }
}

START_TEST(exact_functions_give_the_c_librarys_answers)
{
    const trivet_type type = _i ? TRIVET_F64 : TRIVET_F32;
    const size_t count = SPECIAL_PAIRS + 30000 + random_below(99);
    sample *x = new_sample(type, count, ANYWHERE);
    sample *y = new_sample(type, count, ANYWHERE);
    sample *n = new_sample(TRIVET_I32, count, ANYWHERE);
    sample *values = new_sample(type, count * EXACT_VALUES, ANYWHERE);
    sample *integers = new_sample(TRIVET_I64, count * EXACT_INTEGERS, ANYWHERE);
    draw_arguments(x, y);
    for (size_t i = 0; i < count; i++)
        ((int *)n->mirror)[i] %= i % 8 ? 2200 : INT_MAX;
    send(x);
    send(y);
    send(n);
    const trivet_range range = trivet_range1(count);
    OK((_i ? exact_f64 : exact_f32)(ctx, range, values->view, integers->view, x->view, y->view,
                                    n->view));
    if (TRUSTS_C_LIBRARY) {
        ask_c_library(values, integers, x, y, n->mirror);
    } else {
        trivet_context *baseline = open_baseline();
        OK((_i ? exact_f64 : exact_f32)(baseline, range, mirror_of(values), mirror_of(integers),
                                        mirror_of(x), mirror_of(y), mirror_of(n)));
        trivet_close(baseline);
    }
    EXPECT(values);
    EXPECT(integers);
}
END_TEST

START_TEST(results_are_stored_in_any_memory)
{
    const float x[4] = {1, 5, -0.375F, 7000};
    const int wanted_exponents[4] = {1, 3, -1, 13};
    const float wanted_wholes[4] = {6, -6, 5, 4};
    int exponents[4] = {0};
    float wholes[4] = {0};
    OK(store_parts(ctx, trivet_range1(4), trivet_host(exponents, 4), trivet_host(wholes, 4),
                   trivet_host(x, 4)));
    for (size_t i = 0; i < 4; i++) {
        ck_assert_int_eq(exponents[i], wanted_exponents[i]);
        ck_assert_float_eq(wholes[i], wanted_wholes[i]);
    }
}
END_TEST

void add_exact_math_cases(TCase *cases)
{
    tcase_add_loop_test(cases, exact_functions_give_the_c_librarys_answers, 0, 2);
    tcase_add_test(cases, results_are_stored_in_any_memory);
}
