#include "tests/suite/language/inexact_f32_trv.h"
#include "tests/suite/language/inexact_f64_trv.h"
#include "tests/suite/language/math_arguments.h"
#include "tests/suite/language/math_list.h"
#include "tests/suite/support/tensor.h"

#include <math.h>

/* MinGW's sqrt rounds twice, and its round takes the double below a half to 1. */
#ifdef __MINGW32__
#include <emmintrin.h>

static double square_root(double x)
{
    return _mm_cvtsd_f64(_mm_sqrt_pd(_mm_set1_pd(x)));
}

static double nearest(double x)
{
    return fabs(x - trunc(x)) >= 0.5 ? trunc(x) + copysign(1, x) : trunc(x);
}
#else
#define square_root sqrt
#define nearest round
#endif

static double negated(double x)
{
    return -x;
}

/* Each is exact, or else has the bits of the kernel language's function with that number. */
static const struct {
    double (*exact)(double);
    int number;
} references[] = {[TRIVET_FN_ABS] = {fabs},
                  [TRIVET_FN_NEGATE] = {negated},
                  [TRIVET_FN_SQRT] = {square_root},
                  [TRIVET_FN_RSQRT].number = NUMBER_rsqrt,
                  [TRIVET_FN_CBRT].number = NUMBER_cbrt,
                  [TRIVET_FN_FLOOR] = {floor},
                  [TRIVET_FN_CEIL] = {ceil},
                  [TRIVET_FN_TRUNC] = {trunc},
                  [TRIVET_FN_ROUND] = {nearest},
                  [TRIVET_FN_RINT] = {rint},
                  [TRIVET_FN_EXP].number = NUMBER_exp,
                  [TRIVET_FN_EXP2].number = NUMBER_exp2,
                  [TRIVET_FN_EXPM1].number = NUMBER_expm1,
                  [TRIVET_FN_LOG].number = NUMBER_log,
                  [TRIVET_FN_LOG2].number = NUMBER_log2,
                  [TRIVET_FN_LOG10].number = NUMBER_log10,
                  [TRIVET_FN_LOG1P].number = NUMBER_log1p,
                  [TRIVET_FN_SIN].number = NUMBER_sin,
                  [TRIVET_FN_COS].number = NUMBER_cos,
                  [TRIVET_FN_TAN].number = NUMBER_tan,
                  [TRIVET_FN_ASIN].number = NUMBER_asin,
                  [TRIVET_FN_ACOS].number = NUMBER_acos,
                  [TRIVET_FN_ATAN].number = NUMBER_atan,
                  [TRIVET_FN_SINH].number = NUMBER_sinh,
                  [TRIVET_FN_COSH].number = NUMBER_cosh,
                  [TRIVET_FN_TANH].number = NUMBER_tanh,
                  [TRIVET_FN_ASINH].number = NUMBER_asinh,
                  [TRIVET_FN_ACOSH].number = NUMBER_acosh,
                  [TRIVET_FN_ATANH].number = NUMBER_atanh,
                  [TRIVET_FN_ERF].number = NUMBER_erf,
                  [TRIVET_FN_ERFC].number = NUMBER_erfc};

static number of_integer(trivet_type type, trivet_function function, number x)
{
    const bool keeps = function == TRIVET_FN_ABS && value_of(type, x) >= 0;
    return keeps ? x
                 : apply(type, TRIVET_SUB, (number){function == TRIVET_FN_NOT ? UINT64_MAX : 0}, x);
}

/* A new sample, whose mirror has the function of each element. */
static const sample *results_for(trivet_function function, const sample *in)
{
    sample *results = new_sample(in->type, in->count, ON_HOST);
    if (!is_float(in->type) || references[function].exact) {
        for (size_t i = 0; i < in->count; i++)
            set(results, i,
                is_float(in->type) ? (number){.real = references[function].exact(get(in, i).real)}
                                   : of_integer(in->type, function, get(in, i)));
        return results;
    }
    trivet_context *baseline = open_baseline();
    OK((in->type == TRIVET_F32 ? inexact_f32 : inexact_f64)(
        baseline, trivet_range1(in->count), mirror_of(results), mirror_of(in), mirror_of(in),
        references[function].number));
    trivet_close(baseline);
    return results;
}

static void check_unary(trivet_function function, sample *out, const sample *in)
{
    const sample *results = results_for(function, in);
    OK(trivet_unary(ctx, out->view, function, in->view, 0));
    for (size_t i = 0; i < out->count; i++)
        set(out, i, get(results, in->count == 1 ? 0 : i));
    EXPECT(out);
}

static trivet_function draw_function(trivet_type type)
{
    const trivet_function function =
        (trivet_function)(1 + random_below(is_float(type) ? TRIVET_FN_ERFC : TRIVET_FN_NOT));
    return is_float(type) && function == TRIVET_FN_NOT ? TRIVET_FN_EXP : function;
}

/* The last arguments are small, since the CPU has other code for a block with no large angle. */
START_TEST(every_function_has_the_languages_bits)
{
    const trivet_type type = (trivet_type)_i;
    const size_t count = SPECIAL_PAIRS + 9000 + random_below(999);
    sample *in = new_sample(type, count, ANYWHERE);
    sample *out = new_sample(type, count, ANYWHERE);
    draw_arguments(new_sample(type, count, ON_HOST), in);
    for (size_t i = count - 3000; i < count; i++)
        set(in, i, number_from(type, ldexp(random_unit() - 0.5, (int)(i / 256 % 12))));
    send(in);
    for (trivet_function f = TRIVET_FN_ABS; f <= TRIVET_FN_ERFC; f++) {
        if (f != TRIVET_FN_NOT)
            check_unary(f, out, in);
    }
    EXPECT(in);
}
END_TEST

START_TEST(unary_at_every_length)
{
    static const size_t boundaries[] = {64, 1024, 4096, 65536};
    const trivet_type type = (trivet_type)_i;
    const lengths l = lengths_around(boundaries, COUNT_OF(boundaries), 1);
    for (size_t k = 0; k < l.count; k++) {
        sample *in = new_sample(type, l.at[k], ANYWHERE);
        sample *out = new_sample(type, l.at[k], ANYWHERE);
        sprinkle_awkward(in);
        check_unary(draw_function(type), out, in);
        check_unary(draw_function(type), out, new_sample(type, 1, ANYWHERE));
        check_unary(draw_function(type), in, in);
        free_samples();
    }
}
END_TEST

/* The CPU streams its stores, and host arrays reach a GPU in chunks. */
START_TEST(unary_on_a_large_array)
{
    const size_t count = (4 << 20) + 1237;
    check_unary(TRIVET_FN_EXP, new_sample(TRIVET_F32, count, ON_HOST),
                new_sample(TRIVET_F32, count, ANYWHERE));
}
END_TEST

START_TEST(unary_on_drawn_tensors)
{
    const trivet_type type = (trivet_type)_i;
    for (int round = 0; round < 40; round++) {
        const trivet_function function = draw_function(type);
        const dimensions shape = draw_dimensions(0, round % 4 ? 3000 : 60000);
        const tensor out = new_tensor(type, shape, ANY_OUTPUT_LAYOUT, ANYWHERE);
        const tensor in =
            round % 5 ? new_tensor(type, draw_broadcast_source(shape), ANY_INPUT_LAYOUT, ANYWHERE)
                      : out;
        const sample *results = results_for(function, in.s);
        OK(trivet_unary_tensor(ctx, out.view, function, in.view, 0));
        for (size_t i = 0; i < volume_of(shape); i++)
            set(out.s, place_of_element(&out, shape, i),
                get(results, place_of_element(&in, shape, i)));
        EXPECT(out.s);
        free_samples();
    }
}
END_TEST

START_TEST(unary_takes_a_scalar)
{
    sample *out = new_sample(TRIVET_F32, 300, ANYWHERE);
    OK(trivet_unary(ctx, out->view, TRIVET_FN_SQRT, trivet_scalar(TRIVET_F32, 49), 0));
    for (size_t i = 0; i < out->count; i++)
        set(out, i, number_from(TRIVET_F32, 7));
    EXPECT(out);
}
END_TEST

START_TEST(unary_refuses_what_it_cannot_do)
{
    const tensor floats = new_tensor(TRIVET_F32, (dimensions){2, {3, 4}}, ROW_MAJOR, ANYWHERE);
    const tensor column = new_tensor(TRIVET_F32, (dimensions){1, {3}}, ROW_MAJOR, ANYWHERE);
    const trivet_array f = floats.s->view;
    const trivet_array ints = new_sample(TRIVET_I32, 12, ANYWHERE)->view;
    const trivet_array halves = trivet_as_type(ints, TRIVET_F16);
    REFUSED("function is 0", trivet_unary(ctx, f, (trivet_function)0, f, 0));
    REFUSED("function is 99", trivet_unary(ctx, f, (trivet_function)99, f, 0));
    REFUSED("TRIVET_FN_NOT takes an integer type", trivet_unary(ctx, f, TRIVET_FN_NOT, f, 0));
    REFUSED("TRIVET_FN_EXP takes f32 or f64", trivet_unary(ctx, ints, TRIVET_FN_EXP, ints, 0));
    REFUSED("in has type i32", trivet_unary(ctx, f, TRIVET_FN_ABS, ints, 0));
    REFUSED("out has type f16", trivet_unary(ctx, halves, TRIVET_FN_ABS, halves, 0));
    REFUSED("in has length 3", trivet_unary(ctx, f, TRIVET_FN_ABS, column.s->view, 0));
    REFUSED("flags", trivet_unary(ctx, f, TRIVET_FN_ABS, f, 1));
    REFUSED("in has shape (3), which cannot be broadcast to out's shape (3, 4)",
            trivet_unary_tensor(ctx, floats.view, TRIVET_FN_ABS, column.view, 0));
    EXPECT(floats.s);
}
END_TEST

void add_functions_cases(TCase *cases)
{
    tcase_add_loop_test(cases, every_function_has_the_languages_bits, TRIVET_F32, TYPE_LIMIT);
    tcase_add_loop_test(cases, unary_at_every_length, TRIVET_I8, TYPE_LIMIT);
    tcase_add_test(cases, unary_on_a_large_array);
    tcase_add_loop_test(cases, unary_on_drawn_tensors, TRIVET_I8, TYPE_LIMIT);
    tcase_add_test(cases, unary_takes_a_scalar);
    tcase_add_test(cases, unary_refuses_what_it_cannot_do);
}
