/* Reads between phases, private arrays, and items that change their own indices. */
#include "config.h"

#include "tests/suite/language/phases_trv.h"
#include "tests/suite/support/sample.h"

#include <math.h>

enum {
    ROW_LENGTH = 96,
    MAX_ROWS = 300
};

START_TEST(a_softmax_is_right_as_written)
{
    static float x[MAX_ROWS * ROW_LENGTH];
    static float y[MAX_ROWS * ROW_LENGTH];
    const size_t count = ROW_LENGTH * (1 + random_below(MAX_ROWS));
    for (size_t i = 0; i < count; i++)
        x[i] = (float)random_below(2000) / 100;
    OK(softmax(ctx, trivet_range1(count), trivet_host(y, count), trivet_host(x, count)));
    size_t wrong = 0;
    for (size_t row = 0; row < count; row += ROW_LENGTH) {
        double total = 0;
        for (size_t i = row; i < row + ROW_LENGTH; i++)
            total += exp((double)x[i]);
        for (size_t i = row; i < row + ROW_LENGTH; i++)
            wrong += !(fabs((double)y[i] * total / exp((double)x[i]) - 1) < 1e-5);
    }
    ck_assert_uint_eq(wrong, 0);
}
END_TEST

START_TEST(a_group_reads_an_array_before_it_changes_it)
{
    const size_t groups = 1 + random_below(MAX_ROWS);
    sample *s = new_sample(TRIVET_U32, 64 * groups, ANYWHERE);
    OK(less_the_first(ctx, trivet_range2(16 * groups, 4), s->view));
    uint32_t *expected = s->mirror;
    for (size_t i = s->count; i-- > 0;)
        expected[i] -= expected[i / 64 * 64];
    EXPECT(s);
}
END_TEST

static void expect_counting(sample *s, size_t period)
{
    int *expected = s->mirror;
    for (size_t i = 0; i < s->count; i++)
        expected[i] = (int)(i % period);
    EXPECT(s);
}

START_TEST(each_item_keeps_an_array_across_phases)
{
    const size_t items = 32 * (1 + random_below(MAX_ROWS));
    sample *s = new_sample(TRIVET_I32, 6 * items, ANYWHERE);
    OK(tiles(ctx, trivet_range1(items), s->view));
    expect_counting(s, (size_t)6 * 32);
}
END_TEST

START_TEST(an_item_may_change_its_indices)
{
    sample *s = new_sample(TRIVET_I32, 1 + random_below(1000), ANYWHERE);
    OK(stride_in_phase(ctx, trivet_range1(32), s->view));
    expect_counting(s, SIZE_MAX);
    /* Enough items that a GPU thread takes several. */
    const int step = (1 << 21) + (int)random_below(1000);
    s = new_sample(TRIVET_I32, (size_t)step + 5000, ANYWHERE);
    OK(stride_in_each(ctx, trivet_range1((size_t)step), s->view, step));
    expect_counting(s, SIZE_MAX);
    s = new_sample(TRIVET_I32, (size_t)5 * 3 * 7, ANYWHERE);
    OK(move_indices(ctx, trivet_range3(5, 3, 7), s->view));
    expect_counting(s, SIZE_MAX);
}
END_TEST

void add_phase_cases(TCase *cases)
{
    tcase_add_test(cases, a_softmax_is_right_as_written);
    tcase_add_test(cases, a_group_reads_an_array_before_it_changes_it);
    tcase_add_test(cases, each_item_keeps_an_array_across_phases);
    tcase_add_test(cases, an_item_may_change_its_indices);
}
