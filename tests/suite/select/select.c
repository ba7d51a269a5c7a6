#include "tests/suite/support/order.h"

#include <math.h>

/* A GPU item's run and tile for wide and for narrow elements, and the CPU's word and chunk. */
static const size_t boundaries[] = {15, 29, 3840, 7424, 64, 16384};

typedef enum rule {
    BY_MASK,
    BY_COMPARISON,
    UNIQUE,
    RULES
} rule;

static sample *new_count(void)
{
    return new_sample((trivet_type)(TRIVET_I32 + random_below(4)), 1, ANYWHERE);
}

static sample *new_runs(trivet_type type, size_t count, size_t mean_length)
{
    sample *s = new_sample(type, count, random_below(2) ? ANYWHERE : ALIGNED_ON_DEVICE);
    sprinkle_awkward(s);
    for (size_t i = 1; i < count; i++) {
        if (random_below(mean_length) > 0)
            copy_element(s, i, s, i - 1);
    }
    send(s);
    return s;
}

static bool starts_run(const sample *s, size_t i)
{
    return i == 0 || bits_at(s, i) != bits_at(s, i - 1);
}

static sample *new_test(rule r, const sample *in)
{
    sample *test = new_sample(r == BY_MASK ? TRIVET_U8 : in->type, r == BY_MASK ? in->count : 1,
                              random_below(2) ? ANYWHERE : ALIGNED_ON_DEVICE);
    const size_t zeros_in_four = random_below(5);
    for (size_t i = 0; i < test->count; i++) {
        if (r != BY_MASK)
            set(test, i, awkward_number(in->type));
        else if (random_below(4) < zeros_in_four)
            set(test, i, (number){0});
    }
    send(test);
    return test;
}

static void check_selection(rule r, trivet_comparison comparison, sample *out, const sample *in)
{
    const sample *test = new_test(r, in);
    sample *count = new_count();
    OK(r == BY_MASK ? trivet_select(ctx, out->view, count->view, in->view, test->view, 0)
       : r == UNIQUE
           ? trivet_unique(ctx, out->view, count->view, in->view, 0)
           : trivet_select_if(ctx, out->view, count->view, comparison, in->view, test->view, 0));
    size_t kept = 0;
    for (size_t i = 0; i < in->count; i++) {
        const bool is_kept = r == BY_MASK  ? get(test, i).whole != 0
                             : r == UNIQUE ? starts_run(in, i)
                                           : holds(comparison, in, i, test, 0);
        if (is_kept && kept++ < out->count)
            copy_element(out, kept - 1, in, i);
    }
    set(count, 0, (number){kept});
    EXPECT(count);
    EXPECT_BITS(out);
}

static trivet_comparison any_comparison(void)
{
    return (trivet_comparison)(TRIVET_LESS + random_below(6));
}

START_TEST(selection_at_every_length)
{
    const trivet_type type = (trivet_type)_i;
    const lengths l = lengths_around(boundaries, COUNT_OF(boundaries), 1);
    for (size_t k = 0; k < l.count; k++) {
        const sample *in = new_runs(type, l.at[k], 3);
        sample *out = new_sample(type, l.at[k], ANYWHERE);
        for (rule r = BY_MASK; r < RULES; r++)
            check_selection(r, any_comparison(), out, in);
        EXPECT_BITS(in);
        free_samples();
    }
}
END_TEST

START_TEST(selection_by_every_comparison_with_awkward_values)
{
    const sample *in = new_runs((trivet_type)_i, 200, 1);
    sample *out = new_sample(in->type, in->count, ANYWHERE);
    for (int round = 0; round < 150; round++)
        check_selection(BY_COMPARISON, (trivet_comparison)(TRIVET_LESS + round % 6), out, in);
}
END_TEST

START_TEST(selection_into_short_outputs_and_in_place)
{
    sample *in = new_runs(TRIVET_F32, 600011, 2);
    check_selection((rule)_i, TRIVET_NOT_EQUAL, new_sample(TRIVET_F32, 0, ANYWHERE), in);
    check_selection((rule)_i, TRIVET_NOT_EQUAL, new_sample(TRIVET_F32, 20000, ANYWHERE), in);
    check_selection((rule)_i, TRIVET_NOT_EQUAL, in, in);
}
END_TEST

/* NOLINTNEXTLINE(misc-no-recursion): the documented pyramid */
static number node(trivet_type type, trivet_op op, const sample *values, size_t first, size_t width)
{
    if (width == 1)
        return get(values, first);
    number total = node(type, op, values, first, width / 16);
    for (size_t i = first + width / 16; i < first + width; i += width / 16)
        total = apply(type, op, total, node(type, op, values, i, width / 16));
    return total;
}

static number reduce_run(trivet_type type, trivet_op op, const sample *values, size_t first,
                         size_t end)
{
    number total = op == TRIVET_ADD ? number_from(type, -0.0) : identity_of(type, op);
    while (first < end) {
        size_t width = 1;
        while (first % (16 * width) == 0 && first + 16 * width <= end)
            width *= 16;
        total = apply(type, op, total, node(type, op, values, first, width));
        first += width;
    }
    return total;
}

static void check_by_key(sample *out, trivet_op op, const sample *keys, const sample *values)
{
    sample *out_keys = new_sample(keys->type, out->count, ANYWHERE);
    sample *count = new_count();
    OK(trivet_reduce_by_key(ctx, out_keys->view, out->view, count->view, op, keys->view,
                            values->view, 0));
    size_t runs = 0;
    for (size_t first = 0, end = 1; first < keys->count; first = end++, runs++) {
        while (end < keys->count && !starts_run(keys, end))
            end++;
        if (runs < out->count) {
            copy_element(out_keys, runs, keys, first);
            set(out, runs, reduce_run(out->type, op, values, first, end));
        }
    }
    set(count, 0, (number){runs});
    EXPECT(count);
    EXPECT_BITS(out_keys);
    EXPECT(out);
}

START_TEST(reduce_by_key_with_runs_of_every_size)
{
    static const size_t counts[] = {0, 1, 16, 257, 4096, 20000};
    static const size_t mean_lengths[] = {1, 20, 700, 1000000};
    for (size_t k = 0; k < COUNT_OF(counts) * COUNT_OF(mean_lengths); k++) {
        const trivet_op op = (trivet_op)(TRIVET_ADD + (k / 4 + k) % 4);
        const sample *keys = new_runs((trivet_type)(TRIVET_I8 + random_below(TRIVET_F64)),
                                      counts[k / 4], mean_lengths[k % 4]);
        sample *values = new_sample((trivet_type)_i, keys->count, ANYWHERE);
        suit_to_op(values, op);
        check_by_key(new_sample(values->type, k % 3 ? keys->count : 5, ANYWHERE), op, keys, values);
        check_by_key(values, TRIVET_ADD, keys, values);
        free_samples();
    }
}
END_TEST

/* Threads share runs that are longer than their parts, on every level of the pyramid. */
START_TEST(reduce_by_key_with_long_runs)
{
    static const trivet_type types[] = {TRIVET_F32, TRIVET_F64, TRIVET_I16, TRIVET_U64};
    const size_t count = 4 << 16;
    const size_t starts[] = {5, 4096, 8192, 8193, 30001, 65000, 200001, 230000};
    sample *keys = new_sample(TRIVET_U8, count, ANYWHERE);
    for (size_t i = 0, run = 0; i < count; i++) {
        run += run < COUNT_OF(starts) && i == starts[run];
        set(keys, i, (number){run});
    }
    send(keys);
    for (trivet_op op = TRIVET_ADD; op <= TRIVET_MAX; op++) {
        sample *values = new_sample(types[_i], count, ANYWHERE);
        suit_to_op(values, op);
        check_by_key(new_sample(values->type, 6 + op, ANYWHERE), op, keys, values);
    }
}
END_TEST

/* Runs that start at a GPU's tiles and beside them, and cover nodes of 16 and of 256 tiles. The
   array ends with a tile. */
START_TEST(sum_by_key_of_runs_over_many_tiles)
{
    const size_t tile = 4096;
    const size_t starts[] = {16 * tile, 48 * tile + 1, 49 * tile - 1, 200 * tile + 77, 531 * tile};
    sample *keys = new_sample(TRIVET_U8, 576 * tile, ANYWHERE);
    for (size_t i = 0, run = 0; i < keys->count; i++) {
        run += run < COUNT_OF(starts) && i == starts[run];
        set(keys, i, (number){run});
    }
    send(keys);
    check_by_key(new_sample(TRIVET_F32, 6, ANYWHERE), TRIVET_ADD, keys,
                 new_sample(TRIVET_F32, keys->count, ANYWHERE));
}
END_TEST

START_TEST(extremes_by_key_of_awkward_values)
{
    for (size_t mean_length = 2; mean_length < 100; mean_length *= 3) {
        const sample *keys = new_runs(TRIVET_U16, 3000, mean_length);
        const sample *values = new_runs((trivet_type)_i, keys->count, 4);
        check_by_key(new_sample(values->type, keys->count, ANYWHERE), TRIVET_MIN, keys, values);
        check_by_key(new_sample(values->type, keys->count, ANYWHERE), TRIVET_MAX, keys, values);
    }
}
END_TEST

START_TEST(reduce_by_key_accumulates_in_the_output_type)
{
    const sample *keys = new_runs(TRIVET_U32, 9000, 300);
    check_by_key(new_sample(TRIVET_U64, 99, ANYWHERE), TRIVET_ADD, keys,
                 new_sample(TRIVET_I8, keys->count, ANYWHERE));
    check_by_key(new_sample(TRIVET_F64, 99, ANYWHERE), TRIVET_ADD, keys,
                 new_sample(TRIVET_F32, keys->count, ANYWHERE));
}
END_TEST

/* One long run of a number that rounds the same way again and again. */
START_TEST(sum_by_key_is_within_its_bound)
{
    const size_t count = 1000003;
    const int levels = 5;
    sample *keys = new_sample(TRIVET_U8, count, ANYWHERE);
    sample *values = new_sample(TRIVET_F32, count, ANYWHERE);
    for (size_t i = 0; i < count; i++) {
        set(keys, i, (number){i > 0});
        set(values, i, number_from(TRIVET_F32, 0.1));
    }
    send(keys);
    send(values);
    uint8_t found[2];
    float sums[2] = {0};
    OK(trivet_reduce_by_key(ctx, trivet_host(found, 2), trivet_host(sums, 2), new_count()->view,
                            TRIVET_ADD, keys->view, values->view, 0));
    const long double exact = (long double)0.1F * (long double)(count - 1);
    ck_assert_ldouble_le(fabsl(sums[1] - exact), 45 * levels * 0x1p-24L * exact);
}
END_TEST

START_TEST(selections_refuse_bad_arguments)
{
    const sample *out = new_sample(TRIVET_F32, 9, ANYWHERE);
    const trivet_array in = new_sample(TRIVET_F32, 9, ANYWHERE)->view;
    const trivet_array bytes = new_sample(TRIVET_U8, 9, ANYWHERE)->view;
    const sample *count = new_count();
    const trivet_array value = trivet_slice(in, 0, 1);
    REFUSED("mask has type f32", trivet_select(ctx, out->view, count->view, in, in, 0));
    REFUSED("mask has length 8",
            trivet_select(ctx, out->view, count->view, in, trivet_slice(bytes, 0, 8), 0));
    REFUSED("count has type u8", trivet_unique(ctx, out->view, trivet_slice(bytes, 0, 1), in, 0));
    REFUSED("count has length 0", trivet_unique(ctx, out->view, (trivet_array){0}, in, 0));
    REFUSED("comparison is 7",
            trivet_select_if(ctx, out->view, count->view, (trivet_comparison)7, in, value, 0));
    REFUSED("value has length 9",
            trivet_select_if(ctx, out->view, count->view, TRIVET_LESS, in, in, 0));
    REFUSED("op is 5",
            trivet_reduce_by_key(ctx, bytes, out->view, count->view, TRIVET_SUB, bytes, in, 0));
    EXPECT(out);
    EXPECT(count);
}
END_TEST

void add_select_cases(TCase *cases)
{
    tcase_add_loop_test(cases, selection_at_every_length, TRIVET_I8, TYPE_LIMIT);
    tcase_add_loop_test(cases, selection_by_every_comparison_with_awkward_values, TRIVET_I8,
                        TYPE_LIMIT);
    tcase_add_loop_test(cases, selection_into_short_outputs_and_in_place, BY_MASK, RULES);
    tcase_add_loop_test(cases, reduce_by_key_with_runs_of_every_size, TRIVET_I8, TYPE_LIMIT);
    tcase_add_loop_test(cases, reduce_by_key_with_long_runs, 0, 4);
    tcase_add_test(cases, sum_by_key_of_runs_over_many_tiles);
    tcase_add_loop_test(cases, extremes_by_key_of_awkward_values, TRIVET_I8, TYPE_LIMIT);
    tcase_add_test(cases, reduce_by_key_accumulates_in_the_output_type);
    tcase_add_test(cases, sum_by_key_is_within_its_bound);
    tcase_add_test(cases, selections_refuse_bad_arguments);
}
