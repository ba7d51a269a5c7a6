/* The math that every source has, and random numbers. */
#include "tests/suite/language/functions_trv.h"
#include "tests/suite/language/math_arguments.h"

#include <math.h>
#include <string.h>

enum {
    POW = 5,
    FUNCTION_COUNT
};

static const char *const names[FUNCTION_COUNT] = {"expf", "logf", "sinf", "cosf", "tanhf", "powf"};

START_TEST(functions_give_the_baselines_bits)
{
    sample *x = new_sample(TRIVET_F32, 50001, ANYWHERE);
    sample *y = new_sample(TRIVET_F32, x->count, ANYWHERE);
    sample *out = new_sample(TRIVET_F32, x->count, ANYWHERE);
    for (size_t i = 0; i < x->count; i += 2) {
        ((uint32_t *)x->mirror)[i] = (uint32_t)random_bits();
        set(y, i, number_from(TRIVET_F32, random_unit() * 2 - 1));
    }
    send(x);
    send(y);
    const trivet_range range = trivet_range1(x->count);
    trivet_context *baseline = open_baseline();
    OK(evaluate(baseline, range, trivet_view(out->mirror, TRIVET_F32, x->count),
                trivet_view(x->mirror, TRIVET_F32, x->count),
                trivet_view(y->mirror, TRIVET_F32, x->count), _i));
    trivet_close(baseline);
    OK(evaluate(ctx, range, out->view, x->view, y->view, _i));
    EXPECT(out);
}
END_TEST

/* Any bits, of which a quarter make exact quotients and a quarter exact roots. */
START_TEST(quotients_and_roots_are_correctly_rounded)
{
    sample *x = new_sample(TRIVET_F32, 400001, ANYWHERE);
    sample *y = new_sample(TRIVET_F32, x->count, ANYWHERE);
    sample *quotients = new_sample(TRIVET_F32, x->count, ANYWHERE);
    sample *roots = new_sample(TRIVET_F32, x->count, ANYWHERE);
    float *a = x->mirror;
    float *b = y->mirror;
    for (size_t i = 0; i < x->count; i++) {
        const uint32_t kept = i % 2 ? UINT32_MAX : 0xfffff000;
        const uint32_t bits[] = {(uint32_t)random_bits() & kept, (uint32_t)random_bits() & kept};
        memcpy(&a[i], &bits[0], sizeof *a);
        memcpy(&b[i], &bits[1], sizeof *b);
        a[i] = i % 2 ? a[i] : a[i] * (i % 4 ? a[i] : b[i]);
    }
    sprinkle_awkward(x);
    sprinkle_awkward(y);
    for (size_t i = 0; i < x->count; i++) {
        ((float *)quotients->mirror)[i] = a[i] / b[i];
        ((float *)roots->mirror)[i] = sqrtf(a[i]);
    }
    OK(divide_and_root(ctx, trivet_range1(x->count), quotients->view, roots->view, x->view,
                       y->view));
    EXPECT(quotients);
    EXPECT(roots);
}
END_TEST

static float from_c_library(int function, float x, float y)
{
    static float (*const of_one[])(float) = {expf, logf, sinf, cosf, tanhf};
    return function == POW ? powf(x, y) : of_one[function](x);
}

START_TEST(special_values_are_as_in_c)
{
    static const float sizes[] = {0,    1e-45F, 0.5F,     1,     2,        3,
                                  2.5F, 200,    16777215, 1e30F, INFINITY, NAN};
    enum {
        COUNT = 2 * COUNT_OF(sizes),
        PAIRS = COUNT * COUNT
    };
    float x[PAIRS];
    float y[PAIRS];
    float out[PAIRS];
    for (size_t i = 0; i < PAIRS; i++) {
        x[i] = copysignf(sizes[i % COUNT / 2], i % 2 ? -1.0F : 1.0F);
        y[i] = copysignf(sizes[i / COUNT / 2], i / COUNT % 2 ? -1.0F : 1.0F);
    }
    OK(evaluate(ctx, trivet_range1(PAIRS), trivet_host(out, PAIRS), trivet_host(x, PAIRS),
                trivet_host(y, PAIRS), _i));
    for (size_t i = 0; i < PAIRS; i++) {
        const float wanted = from_c_library(_i, x[i], y[i]);
        const bool is_near = out[i] == wanted ||
                             (isfinite(wanted) && fabsf(out[i] - wanted) < 1e-6F * fabsf(wanted));
        ck_assert_msg(isnan(wanted) ? isnan(out[i])
                                    : is_near && !signbit(out[i]) == !signbit(wanted),
                      "%s of %g, %g is %g, not %g", names[_i], x[i], y[i], out[i], wanted);
    }
}
END_TEST

/* From the known-answer tests that Philox's authors publish with Random123. */
START_TEST(philox_gives_the_published_answers)
{
    static const struct {
        uint64_t seed, counter, stream;
        uint32_t words[4];
    } answers[] = {
        {0, 0, 0, {0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}},
        {UINT64_MAX, UINT64_MAX, UINT64_MAX, {0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}},
        {0x299f31d0a4093822,
         0x85a308d3243f6a88,
         0x0370734413198a2e,
         {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}},
    };
    uint32_t words[4];
    OK(draw_words(ctx, trivet_range1(4), trivet_host(words, 4), answers[_i].seed,
                  answers[_i].counter, answers[_i].stream));
    ck_assert_mem_eq(words, answers[_i].words, sizeof words);
}
END_TEST

START_TEST(random_numbers_have_their_moments_and_the_baselines_bits)
{
    enum {
        COUNT = 200000
    };
    sample *s[3];
    trivet_array mirrors[3];
    for (size_t k = 0; k < 3; k++) {
        s[k] = new_sample(TRIVET_F32, COUNT, ANYWHERE);
        mirrors[k] = trivet_view(s[k]->mirror, TRIVET_F32, COUNT);
    }
    trivet_context *baseline = open_baseline();
    OK(draw_numbers(baseline, trivet_range1(COUNT), mirrors[0], mirrors[1], mirrors[2], 5));
    trivet_close(baseline);
    OK(draw_numbers(ctx, trivet_range1(COUNT), s[0]->view, s[1]->view, s[2]->view, 5));
    double means[5] = {0};
    for (size_t i = 0; i < COUNT; i++) {
        const double a = get(s[1], i).real;
        const double b = get(s[2], i).real;
        const double terms[] = {get(s[0], i).real - 0.5, a + b, a * b, a * a - 1,
                                (pow(b, 4) - 3) / 7};
        for (size_t k = 0; k < COUNT_OF(terms); k++)
            means[k] += terms[k] / COUNT;
    }
    for (size_t k = 0; k < COUNT_OF(means); k++)
        ck_assert_double_lt(fabs(means[k]), 0.015);
    for (size_t k = 0; k < 3; k++)
        EXPECT(s[k]);
}
END_TEST

void add_function_cases(TCase *cases)
{
    tcase_add_loop_test(cases, functions_give_the_baselines_bits, 0, FUNCTION_COUNT);
    tcase_add_test(cases, quotients_and_roots_are_correctly_rounded);
    tcase_add_loop_test(cases, special_values_are_as_in_c, 0, FUNCTION_COUNT);
    tcase_add_loop_test(cases, philox_gives_the_published_answers, 0, 3);
    tcase_add_test(cases, random_numbers_have_their_moments_and_the_baselines_bits);
}
