#include "config.h"

#include "bench/primitives.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    MIN_SAMPLES = 5,
    MAX_SAMPLES = 201
};

static const double seconds_per_row = 0.2;

keyed new_keyed(trivet_context *ctx, const void *keys, trivet_type type, size_t count,
                bool has_values)
{
    keyed k = {.ctx = ctx, .original = device_copy_of(ctx, keys, type, count)};
    must(trivet_alloc(ctx, &k.keys, type, count));
    must(trivet_alloc(ctx, &k.values, TRIVET_U32, has_values ? count : 0));
    must(trivet_iota(ctx, k.values, 0, 1, 0));
    return k;
}

void free_keyed(keyed *k)
{
    trivet_free(&k->original);
    trivet_free(&k->keys);
    trivet_free(&k->values);
}

void restore_keys(void *data)
{
    const keyed *k = data;
    must(trivet_copy(k->ctx, k->keys, k->original));
    wait_for_keyed(data);
}

void call_sort(void *data)
{
    const keyed *k = data;
    must(k->values.count ? trivet_sort_pairs(k->ctx, k->keys, k->values, 0)
                         : trivet_sort(k->ctx, k->keys, 0));
}

void wait_for_keyed(void *data)
{
    must(trivet_wait(((const keyed *)data)->ctx));
}

static double time_sort(const sorter *s)
{
    struct timespec start;
    struct timespec end;
    s->restore(s->timed.data);
    clock_gettime(CLOCK_MONOTONIC, &start);
    s->timed.call(s->timed.data);
    if (s->timed.wait)
        s->timed.wait(s->timed.data);
    clock_gettime(CLOCK_MONOTONIC, &end);
    return (double)(end.tv_sec - start.tv_sec) + (double)(end.tv_nsec - start.tv_nsec) * 1e-9;
}

static int shortest_first(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void compare_sorts(row r, sorter ours, sorter peer)
{
    const sorter *const both[] = {&ours, &peer};
    double seconds[2][MAX_SAMPLES];
    double spent = 0;
    size_t count = 0;
    for (; count < MIN_SAMPLES || (count < MAX_SAMPLES && spent < seconds_per_row); count++) {
        for (size_t i = 0; i < 2; i++) {
            if (count == 0)
                time_sort(both[i]);
            spent += seconds[i][count] = time_sort(both[i]);
        }
    }
    double figures[2];
    for (size_t i = 0; i < 2; i++) {
        qsort(seconds[i], count, sizeof(double), shortest_first);
        const double median = seconds[i][count / 2];
        figures[i] = r.unit ? both[i]->timed.amount / median : median * 1e6;
    }
    const double ratio = seconds[1][count / 2] / seconds[0][count / 2];
    char target[16] = "";
    if (r.target > 0)
        snprintf(target, sizeof target, "%4.2f%s", r.target, ratio < r.target ? " short" : "");
    printf("| %-34s | %8.1f | %-14s | %8.1f | %-8s | %5.2f | %-10s |\n", r.name, figures[0],
           peer.timed.name, figures[1], r.unit ? r.unit : "us", ratio, target);
    fflush(stdout);
}
