/* The table that the option profile logs. */
#include "config.h"

#include "tests/suite/support/suite.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    COUNT = 5000,
    BYTES = COUNT * sizeof(float),
    MAX_LINES = 16
};

typedef struct transcript {
    size_t count;
    char lines[MAX_LINES][160];
} transcript;

static void keep_line(void *data, trivet_log_level level, const char *line)
{
    transcript *t = data;
    ck_assert(level == TRIVET_LOG_EVENTS && t->count < MAX_LINES);
    snprintf(t->lines[t->count++], sizeof t->lines[0], "%s", line);
}

static trivet_context *open_with_log(transcript *t, size_t profile)
{
    trivet_context *own;
    OK(trivet_open_with(&own,
                        &(trivet_options){sizeof(trivet_options), current->backend,
                                          current->threads, current->cpu_isa, .log = keep_line,
                                          .log_data = t, .profile = profile}));
    t->count = 0;
    return own;
}

/* Returns the row's time. The bytes are those that a GPU moves. */
static double expect_row(const transcript *t, const char *name, uint64_t calls, const char *place,
                         uint64_t bytes_up, uint64_t bytes_down)
{
    const bool is_gpu = strcmp(current->backend, "cpu") != 0;
    size_t i = 0;
    while (i < t->count && strncmp(t->lines[i], name, strlen(name)) != 0)
        i++;
    ck_assert_msg(i < t->count, "there is no row for %s", name);
    char *rest;
    ck_assert_uint_eq(strtoull(t->lines[i] + strlen(name), &rest, 10), calls);
    ck_assert_int_eq(strncmp(rest + 1, place, strlen(place)), 0);
    const double milliseconds = strtod(rest + 1 + strlen(place), &rest);
    ck_assert_uint_eq(strtoull(rest, &rest, 10), is_gpu ? bytes_up : 0);
    ck_assert_uint_eq(strtoull(rest, &rest, 10), is_gpu ? bytes_down : 0);
    return milliseconds;
}

START_TEST(each_call_has_a_row)
{
    static float values[COUNT];
    const trivet_array host = trivet_host(values, COUNT);
    const char *place = current->backend;
    transcript t = {0};
    trivet_array array;
    trivet_context *own = open_with_log(&t, 1);
    OK(trivet_alloc(own, &array, TRIVET_F32, COUNT));
    OK(trivet_copy(own, array, host));
    for (int i = 0; i < 3; i++)
        OK(trivet_axpy(own, array, 2, array, 0));
    OK(trivet_iota(own, host, 0, 1, 0));
    OK(trivet_copy(own, host, array));
    REFUSED("flags", trivet_axpy(own, array, 2, array, 1U << 30));
    ck_assert_uint_eq(t.count, 0);
    trivet_close(own);
    trivet_free(&array);
    ck_assert_uint_eq(t.count, 5);
    const double sum = expect_row(&t, "trivet_copy", 2, place, BYTES, BYTES) +
                       expect_row(&t, "trivet_axpy", 3, place, 0, 0) +
                       expect_row(&t, "trivet_iota", 1, place, 0, BYTES);
    ck_assert_double_gt(sum, 0);
    ck_assert_double_eq_tol(expect_row(&t, "total", 6, "all", BYTES, 2 * (uint64_t)BYTES), sum,
                            0.003);
}
END_TEST

START_TEST(the_variable_is_read_as_people_type_it)
{
    const char *const values[] = {"0", " 1 ", "Off", "ON", "", "true\r\n"};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        transcript t = {0};
        setenv("TRIVET_PROFILE", values[i], 1);
        trivet_context *own = open_with_log(&t, 0);
        unsetenv("TRIVET_PROFILE");
        trivet_close(own);
        ck_assert_uint_eq(t.count, i % 2 * 2);
    }
}
END_TEST

void add_profile_cases(TCase *cases)
{
    tcase_add_test(cases, each_call_has_a_row);
    tcase_add_test(cases, the_variable_is_read_as_people_type_it);
}
