/* Scalars: their values, and their way into each kind of call. */
#include "lib/device/context.h"
#include "tests/suite/language/maps_trv.h"
#include "tests/suite/language/parameters_trv.h"
#include "tests/suite/support/formats.h"

#include <fenv.h>
#include <math.h>
#include <string.h>

static trivet_array scalar_of(const sample *one)
{
    return trivet_scalar_of(one->type, one->mirror);
}

static bool is_gpu(void)
{
    return strcmp(current->backend, "cpu") != 0;
}

START_TEST(a_scalar_rounds_and_saturates_in_any_rounding_mode)
{
    const trivet_type type = (trivet_type)_i;
    const trivet_type part = part_of(type);
    const size_t size = trivet_type_size(part);
    for (int round = 0; round < 20000; round++) {
        const uint64_t bits = hard_bits(TRIVET_F64);
        double value;
        memcpy(&value, &bits, sizeof value);
        fesetround(round % 2 ? FE_UPWARD : FE_TONEAREST);
        const trivet_array scalar = trivet_scalar(type, value);
        fesetround(FE_TONEAREST);
        uint64_t held[2] = {0};
        OK(trivet_copy(ctx, trivet_view(held, type, 1), scalar));
        const uint64_t wanted = converted_bits(part, TRIVET_F64, bits, 0);
        const bool is_right = has_fraction(part) && isnan(value) ? isnan(decode(part, held[0]))
                                                                 : memcmp(held, &wanted, size) == 0;
        if (!is_right || held[1] != 0 || (size < 8 && held[0] >> 8 * size != 0))
            ck_abort_msg("%a became %#llx", value, (unsigned long long)held[0]);
    }
}
END_TEST

START_TEST(a_scalar_fills_and_copies_exactly)
{
    const trivet_type type = (trivet_type)_i;
    const size_t parts = parts_in(type);
    for (int round = 0; round < 8; round++) {
        const sample *value = new_parts(type, 1);
        sample *out = new_parts(type, round % 2 ? 1 : 777);
        const trivet_array scalar = trivet_scalar_of(type, value->mirror);
        OK(round % 2 ? trivet_copy(ctx, trivet_as_type(out->view, type), scalar)
                     : trivet_fill(ctx, trivet_as_type(out->view, type), scalar, 0));
        for (size_t i = 0; i < out->count; i++)
            set(out, i, get(value, i % parts));
        EXPECT(out);
    }
}
END_TEST

static void check_binary(trivet_op op, sample *out, const sample *in, const sample *one)
{
    OK(trivet_binary(ctx, out->view, op, in->view, scalar_of(one), 0));
    for (size_t i = 0; i < out->count; i++)
        set(out, i, apply(out->type, op, get(in, i % in->count), get(one, 0)));
    EXPECT(out);
    OK(trivet_binary(ctx, out->view, op, scalar_of(one), out->view, 0));
    for (size_t i = 0; i < out->count; i++)
        set(out, i, apply(out->type, op, get(one, 0), get(out, i)));
    EXPECT(out);
}

START_TEST(binary_takes_a_scalar_on_either_side_or_both)
{
    const trivet_type type = (trivet_type)_i;
    for (trivet_op op = TRIVET_ADD; op <= TRIVET_DIV; op++) {
        sample *out = new_sample(type, 1 + random_below(3000), ANYWHERE);
        sample *in = new_sample(type, out->count, ANYWHERE);
        sample *one = new_sample(type, 1, ON_HOST);
        const sample *other = new_sample(type, 1, ANYWHERE);
        sprinkle_awkward(in);
        sprinkle_awkward(one);
        check_binary(op, out, in, one);
        check_binary(op, out, other, one);
        OK(trivet_binary(ctx, out->view, op, scalar_of(other), scalar_of(one), 0));
        for (size_t i = 0; i < out->count; i++)
            set(out, i, apply(type, op, get(other, 0), get(one, 0)));
        EXPECT(out);
    }
}
END_TEST

static bool holds(trivet_comparison c, long double a, long double b)
{
    const bool results[] = {0, (a < b), a == b, a <= b, (a > b), a != b, a >= b};
    return results[c];
}

START_TEST(compare_takes_a_scalar_on_either_side_or_both)
{
    const trivet_type type = (trivet_type)_i;
    sample *mask = new_sample(TRIVET_U8, 700, ANYWHERE);
    sample *in = new_sample(type, mask->count, ANYWHERE);
    sample *one = new_sample(type, 1, ON_HOST);
    sprinkle_awkward(in);
    for (int round = 0; round < 18; round++) {
        const trivet_comparison c = (trivet_comparison)(1 + round / 3);
        const int sides = round % 3;
        set(one, 0, get(in, random_below(in->count)));
        const trivet_array other = sides == 2 ? scalar_of(in) : in->view;
        OK(sides == 0 ? trivet_compare(ctx, mask->view, c, other, scalar_of(one), 0)
                      : trivet_compare(ctx, mask->view, c, scalar_of(one), other, 0));
        for (size_t i = 0; i < mask->count; i++) {
            const long double x = value_of(type, get(in, sides == 2 ? 0 : i));
            const long double value = value_of(type, get(one, 0));
            set(mask, i, (number){sides == 0 ? holds(c, x, value) : holds(c, value, x)});
        }
        EXPECT(mask);
    }
}
END_TEST

/* More values than there are slots, of two sizes, and some of them again. */
START_TEST(queued_calls_each_keep_their_own_scalar)
{
    sample *out = new_sample(TRIVET_I64, 300, ALIGNED_ON_DEVICE);
    for (size_t i = 0; i < out->count; i++) {
        const uint64_t value = random_below(50) | (i % 2 ? random_below(2) << 40 : 0);
        const trivet_array scalar = trivet_scalar(i % 2 ? TRIVET_I64 : TRIVET_U16, (double)value);
        OK(trivet_convert(ctx, trivet_slice(out->view, i, 1), scalar, 0));
        ck_assert(ctx->has_queued_work || !is_gpu());
        set(out, i, (number){value});
        if (i == 200)
            OK(trivet_trim(ctx));
    }
    EXPECT(out);
}
END_TEST

START_TEST(a_constant_is_sent_once_and_a_value_never)
{
    const uint64_t *sent = &trivet_context_counters(ctx)->bytes_to_device;
    sample *out = new_sample(TRIVET_F32, 100, ALIGNED_ON_DEVICE);
    OK(trivet_axpy(ctx, out->view, 2, trivet_scalar(TRIVET_F32, 1.5), 0));
    const uint64_t before = *sent;
    for (int round = 1; round <= 3; round++) {
        const float value = (float)round;
        OK(trivet_axpy(ctx, out->view, 2, trivet_scalar(TRIVET_F32, 1.5), 0));
        OK(trivet_fill(ctx, out->view, trivet_scalar(TRIVET_F32, round), 0));
        OK(trivet_binary(ctx, out->view, TRIVET_MUL, out->view, trivet_host(&value, 1), 0));
        ck_assert(ctx->has_queued_work || !is_gpu());
    }
    ck_assert_uint_eq(*sent, before);
    for (size_t i = 0; i < out->count; i++)
        set(out, i, number_from(TRIVET_F32, 9));
    EXPECT(out);
}
END_TEST

static void expect_one(sample *out, double value)
{
    set(out, 0, number_from(out->type, value));
    EXPECT(out);
}

START_TEST(every_family_takes_scalars)
{
    const placement where = _i ? ON_HOST : ALIGNED_ON_DEVICE;
    sample *out = new_sample(TRIVET_F32, 1, where);
    sample *index = new_sample(TRIVET_U32, 1, where);
    const trivet_array two = trivet_scalar(TRIVET_F32, 2);
    const trivet_array five = trivet_scalar(TRIVET_F32, 5);
    const trivet_array zero = trivet_scalar(TRIVET_I32, 0);
    OK(trivet_reduce(ctx, out->view, TRIVET_MAX, two, 0));
    expect_one(out, 2);
    OK(trivet_dot(ctx, out->view, two, five, 0));
    expect_one(out, 10);
    OK(trivet_scan(ctx, out->view, TRIVET_ADD, five, 0));
    expect_one(out, 5);
    OK(trivet_gather(ctx, out->view, two, zero, 0));
    expect_one(out, 2);
    OK(trivet_scatter(ctx, out->view, five, zero, 0));
    expect_one(out, 5);
    OK(trivet_select_if(ctx, out->view, index->view, TRIVET_LESS, two, five, 0));
    expect_one(out, 2);
    expect_one(index, 1);
    OK(trivet_argsort(ctx, index->view, five, 0));
    expect_one(index, 0);
    OK(trivet_lower_bound(ctx, index->view, two, five, 0));
    expect_one(index, 1);
    OK(trivet_histogram_even(ctx, index->view, five, 0, 4, 0));
    expect_one(index, 0);
    OK(trivet_gemm(ctx, trivet_as_matrix(out->view, 1, 1, 1), 3, trivet_as_matrix(two, 1, 1, 1),
                   trivet_as_matrix(five, 1, 1, 1), 0, 0));
    expect_one(out, 30);
    OK(trivet_copy_image(ctx, trivet_as_image(out->view, 1, 1, 1, 4),
                         trivet_as_image(two, 1, 1, 1, 4), 0));
    expect_one(out, 2);
}
END_TEST

START_TEST(own_kernels_take_scalars_with_and_without_checking)
{
    trivet_context *c;
    trivet_array on_device;
    float y = 1;
    uint8_t counts[4] = {0};
    OK(trivet_open_with(&c, &(trivet_options){sizeof(trivet_options), current->backend,
                                              .check_kernels = (size_t)_i}));
    OK(trivet_alloc(c, &on_device, TRIVET_F32, 1));
    OK(trivet_copy(c, on_device, trivet_scalar(TRIVET_F32, 1)));
    OK(saxpy(c, trivet_range1(1), 2, trivet_scalar(TRIVET_F32, 3), on_device));
    OK(saxpy(c, trivet_range1(1), 4, on_device, trivet_host(&y, 1)));
    ck_assert(y == 29);
    OK(increment_counted(c, trivet_range1(4), trivet_host(counts, 4),
                         trivet_scalar(TRIVET_I64, 3)));
    ck_assert(counts[2] == 1 && counts[3] == 0);
    trivet_free(&on_device);
    trivet_close(c);
}
END_TEST

START_TEST(a_scalar_can_be_viewed_and_sliced)
{
    const trivet_cf32 pair = {3, 4};
    const trivet_array parts = trivet_as_type(trivet_scalar_of(TRIVET_CF32, &pair), TRIVET_F32);
    sample *out = new_sample(TRIVET_F32, 2, _i ? ON_HOST : ALIGNED_ON_DEVICE);
    OK(trivet_binary(ctx, out->view, TRIVET_MUL, parts, trivet_slice(parts, 1, 1), 0));
    set(out, 0, number_from(TRIVET_F32, 12));
    set(out, 1, number_from(TRIVET_F32, 16));
    EXPECT(out);
    OK(trivet_reduce(ctx, trivet_slice(out->view, 0, 1), TRIVET_ADD, trivet_slice(parts, 2, 0), 0));
    expect_one(out, 0);
    const trivet_array bytes = trivet_as_type(parts, TRIVET_U8);
    ck_assert_uint_ne(trivet_as_type(trivet_slice(bytes, 1, 4), TRIVET_F32).flaw, 0);
}
END_TEST

START_TEST(bad_scalars_are_refused)
{
    const trivet_array out = new_sample(TRIVET_F32, 5, ANYWHERE)->view;
    trivet_array one = trivet_scalar(TRIVET_F32, 1);
    ck_assert(!one.data && !one.buffer && one.count == 1);
    REFUSED("out is a const view", trivet_fill(ctx, one, one, 0));
    REFUSED("out is a const view", trivet_copy(ctx, one, trivet_slice(out, 0, 1)));
    REFUSED("value has type f64", trivet_fill(ctx, out, trivet_scalar(TRIVET_F64, 1), 0));
    REFUSED("no valid element type", trivet_fill(ctx, out, trivet_scalar((trivet_type)99, 1), 0));
    REFUSED("no valid element type", trivet_fill(ctx, out, trivet_scalar(TRIVET_UNTYPED, 1), 0));
    REFUSED("null data pointer", trivet_fill(ctx, out, trivet_scalar_of(TRIVET_F32, NULL), 0));
    one.count = 5;
    REFUSED("more bytes than it carries", trivet_copy(ctx, out, one));
    trivet_free(&one);
}
END_TEST

START_TEST(a_call_with_a_host_element_still_reports_its_bad_index)
{
    sample *out = new_sample(TRIVET_I32, 1, ALIGNED_ON_DEVICE);
    const trivet_array table = new_sample(TRIVET_I32, 9, ALIGNED_ON_DEVICE)->view;
    const int32_t index = 9;
    FAILS(TRIVET_ERROR_INDEX, "past the end",
          trivet_gather(ctx, out->view, table, trivet_host(&index, 1), 0));
    expect_one(out, 0);
}
END_TEST

START_TEST(a_scalar_is_copied_when_memory_is_full)
{
    enum {
        COUNT = 1 << 18
    };
    trivet_context *full;
    trivet_array all;
    float back = 0;
    OK(trivet_open_with(&full, &(trivet_options){sizeof(trivet_options), current->backend,
                                                 .memory_limit = COUNT * sizeof back}));
    OK(trivet_alloc(full, &all, TRIVET_F32, COUNT));
    OK(trivet_copy(full, trivet_slice(all, 7, 1), trivet_scalar(TRIVET_F32, 2.5)));
    OK(trivet_copy(full, trivet_host(&back, 1), trivet_slice(all, 7, 1)));
    ck_assert(back == 2.5F);
    trivet_free(&all);
    trivet_close(full);
}
END_TEST

void add_scalar_cases(TCase *cases)
{
    tcase_add_test(cases, a_scalar_is_copied_when_memory_is_full);
    if (!is_gpu())
        tcase_add_loop_test(cases, a_scalar_rounds_and_saturates_in_any_rounding_mode, TRIVET_I8,
                            TRIVET_CF64 + 1);
    tcase_add_loop_test(cases, a_scalar_fills_and_copies_exactly, TRIVET_I8, TRIVET_CF64 + 1);
    tcase_add_loop_test(cases, binary_takes_a_scalar_on_either_side_or_both, TRIVET_I8, TYPE_LIMIT);
    tcase_add_loop_test(cases, compare_takes_a_scalar_on_either_side_or_both, TRIVET_I8,
                        TYPE_LIMIT);
    tcase_add_test(cases, queued_calls_each_keep_their_own_scalar);
    tcase_add_test(cases, a_constant_is_sent_once_and_a_value_never);
    tcase_add_loop_test(cases, every_family_takes_scalars, 0, 2);
    tcase_add_loop_test(cases, own_kernels_take_scalars_with_and_without_checking, 0, 2);
    tcase_add_loop_test(cases, a_scalar_can_be_viewed_and_sliced, 0, 2);
    tcase_add_test(cases, bad_scalars_are_refused);
    tcase_add_test(cases, a_call_with_a_host_element_still_reports_its_bad_index);
}
