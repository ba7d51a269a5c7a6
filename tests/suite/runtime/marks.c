/* Marks. tests/machines/clocks.c checks their exact times, with imitated clocks. */
#include "config.h"

#include "tests/suite/support/suite.h"

#include <string.h>
#include <time.h>
#include <trivet/cuda.h>
#include <trivet/opencl.h>

#ifdef _WIN32
#include <windows.h>
#endif

enum {
    COUNT = 1 << 20,
    MARKS = 4
};

static double between(trivet_context *own, const trivet_mark *from, const trivet_mark *to)
{
    double seconds = -1;
    OK(trivet_time_between(own, &seconds, from, to));
    return seconds;
}

static double seconds_now(void)
{
#ifdef _WIN32
    /* Check brings a clock_gettime of its own there, which stands still. */
    LARGE_INTEGER ticks;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (double)ticks.QuadPart / (double)rate.QuadPart;
#else
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
#endif
}

/* Work that was queued before the first mark must stay in order too. */
static void expect_times_to_add_up(trivet_context *own)
{
    trivet_array array;
    trivet_mark *marks[MARKS];
    uint32_t last;
    OK(trivet_alloc(own, &array, TRIVET_U32, COUNT));
    OK(trivet_iota(own, array, 0, 1, 0));
    const double start = seconds_now();
    for (size_t i = 0; i < MARKS; i++) {
        OK(trivet_binary(own, array, TRIVET_ADD, array, array, 0));
        OK(trivet_make_mark(own, &marks[i]));
    }
    const double whole = between(own, marks[0], marks[MARKS - 1]);
    ck_assert_double_le(whole, (seconds_now() - start) * 1.01);
    double sum = 0;
    for (size_t i = 1; i < MARKS; i++) {
        ck_assert_double_gt(between(own, marks[i - 1], marks[i]), 0);
        sum += between(own, marks[i - 1], marks[i]);
    }
    ck_assert_double_eq_tol(sum, whole, whole * 1e-3);
    ck_assert_double_eq(between(own, marks[1], marks[1]), 0);
    OK(trivet_copy(own, trivet_host(&last, 1), trivet_slice(array, COUNT - 1, 1)));
    ck_assert_uint_eq(last, (COUNT - 1U) << MARKS);
    for (size_t i = 0; i < MARKS; i++)
        trivet_free_mark(marks[i]);
    trivet_free(&array);
}

START_TEST(times_add_up)
{
    trivet_context *own;
    OK(open_target(&own, current));
    expect_times_to_add_up(own);
    trivet_close(own);
}
END_TEST

/* The second time, an OpenCL queue has profiling, since its owner has made a mark. */
START_TEST(the_applications_queue_is_timed)
{
    trivet_context *owner;
    trivet_context *guest = NULL;
    trivet_mark *mark = NULL;
    trivet_opencl_queue queue = NULL;
    OK(open_target(&owner, current));
    if (_i == 1)
        OK(trivet_make_mark(owner, &mark));
    if (strcmp(current->backend, "opencl") == 0) {
        OK(trivet_opencl_get_queue(owner, NULL, NULL, &queue));
        OK(trivet_opencl_open(&guest, queue, NULL));
    } else if (strcmp(current->backend, "cuda") == 0) {
        OK(trivet_cuda_open(&guest, 0, NULL, NULL));
    }
    expect_times_to_add_up(guest ? guest : owner);
    if (queue) {
        trivet_opencl_queue afterwards;
        OK(trivet_opencl_get_queue(guest, NULL, NULL, &afterwards));
        ck_assert_ptr_eq(afterwards, queue);
    }
    trivet_free_mark(mark);
    trivet_close(guest);
    trivet_close(owner);
}
END_TEST

START_TEST(bad_marks_are_refused)
{
    trivet_context *own;
    trivet_context *other;
    trivet_mark *first;
    trivet_mark *second;
    trivet_mark *foreign;
    double seconds = 1;
    OK(open_target(&own, current));
    OK(open_target(&other, current));
    OK(trivet_make_mark(own, &first));
    OK(trivet_make_mark(own, &second));
    OK(trivet_make_mark(other, &foreign));
    trivet_mark *unmade = first;
    REFUSED("trivet_make_mark: ctx is null", trivet_make_mark(NULL, &unmade));
    ck_assert_ptr_null(unmade);
    REFUSED("mark is null", trivet_make_mark(own, NULL));
    REFUSED("seconds is null", trivet_time_between(own, NULL, first, second));
    REFUSED("\"from\" is null", trivet_time_between(own, &seconds, NULL, second));
    ck_assert_double_eq(seconds, 0);
    REFUSED("pass the earlier mark first", trivet_time_between(own, &seconds, second, first));
    REFUSED("\"to\" belongs to another", trivet_time_between(own, &seconds, first, foreign));
    trivet_close(other);
    REFUSED("has been closed", trivet_time_between(own, &seconds, foreign, first));
    trivet_close(own);
    trivet_free_mark(foreign);
    trivet_free_mark(second);
    trivet_free_mark(first);
    trivet_free_mark(NULL);
}
END_TEST

void add_mark_cases(TCase *cases)
{
    tcase_add_test(cases, times_add_up);
    tcase_add_loop_test(cases, the_applications_queue_is_timed, 0, 2);
    tcase_add_test(cases, bad_marks_are_refused);
}
