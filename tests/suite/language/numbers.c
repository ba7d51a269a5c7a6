/* The language's casts, bounds and floats of 16 bits. In a case that loops, _i
   chooses f32 or f64. */
#include "tests/suite/language/numbers32_trv.h"
#include "tests/suite/language/numbers64_trv.h"
#include "tests/suite/language/own_bounds_trv.h"
#include "tests/suite/support/formats.h"

#include <math.h>
#include <trivet/generated.h>

enum {
    INTEGER_TYPES = TRIVET_U64
};

static const trivet_type reals[] = {TRIVET_F32, TRIVET_F64};

static size_t drawn_length(void)
{
    return 3000 + random_below(999);
}

static void expect_saturated(sample *out, const sample *in, trivet_type from)
{
    for (size_t i = 0; i < out->count; i++) {
        const trivet_type to = (trivet_type)(TRIVET_I8 + i / in->count);
        const long double value = decode(from, get(in, i % in->count).whole);
        set(out, i, (number){encode(to, value, TRIVET_TOWARD_ZERO)});
    }
    EXPECT(out);
}

START_TEST(floats_saturate)
{
    const sample *in = new_parts(reals[_i], drawn_length());
    sample *out = new_sample(TRIVET_U64, INTEGER_TYPES * in->count, ANYWHERE);
    OK((_i ? saturate_f64 : saturate_f32)(ctx, trivet_range1(in->count), out->view,
                                          trivet_as_type(in->view, reals[_i])));
    expect_saturated(out, in, reals[_i]);
}
END_TEST

START_TEST(integers_saturate)
{
    sample *in = new_sample(TRIVET_U64, drawn_length(), ANYWHERE);
    sample *out = new_sample(TRIVET_U64, INTEGER_TYPES * in->count, ANYWHERE);
    for (trivet_type from = TRIVET_I8; from <= TRIVET_U64; from++) {
        for (size_t i = 0; i < in->count; i++)
            set(in, i, (number){hard_bits(from)});
        send(in);
        OK(saturate_integers(ctx, trivet_range1(in->count), out->view, in->view, (int)from));
        expect_saturated(out, in, from);
    }
}
END_TEST

#define LESSER(a, b) ((b) < (a) ? (b) : (a))
#define GREATER(a, b) ((b) > (a) ? (b) : (a))

START_TEST(integers_are_bounded_in_the_type_of_their_sum)
{
    const size_t n = drawn_length();
    const sample *a = new_parts(TRIVET_U64, n);
    const sample *b = new_parts(TRIVET_U64, n);
    sample *out = new_sample(TRIVET_I64, 8 * n, ANYWHERE);
    OK(bound_integers(ctx, trivet_range1(n), out->view, a->view, b->view, 30000));
    for (size_t i = 0; i < n; i++) {
        const uint64_t x = get(a, i).whole;
        const uint64_t y = get(b, i).whole;
        const int64_t small = (int64_t)decode(TRIVET_I8, x & 0xff);
        const int64_t wanted[] = {LESSER(small, (uint16_t)y),
                                  GREATER(small, (uint16_t)y),
                                  LESSER(GREATER(small, (uint16_t)y), 30000),
                                  LESSER((uint32_t)x, (uint32_t)y),
                                  GREATER((int64_t)(uint32_t)x, (int64_t)y),
                                  (int64_t)LESSER(x, y),
                                  (int64_t)LESSER(GREATER(i, 7) - 7, n - 20),
                                  2};
        for (size_t k = 0; k < COUNT_OF(wanted); k++)
            set(out, k * n + i, (number){(uint64_t)wanted[k]});
    }
    EXPECT(out);
}
END_TEST

START_TEST(bounds_of_floats_ignore_nan_and_take_the_first_of_equals)
{
    static const double values[] = {NAN, -INFINITY, -2.5, -0.0, 0.0, 1, 3.5, INFINITY};
    const size_t n = drawn_length();
    sample *a = new_sample(reals[_i], n, ANYWHERE);
    sample *b = new_sample(reals[_i], n, ANYWHERE);
    sample *out = new_sample(reals[_i], 3 * n, ANYWHERE);
    for (size_t i = 0; i < n; i++) {
        const double x = values[random_below(COUNT_OF(values))];
        const double y = values[random_below(COUNT_OF(values))];
        const double greater = isnan(x) ? y : GREATER(x, y);
        set(a, i, (number){.real = x});
        set(b, i, (number){.real = y});
        set(out, i, (number){.real = isnan(x) ? y : LESSER(x, y)});
        set(out, n + i, (number){.real = greater});
        set(out, 2 * n + i, (number){.real = greater <= 2 ? greater : 2});
    }
    send(a);
    send(b);
    OK((_i ? bound_f64 : bound_f32)(ctx, trivet_range1(n), out->view, a->view, b->view, 2));
    EXPECT(out);
}
END_TEST

START_TEST(a_source_keeps_its_own_min_and_max)
{
    sample *out = new_sample(TRIVET_I32, drawn_length(), ANYWHERE);
    OK(use_own_bounds(ctx, trivet_range1(out->count), out->view));
    for (size_t i = 0; i < out->count; i++)
        set(out, i, (number){100 * LESSER(GREATER(i, 2), 5) + 6});
    EXPECT(out);
}
END_TEST

START_TEST(bit_casts_keep_every_bit)
{
    const trivet_type type = reals[_i];
    const sample *in = new_parts(type, drawn_length());
    sample *values = new_parts(type, in->count);
    sample *words = new_parts(type, in->count);
    OK((_i ? cast_bits_f64 : cast_bits_f32)(ctx, trivet_range1(in->count),
                                            trivet_as_type(values->view, type), words->view,
                                            trivet_as_type(in->view, type), in->view));
    for (size_t i = 0; i < in->count; i++) {
        set(values, i, get(in, i));
        set(words, i, get(in, i));
    }
    EXPECT(values);
    EXPECT(words);
}
END_TEST

START_TEST(floats_narrow_to_16_bits)
{
    const sample *in = new_parts(reals[_i], drawn_length());
    sample *fine = new_parts(TRIVET_F16, in->count);
    sample *coarse = new_parts(TRIVET_BF16, in->count);
    OK((_i ? narrow_f64 : narrow_f32)(
        ctx, trivet_range1(in->count), trivet_as_type(fine->view, TRIVET_F16),
        trivet_as_type(coarse->view, TRIVET_BF16), trivet_as_type(in->view, reals[_i])));
    for (size_t i = 0; i < in->count; i++) {
        set(fine, i, (number){converted_bits(TRIVET_F16, reals[_i], get(in, i).whole, 0)});
        set(coarse, i, (number){converted_bits(TRIVET_BF16, reals[_i], get(in, i).whole, 0)});
    }
    EXPECT(fine);
    EXPECT(coarse);
}
END_TEST

START_TEST(floats_of_16_bits_widen)
{
    const size_t n = drawn_length();
    const sample *in = new_parts(TRIVET_F16, n);
    sample *out = new_parts(TRIVET_F32, 3 * n);
    const trivet_array floats = trivet_as_type(out->view, TRIVET_F32);
    const trivet_array fine = trivet_as_type(in->view, TRIVET_F16);
    const trivet_f16 two = {0x4000};
    const trivet_bf16 three = {0x4040};
    OK(widen_halves(ctx, trivet_range1(n), floats, fine, trivet_as_type(fine, TRIVET_BF16), two,
                    three));
    for (size_t i = 0; i < n; i++) {
        set(out, i, (number){converted_bits(TRIVET_F32, TRIVET_F16, get(in, i).whole, 0)});
        set(out, n + i, (number){get(in, i).whole << 16});
        set(out, 2 * n + i, (number){encode(TRIVET_F32, i % 2 ? 2 : 3, 0)});
    }
    EXPECT(out);
    REFUSED("b has type f16, but must have type bf16",
            widen_halves(ctx, trivet_range1(n), floats, fine, fine, two, three));
}
END_TEST

START_TEST(only_the_file_of_doubles_needs_them)
{
    ck_assert_uint_eq(combine_cf32_kernel.needs & TRIVET_NEEDS_F64, 0);
    ck_assert_uint_ne(combine_cf32_kernel.needs & TRIVET_NEEDS_DENORMALS, 0);
    ck_assert_uint_ne(combine_cf64_kernel.needs & TRIVET_NEEDS_F64, 0);
}
END_TEST

void add_number_cases(TCase *cases)
{
    tcase_add_loop_test(cases, floats_saturate, 0, 2);
    tcase_add_test(cases, integers_saturate);
    tcase_add_test(cases, integers_are_bounded_in_the_type_of_their_sum);
    tcase_add_loop_test(cases, bounds_of_floats_ignore_nan_and_take_the_first_of_equals, 0, 2);
    tcase_add_test(cases, a_source_keeps_its_own_min_and_max);
    tcase_add_loop_test(cases, bit_casts_keep_every_bit, 0, 2);
    tcase_add_loop_test(cases, floats_narrow_to_16_bits, 0, 2);
    tcase_add_test(cases, floats_of_16_bits_widen);
    tcase_add_test(cases, only_the_file_of_doubles_needs_them);
}
