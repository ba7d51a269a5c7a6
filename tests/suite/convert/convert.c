#include "tests/suite/support/order.h"

#include <math.h>

static number converted(trivet_type type, long double value, unsigned flags)
{
    if (is_float(type))
        return (number){.real = type == TRIVET_F32 ? (float)value : (double)value};
    const long double min = value_of(type, identity_of(type, TRIVET_MAX));
    const long double max = value_of(type, identity_of(type, TRIVET_MIN));
    const long double whole = flags & TRIVET_TOWARD_ZERO ? truncl(value) : nearbyintl(value);
    const long double within = isnan(value) ? 0 : fminl(fmaxl(whole, min), max);
    return (number){within < 0 ? (uint64_t)(int64_t)within : (uint64_t)within};
}

/* With ties, and the neighbours of every power of two. */
static sample *new_hard_input(trivet_type type, size_t count)
{
    sample *in = new_sample(type, count, ANYWHERE);
    sprinkle_awkward(in);
    for (size_t i = 0; i < count; i += 2) {
        const int power = (int)random_below(66);
        const int nudge = (int)random_below(9) - 4;
        const uint64_t whole = (UINT64_C(1) << power % 64) + (uint64_t)nudge;
        const double real = ldexp(1, power) + nudge / 2.0;
        const bool is_negative = random_below(2);
        set(in, i,
            is_float(type) ? number_from(type, is_negative ? -real : real)
                           : (number){is_negative ? -whole : whole});
    }
    send(in);
    return in;
}

static void check_convert(sample *out, const sample *in, unsigned flags)
{
    OK(trivet_convert(ctx, out->view, in->view, flags));
    for (size_t i = 0; i < in->count; i++)
        set(out, i, converted(out->type, value_of(in->type, get(in, i)), flags));
    EXPECT(out);
}

START_TEST(convert_to_every_type)
{
    const sample *in = new_hard_input((trivet_type)_i, 6001);
    for (trivet_type type = TRIVET_I8; type <= TRIVET_F64; type++) {
        sample *out = new_sample(type, in->count, ANYWHERE);
        check_convert(out, in, 0);
        if (!is_float(type))
            check_convert(out, in, TRIVET_TOWARD_ZERO);
    }
}
END_TEST

START_TEST(convert_in_place)
{
    union {
        float reals[4];
        int32_t wholes[4];
    } both = {{2.5F, -3.5F, 1e20F, NAN}};
    OK(trivet_convert(ctx, trivet_host(both.wholes, 4), trivet_host(both.reals, 4), 0));
    const int32_t wanted[] = {2, -4, INT32_MAX, 0};
    ck_assert_mem_eq(both.wholes, wanted, sizeof wanted);
}
END_TEST

START_TEST(convert_saturates_in_place)
{
    const trivet_type from = (trivet_type)_i;
    for (trivet_type to = TRIVET_I8; to <= TRIVET_F64; to++) {
        if (trivet_type_size(to) != trivet_type_size(from))
            continue;
        sample *s = new_hard_input(from, 1000 + random_below(99));
        sample *wanted = new_sample(to, s->count, ANYWHERE);
        for (size_t i = 0; i < s->count; i++)
            set(wanted, i, converted(to, value_of(from, get(s, i)), 0));
        OK(trivet_convert(ctx, trivet_as_type(s->view, to), s->view, 0));
        OK(trivet_copy(ctx, wanted->view, trivet_as_type(s->view, to)));
        EXPECT(wanted);
    }
}
END_TEST

/* Just beside the tie between two floats, where rounding to a double first would go wrong. */
START_TEST(long_integers_are_rounded_once)
{
    sample *in = new_sample((trivet_type)_i, 2000, ANYWHERE);
    for (size_t i = 0; i < in->count; i++) {
        const uint64_t tie = (random_bits() >> 39 | 1 << 24 | 1) << (20 + random_below(20));
        const uint64_t near = tie + random_below(3) - 1;
        set(in, i, (number){i % 2 ? near : 0 - near});
    }
    send(in);
    check_convert(new_sample(TRIVET_F32, in->count, ANYWHERE), in, 0);
}
END_TEST

START_TEST(compare_in_every_way)
{
    for (trivet_comparison c = TRIVET_LESS; c <= TRIVET_GREATER_EQUAL; c++) {
        const size_t count = 3000 + random_below(99);
        sample *a = new_sample((trivet_type)_i, random_below(4) ? count : 1, ANYWHERE);
        sample *b = new_sample((trivet_type)_i, random_below(4) ? count : 1, ANYWHERE);
        sample *mask = new_sample(c % 2 ? TRIVET_U8 : TRIVET_I8, count, ANYWHERE);
        sprinkle_awkward(a);
        sprinkle_awkward(b);
        OK(trivet_compare(ctx, mask->view, c, a->view, b->view, 0));
        for (size_t i = 0; i < count; i++)
            set(mask, i, (number){holds(c, a, i % a->count, b, i % b->count)});
        EXPECT(mask);
    }
}
END_TEST

START_TEST(iota_wraps_or_rounds)
{
    static const int64_t cases[][2] = {{0, 1}, {5, -3}, {(INT64_C(1) << 53) - 9000, 12345677}};
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        sample *out = new_sample((trivet_type)_i, 9001, ANYWHERE);
        OK(trivet_iota(ctx, out->view, cases[k][0], cases[k][1], 0));
        for (size_t i = 0; i < out->count; i++) {
            const int64_t value = cases[k][0] + (int64_t)i * cases[k][1];
            set(out, i,
                is_float(out->type) ? converted(out->type, (long double)value, 0)
                                    : (number){(uint64_t)value});
        }
        EXPECT(out);
    }
}
END_TEST

START_TEST(conversions_refuse_bad_arguments)
{
    const sample *out = new_sample(TRIVET_F32, 9, ANYWHERE);
    const trivet_array in = new_sample(TRIVET_F64, 9, ANYWHERE)->view;
    const trivet_array mask = new_sample(TRIVET_U8, 9, ANYWHERE)->view;
    REFUSED("in has length 8", trivet_convert(ctx, out->view, trivet_slice(in, 0, 8), 0));
    REFUSED("TRIVET_TOWARD_ZERO", trivet_convert(ctx, out->view, in, TRIVET_TOWARD_ZERO));
    REFUSED("mask has type f32", trivet_compare(ctx, out->view, TRIVET_LESS, in, in, 0));
    REFUSED("b has type f32", trivet_compare(ctx, mask, TRIVET_LESS, in, out->view, 0));
    REFUSED("comparison is 0", trivet_compare(ctx, mask, (trivet_comparison)0, in, in, 0));
    REFUSED("flags", trivet_iota(ctx, out->view, 0, 1, TRIVET_DESCENDING));
    EXPECT(out);
}
END_TEST

void add_convert_cases(TCase *cases)
{
    tcase_add_loop_test(cases, convert_to_every_type, TRIVET_I8, TYPE_LIMIT);
    tcase_add_test(cases, convert_in_place);
    tcase_add_loop_test(cases, convert_saturates_in_place, TRIVET_I8, TYPE_LIMIT);
    tcase_add_loop_test(cases, long_integers_are_rounded_once, TRIVET_I64, TRIVET_U64 + 1);
    tcase_add_loop_test(cases, compare_in_every_way, TRIVET_I8, TYPE_LIMIT);
    tcase_add_loop_test(cases, iota_wraps_or_rounds, TRIVET_I8, TYPE_LIMIT);
    tcase_add_test(cases, conversions_refuse_bad_arguments);
}
