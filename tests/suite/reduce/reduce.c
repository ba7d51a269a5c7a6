#include "tests/suite/support/order.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* The documented order, in bytes of input. */
enum {
    ROW_BYTES = 512,
    ROWS = 16,
    BLOCK_BYTES = 8192,
    TILE_BYTES = 65536
};

static const size_t boundaries[] = {ROW_BYTES, 2048, BLOCK_BYTES, TILE_BYTES,
                                    (size_t)3 * TILE_BYTES};

static number reduce_tile(const number *in, size_t count, size_t in_size, trivet_type type,
                          trivet_op op)
{
    const size_t width = ROW_BYTES / in_size;
    number columns[TILE_BYTES / ROWS] = {{0}};
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t column = i / (ROWS * width) * width + i % width;
        columns[column] = column < used ? apply(type, op, columns[column], in[i]) : in[i];
        used += column == used;
    }
    for (size_t step = 1; step < used; step *= 2) {
        for (size_t i = 0; i + step < used; i += 2 * step)
            columns[i] = apply(type, op, columns[i], columns[i + step]);
    }
    return columns[0];
}

static number reference(const sample *in, trivet_type type, trivet_op op)
{
    if (in->count == 0)
        return identity_of(type, op);
    number *values = calloc(in->count, sizeof *values);
    if (!values)
        abort();
    for (size_t i = 0; i < in->count; i++)
        values[i] = get(in, i);
    size_t count = in->count;
    for (size_t size = trivet_type_size(in->type); count > 1; size = trivet_type_size(type)) {
        const size_t length = TILE_BYTES / size;
        size_t tiles = 0;
        for (size_t first = 0; first < count; first += length)
            values[tiles++] = reduce_tile(
                values + first, count - first < length ? count - first : length, size, type, op);
        count = tiles;
    }
    const number result = values[0];
    free(values);
    return result;
}

static number check_reduce(const sample *in, trivet_type type, trivet_op op)
{
    sample *out = new_sample(type, 1, ANYWHERE);
    OK(trivet_reduce(ctx, out->view, op, in->view, 0));
    set(out, 0, reference(in, type, op));
    EXPECT(out);
    return get(out, 0);
}

START_TEST(reduce_at_every_length)
{
    const trivet_type type = (trivet_type)_i;
    const lengths l = lengths_around(boundaries, COUNT_OF(boundaries), trivet_type_size(type));
    for (size_t k = 0; k < l.count; k++) {
        sample *in = new_sample(type, l.at[k], k % 2 ? ANYWHERE : ALIGNED_ON_DEVICE);
        for (trivet_op op = TRIVET_ADD; op <= TRIVET_MAX; op++) {
            suit_to_op(in, op);
            check_reduce(in, type, op);
        }
        EXPECT(in);
        free_samples();
    }
}
END_TEST

START_TEST(sum_accumulates_in_the_output_type)
{
    const trivet_type type = (trivet_type)_i;
    const size_t counts[] = {0, 300, 2 * (size_t)TILE_BYTES / trivet_type_size(type) + 77};
    for (size_t k = 0; k < COUNT_OF(counts); k++) {
        const sample *in = new_sample(type, counts[k], ALIGNED_ON_DEVICE);
        for (trivet_type wide = TRIVET_I8; wide <= TRIVET_F64; wide++) {
            if (is_float(wide) == is_float(type) &&
                trivet_type_size(wide) >= trivet_type_size(type))
                check_reduce(in, wide, TRIVET_ADD);
        }
    }
}
END_TEST

START_TEST(one_awkward_element_decides)
{
    const trivet_type type = (trivet_type)_i;
    const double pairs[][2] = {{1, NAN},     {1, -NAN},      {0.0, -0.0},      {-0.0, 0.0},
                               {-0.0, -0.0}, {1, -INFINITY}, {0, FLT_TRUE_MIN}};
    const size_t counts[] = {1, 2, 1000, 40000};
    for (size_t k = 0; k < COUNT_OF(counts); k++) {
        sample *in = new_sample(type, counts[k], ALIGNED_ON_DEVICE);
        for (size_t p = 0; p < COUNT_OF(pairs); p++) {
            for (size_t i = 0; i < in->count; i++)
                set(in, i, number_from(type, pairs[p][0]));
            set(in, random_below(in->count), number_from(type, pairs[p][1]));
            send(in);
            for (trivet_op op = TRIVET_ADD; op <= TRIVET_MAX; op++)
                check_reduce(in, type, op);
        }
    }
}
END_TEST

START_TEST(large_float_sum_is_within_its_tree_bound)
{
    enum {
        LOG_COUNT = 22,
        DEPTH = 2 * (ROWS - 1) + LOG_COUNT
    };
    sample *in = new_sample(TRIVET_F32, (1 << LOG_COUNT) - 5, ALIGNED_ON_DEVICE);
    long double exact = 0;
    for (size_t i = 0; i < in->count; i++) {
        set(in, i, number_from(TRIVET_F32, 1 + random_unit()));
        exact += get(in, i).real;
    }
    send(in);
    const double sum = check_reduce(in, TRIVET_F32, TRIVET_ADD).real;
    ck_assert_ldouble_le(fabsl(sum - exact), DEPTH * (FLT_EPSILON / 2) * exact);
}
END_TEST

static void check_dot(trivet_type type, trivet_type accumulator, size_t count)
{
    const placement where = random_below(2) ? ANYWHERE : ALIGNED_ON_DEVICE;
    const sample *a = new_sample(type, count, where);
    const sample *b = new_sample(type, count, where);
    sample *products = new_sample(accumulator, count, ANYWHERE);
    sample *out = new_sample(accumulator, 1, ANYWHERE);
    for (size_t i = 0; i < count; i++)
        set(products, i, apply(accumulator, TRIVET_MUL, get(a, i), get(b, i)));
    send(products);
    OK(trivet_reduce(ctx, trivet_view(out->mirror, accumulator, 1), TRIVET_ADD, products->view, 0));
    OK(trivet_dot(ctx, out->view, a->view, b->view, 0));
    EXPECT(out);
    REFUSED("b has length", trivet_dot(ctx, out->view, a->view, a->whole, 0));
    free_samples();
}

START_TEST(dot_is_the_sum_of_the_products)
{
    const trivet_type type = (trivet_type)_i;
    const size_t tile_bytes[] = {65536, (size_t)3 * 65536};
    const lengths l = lengths_around(tile_bytes, COUNT_OF(tile_bytes), trivet_type_size(type));
    for (size_t k = 0; k < l.count; k++)
        check_dot(type, type, l.at[k]);
    check_dot(type, is_float(type) ? TRIVET_F64 : TRIVET_I64, 150001);
    check_dot(type, is_float(type) ? TRIVET_F64 : TRIVET_I64, 77);
}
END_TEST

static void check_extremes(const sample *in)
{
    for (unsigned flags = 0; flags <= TRIVET_DESCENDING; flags += TRIVET_DESCENDING) {
        sample *index = new_sample((trivet_type)(TRIVET_I32 + random_below(4)), 1, ANYWHERE);
        OK((flags ? trivet_argmax : trivet_argmin)(ctx, index->view, in->view, 0));
        size_t best = 0;
        for (size_t i = 1; i < in->count && holds(TRIVET_EQUAL, in, best, in, best); i++) {
            const bool is_nan = !holds(TRIVET_EQUAL, in, i, in, i);
            if (is_nan || compare_in_sorted_order(in, i, in, best, flags) < 0)
                best = i;
        }
        set(index, 0, (number){best});
        EXPECT(index);
    }
}

START_TEST(argmin_and_argmax_find_the_first)
{
    const size_t shares[] = {256, 4096, 16384};
    const lengths l = lengths_around(shares, COUNT_OF(shares), 1);
    for (size_t k = 0; k <= l.count; k++) {
        const size_t count = k < l.count ? l.at[k] : _i == TRIVET_F32 ? 1100003 : 70001;
        sample *in = new_sample((trivet_type)_i, count, ANYWHERE);
        check_extremes(in);
        for (size_t i = 0; i < count; i++)
            set(in, i, random_below(count) < 9 ? awkward_number(in->type) : get(in, 0));
        send(in);
        check_extremes(in);
        free_samples();
    }
}
END_TEST

/* The CPU finds NaNs by adding, which these infinities fool. */
START_TEST(opposite_infinities_are_no_nan)
{
    sample *in = new_sample((trivet_type)_i, 5003, ANYWHERE);
    for (size_t i = 700; i < in->count; i++)
        set(in, i, number_from(in->type, random_below(2) ? INFINITY : -INFINITY));
    send(in);
    check_extremes(in);
    check_reduce(in, in->type, TRIVET_MIN);
    check_reduce(in, in->type, TRIVET_MAX);
}
END_TEST

/* Each stretch and each thread's part has a new best, or a tie with the last. */
START_TEST(extremes_of_long_staircases)
{
    sample *in =
        new_sample((trivet_type)_i, (3 << 20) / trivet_type_size((trivet_type)_i) + 5, ANYWHERE);
    for (size_t i = 0; i < in->count; i++)
        set(in, i, number_from(in->type, floor(100.0 * (double)i / (double)in->count) + 1));
    send(in);
    check_extremes(in);
}
END_TEST

START_TEST(wide_sums_of_extreme_integers_do_not_overflow)
{
    const trivet_type type = (trivet_type)_i;
    sample *in = new_sample(type, 70001, ANYWHERE);
    for (trivet_op op = TRIVET_MIN; op <= TRIVET_MAX; op++) {
        const number extreme = identity_of(type, op);
        const number square = apply(TRIVET_I64, TRIVET_MUL, extreme, extreme);
        sample *dot = new_sample(TRIVET_I64, 1, ANYWHERE);
        for (size_t i = 0; i < in->count; i++)
            set(in, i, extreme);
        send(in);
        check_reduce(in, TRIVET_I64, TRIVET_ADD);
        OK(trivet_dot(ctx, dot->view, in->view, in->view, 0));
        set(dot, 0, apply(TRIVET_I64, TRIVET_MUL, square, (number){in->count}));
        EXPECT(dot);
    }
}
END_TEST

void add_reduce_cases(TCase *cases)
{
    tcase_add_loop_test(cases, dot_is_the_sum_of_the_products, TRIVET_I8, TYPE_LIMIT);
    tcase_add_loop_test(cases, argmin_and_argmax_find_the_first, TRIVET_I8, TYPE_LIMIT);
    tcase_add_loop_test(cases, reduce_at_every_length, TRIVET_I8, TYPE_LIMIT);
    tcase_add_loop_test(cases, sum_accumulates_in_the_output_type, TRIVET_I8, TYPE_LIMIT);
    tcase_add_loop_test(cases, one_awkward_element_decides, TRIVET_F32, TYPE_LIMIT);
    tcase_add_loop_test(cases, opposite_infinities_are_no_nan, TRIVET_F32, TYPE_LIMIT);
    tcase_add_loop_test(cases, extremes_of_long_staircases, TRIVET_I8, TYPE_LIMIT);
    tcase_add_loop_test(cases, wide_sums_of_extreme_integers_do_not_overflow, TRIVET_I8,
                        TRIVET_I64);
    tcase_add_test(cases, large_float_sum_is_within_its_tree_bound);
}
