/* A monotonic clock for programs linked with -rdynamic. It moves only when they move it: by hand,
   by a step at each reading, or as the log tells of a call on the CPU. */
#ifndef TRIVET_TESTS_FAKE_CLOCK_H
#define TRIVET_TESTS_FAKE_CLOCK_H

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <trivet.h>
#include <unistd.h>

static _Atomic long clock_milliseconds = 1;
static _Atomic long milliseconds_a_reading;
static _Atomic long quick_readings; /* that take no step, before the others */
static long milliseconds_a_cpu_call;

/* NOLINTNEXTLINE(misc-definitions-in-headers): each program is one file */
int clock_gettime(clockid_t clock_id, struct timespec *tp)
{
    if (clock_id != CLOCK_MONOTONIC)
        return (int)syscall(SYS_clock_gettime, clock_id, tp);
    const long step = atomic_fetch_sub(&quick_readings, 1) > 0 ? 0 : milliseconds_a_reading;
    const long now = atomic_fetch_add(&clock_milliseconds, step) + step;
    *tp = (struct timespec){now / 1000, now % 1000 * 1000000};
    return 0;
}

static void pass_time(void *data, trivet_log_level level, const char *line)
{
    (void)data;
    if (level == TRIVET_LOG_EVENTS)
        puts(line);
    else if (strstr(line, "ran on cpu"))
        clock_milliseconds += milliseconds_a_cpu_call;
}

static const trivet_options timed_options = {sizeof(trivet_options), .threads = 1, .log = pass_time,
                                             .log_level = TRIVET_LOG_CALLS};

#endif
