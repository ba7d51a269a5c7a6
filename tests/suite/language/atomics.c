/* Atomics of 64 bits, and the fixed-point sums that they make possible. */
#include "tests/suite/language/atomics_trv.h"
#include "tests/suite/language/fixed_doubles_trv.h"
#include "tests/suite/language/fixed_floats_trv.h"
#include "tests/suite/support/sample.h"

#include <math.h>
#include <stdlib.h>

/* As atomics.trv lays out its cells. */
enum {
    COLUMNS = 8,
    CELLS = 10 * COLUMNS,
    GROUP = 128
};

typedef enum row {
    ADD,
    SUB,
    MIN,
    MAX,
    AND,
    OR,
    XOR,
    EXCHANGED,
    TAKEN_OUT,
    COMPARED
} row;

static uint64_t *cell_at(uint64_t *column, row r)
{
    return column + (size_t)r * COLUMNS;
}

/* Which exchange came last is the device's choice, so that is taken from its result. */
static void apply_all(trivet_type type, uint64_t *column, uint64_t value, uint64_t last)
{
    const number operand = {value};
    const uint64_t bit = UINT64_C(1) << (value & 55);
    *cell_at(column, ADD) += value;
    *cell_at(column, SUB) -= value;
    *cell_at(column, MIN) = apply(type, TRIVET_MIN, (number){*cell_at(column, MIN)}, operand).whole;
    *cell_at(column, MAX) = apply(type, TRIVET_MAX, (number){*cell_at(column, MAX)}, operand).whole;
    *cell_at(column, AND) &= ~bit;
    *cell_at(column, OR) |= bit;
    *cell_at(column, XOR) ^= value;
    *cell_at(column, TAKEN_OUT) += *cell_at(column, EXCHANGED) + value - last;
    *cell_at(column, EXCHANGED) = last;
    *cell_at(column, COMPARED) += value;
}

/* So many items share each set of cells. */
static void expect_all_applied(sample *cells, const sample *in, size_t sharers)
{
    uint64_t *actual = calloc(cells->count, sizeof *actual);
    ck_assert_ptr_nonnull(actual);
    const trivet_status status =
        trivet_copy(ctx, trivet_view(actual, cells->type, cells->count), cells->view);
    size_t last_exchanges = 0;
    for (size_t i = 0; i < in->count; i++) {
        const size_t column = i / sharers * CELLS + i % COLUMNS;
        const uint64_t last = *cell_at(actual + column, EXCHANGED);
        apply_all(cells->type, (uint64_t *)cells->mirror + column, get(in, i).whole, last);
        last_exchanges += last == get(in, i).whole;
    }
    free(actual);
    OK(status);
    EXPECT(cells);
    ck_assert_uint_eq(last_exchanges, cells->count / CELLS * COLUMNS);
}

START_TEST(wide_atomics_in_arrays_lose_no_update)
{
    const trivet_type type = _i ? TRIVET_U64 : TRIVET_I64;
    const sample *in = new_sample(type, COLUMNS + random_below(20000), ANYWHERE);
    sample *cells = new_sample(type, CELLS, ANYWHERE);
    OK((_i ? apply_to_u64 : apply_to_i64)(ctx, trivet_range1(in->count), cells->view, in->view));
    expect_all_applied(cells, in, in->count);
}
END_TEST

START_TEST(wide_atomics_in_local_memory_lose_no_update)
{
    const trivet_type type = _i ? TRIVET_U64 : TRIVET_I64;
    const size_t groups = 1 + random_below(40);
    const sample *in = new_sample(type, groups * GROUP - random_below(GROUP - COLUMNS), ANYWHERE);
    sample *cells = new_sample(type, groups * CELLS, ANYWHERE);
    OK((_i ? apply_to_local_u64 : apply_to_local_i64)(ctx, trivet_range1(in->count), cells->view,
                                                      in->view));
    expect_all_applied(cells, in, GROUP);
}
END_TEST

START_TEST(wide_atomics_return_the_old_value)
{
    sample *cells = new_sample(TRIVET_I64, 1 + random_below(3000), ANYWHERE);
    sample *old = new_sample(TRIVET_I64, 6 * cells->count, ANYWHERE);
    OK(return_old_values(ctx, trivet_range1(cells->count), cells->view, old->view));
    for (size_t i = 0; i < cells->count; i++) {
        int64_t *cell = (int64_t *)cells->mirror + i;
        int64_t *seen = (int64_t *)old->mirror + 6 * i;
        seen[0] = *cell;
        seen[1] = seen[0] ^ -2;
        seen[2] = seen[1] > -3 ? seen[1] : -3;
        seen[3] = seen[2] & -5;
        seen[4] = seen[3] | 8;
        seen[5] = seen[4] < 7 ? seen[4] : 7;
        *cell = seen[5] + 9;
    }
    EXPECT(cells);
    EXPECT(old);
}
END_TEST

static int clamp_bits(int bits)
{
    return bits < -64 ? -64 : bits > 124 ? 124 : bits;
}

static uint64_t fixed_of(double x, int bits)
{
    const double units = nearbyint(ldexp(x, clamp_bits(bits)));
    if (fabs(units) >= 0x1p63)
        return (uint64_t)(units < 0 ? INT64_MIN : INT64_MAX);
    return isnan(units) ? 0 : (uint64_t)(int64_t)units;
}

/* Of any size, and often at or beside a tie, in a float or a double. */
static int64_t random_units(void)
{
    const uint64_t top = random_bits() >> (random_below(2) ? 39 : 10);
    const uint64_t tie = (top << random_below(40)) + random_below(3) - 1;
    const int64_t size =
        (int64_t)((random_below(2) ? tie : random_bits() >> random_below(64)) & INT64_MAX);
    return random_below(2) ? -size : size;
}

START_TEST(fixed_point_rounds_to_even_and_saturates)
{
    const trivet_type type = _i ? TRIVET_F64 : TRIVET_F32;
    const int all_bits[] = {0, 32, 124, -64, 1000, -1000, (int)random_below(189) - 64};
    for (size_t k = 0; k < COUNT_OF(all_bits); k++) {
        const int bits = all_bits[k];
        const size_t count = 2000 + random_below(2000);
        sample *x = new_sample(type, count, ANYWHERE);
        sample *units = new_sample(TRIVET_I64, count, ANYWHERE);
        sample *fixed = new_sample(TRIVET_I64, count, ANYWHERE);
        sample *y = new_sample(type, count, ANYWHERE);
        for (size_t i = 0; i < count; i++) {
            const int exponent = (int)random_below(8) - 3 - clamp_bits(bits);
            set(x, i, number_from(type, ldexp((double)random_units(), exponent)));
            set(units, i, (number){(uint64_t)random_units()});
        }
        sprinkle_awkward(x);
        sprinkle_awkward(units);
        OK((_i ? convert_doubles : convert_floats)(ctx, trivet_range1(count), fixed->view, x->view,
                                                   y->view, units->view, bits));
        for (size_t i = 0; i < count; i++) {
            const int64_t whole = (int64_t)get(units, i).whole;
            const double rounded = _i ? (double)whole : (double)(float)whole;
            set(fixed, i, (number){fixed_of(get(x, i).real, bits)});
            set(y, i, number_from(type, ldexp(rounded, -clamp_bits(bits))));
        }
        EXPECT(fixed);
        EXPECT(y);
        free_samples();
    }
}
END_TEST

START_TEST(a_fixed_point_sum_is_exact)
{
    const int bits = 10 + (int)random_below(25);
    const sample *keys = new_sample(TRIVET_U8, 100000 + random_below(200000), ANYWHERE);
    const sample *x = new_sample(TRIVET_F32, keys->count, ANYWHERE);
    sample *sums = new_sample(TRIVET_I64, UINT8_MAX + 1, ANYWHERE);
    OK(sum_by_key(ctx, trivet_range1(x->count), sums->view, keys->view, x->view, bits));
    for (size_t i = 0; i < x->count; i++)
        ((uint64_t *)sums->mirror)[get(keys, i).whole] += fixed_of(get(x, i).real, bits);
    EXPECT(sums);
}
END_TEST

void add_atomic_cases(TCase *cases)
{
    tcase_add_loop_test(cases, wide_atomics_in_arrays_lose_no_update, 0, 2);
    tcase_add_loop_test(cases, wide_atomics_in_local_memory_lose_no_update, 0, 2);
    tcase_add_test(cases, wide_atomics_return_the_old_value);
    tcase_add_loop_test(cases, fixed_point_rounds_to_even_and_saturates, 0, 2);
    tcase_add_test(cases, a_fixed_point_sum_is_exact);
}
