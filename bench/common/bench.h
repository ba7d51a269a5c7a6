/* Timing Trivet beside a peer, and the table of results. */
#ifndef TRIVET_BENCH_BENCH_H
#define TRIVET_BENCH_BENCH_H

#include "bench/common/must.h"
#include "family_list.h"

#include <stdbool.h>
#include <trivet.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Those that are absent are NULL. */
typedef struct devices {
    trivet_context *cuda;
    trivet_context *opencl; /* a GPU */
    trivet_context *opencl_cpu;
    trivet_context *cpu;
} devices;

typedef struct contender {
    const char *name;
    void (*call)(void *data);
    void (*wait)(void *data); /* NULL if calls are complete on return */
    void *data;
    double amount; /* of the row's unit that one call gets through */
    /* For a call that spoils its input, as a sort does: runs before each batch, untimed. */
    void (*restore)(void *data);
} contender;

typedef struct row {
    const char *name;
    const char *unit;   /* per second, such as "GB/s"; NULL to show microseconds a call */
    int calls_per_wait; /* more than one hides the latency of waiting */
} row;

/* Times the two in turns, and prints their medians and how many times as fast ours is, which it
 * also gives. */
double compare(row r, contender ours, contender peer);

/* A row with the geometric mean of those of some others. */
void print_mean(const char *peer, const double *ratios, size_t count);

/* A contender's wait, for any data whose first member is its trivet_context pointer. */
void wait_for_context(void *data);

void print_heading(const char *title, const trivet_context *ctx);

/* Exactly so many threads, for trivet_close. */
trivet_context *open_cpu(size_t threads);

/* Each family's folder defines bench_NAME_on_cpu, such as bench_sort_on_cpu, and in a build with
   CUDA bench_NAME_on_gpu. One that has no rows says so. */
#define DECLARE_GROUPS(name)                                                                       \
    void bench_##name##_on_cpu(const devices *d);                                                  \
    void bench_##name##_on_gpu(const devices *d);
FOR_EACH_FAMILY(DECLARE_GROUPS)

void bench_language_on_cpu(const devices *d);
void bench_language_on_gpu(const devices *d);

#endif
