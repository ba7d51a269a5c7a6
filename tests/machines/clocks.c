/* Usage: clocks   Marks and the profile, with the imitated clocks of the host and of CUDA. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include "bump.h"
#include "tests/kernels/expect.h"
#include "tests/machines/fake-clock.h"

#include <math.h>

enum {
    COUNT = 64,
    MANY_CALLS = 2500
};

static trivet_context *ctx;
static trivet_mark *marks[8];
static size_t mark_count;

static size_t mark(void)
{
    OK(trivet_make_mark(ctx, &marks[mark_count]));
    return mark_count++;
}

static void expect_milliseconds(size_t from, size_t to, double expected)
{
    double seconds;
    OK(trivet_time_between(ctx, &seconds, marks[from], marks[to]));
    printf("from mark %zu to %zu: %g s\n", from, to, seconds);
    EXPECT(fabs(seconds * 1e3 - expected) < 1e-6);
}

static void work_on_cpu(void)
{
    int values[COUNT];
    OK(trivet_iota(ctx, trivet_host(values, COUNT), 0, 1, 0));
}

static void launch(trivet_array array, int times)
{
    for (int i = 0; i < times; i++)
        OK(bump(ctx, trivet_range1(COUNT), trivet_slice(array, 0, COUNT),
                trivet_slice(array, COUNT, COUNT), trivet_slice(array, COUNT, COUNT)));
}

int main(void)
{
    trivet_array array;
    milliseconds_a_cpu_call = 20;
    OK(trivet_open_with(&ctx, &timed_options));
    const size_t before_start = mark();
    work_on_cpu();
    clock_milliseconds += 100;
    const size_t still_before = mark();
    clock_milliseconds += 7;
    OK(trivet_alloc(ctx, &array, TRIVET_I32, 2 * (size_t)COUNT));

    setenv("FAKE_NO_WAIT", "1", 1);
    launch(array, 2);
    const size_t first = mark();
    launch(array, 3);
    const size_t second = mark();
    /* This device's clock stands still meanwhile, as if it had been busy with earlier work. */
    work_on_cpu();
    work_on_cpu();
    const size_t third = mark();
    trivet_free_mark(marks[mark()]);
    unsetenv("FAKE_NO_WAIT");

    expect_milliseconds(before_start, still_before, 120);
    expect_milliseconds(still_before, first, 7 + 2);
    expect_milliseconds(before_start, second, 120 + 7 + 5);
    expect_milliseconds(first, second, 3);
    expect_milliseconds(second, third, 40);
    launch(array, MANY_CALLS);
    trivet_free(&array);
    trivet_close(ctx);
    for (size_t i = 0; i <= third; i++)
        trivet_free_mark(marks[i]);
    return EXIT_SUCCESS;
}
