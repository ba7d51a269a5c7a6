#include "config.h"

#include "bench/common/bench.h"

#include "bench/common/timing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    ROUNDS = 3,
    MIN_SAMPLES = 3,
    MAX_SAMPLES = 400
};

static const double seconds_per_round = 0.04;

static double time_once(const contender *c, int calls)
{
    if (c->restore)
        c->restore(c->data);
    const double start = seconds_now();
    for (int i = 0; i < calls; i++)
        c->call(c->data);
    if (c->wait)
        c->wait(c->data);
    return (seconds_now() - start) / calls;
}

typedef struct samples {
    size_t count;
    double seconds[ROUNDS * MAX_SAMPLES];
} samples;

static void time_round(samples *s, const contender *c, int calls)
{
    /* The other contender's threads may still be spinning. */
    nanosleep(&(struct timespec){.tv_nsec = c->wait ? 0 : 20000000}, NULL);
    time_once(c, calls);
    const double end = seconds_now() + seconds_per_round;
    for (int taken = 0; taken < MIN_SAMPLES || (taken < MAX_SAMPLES && seconds_now() < end);
         taken++)
        s->seconds[s->count++] = time_once(c, calls);
}

static double median(samples *s)
{
    return median_of(s->seconds, s->count);
}

static void print_ratio(double ratio)
{
    printf("%5.2f |\n", ratio);
    fflush(stdout);
}

void print_mean(const char *peer, const double *ratios, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += log(ratios[i]);
    printf("| %-34s | %8s | %-14s | %8s | %-8s | ", "geometric mean", "", peer, "", "");
    print_ratio(exp(sum / (double)count));
}

double compare(row r, contender ours, contender peer)
{
    samples of_ours = {0};
    samples of_peer = {0};
    for (int round = 0; round < ROUNDS; round++) {
        time_round(&of_ours, &ours, r.calls_per_wait);
        time_round(&of_peer, &peer, r.calls_per_wait);
    }
    const double our_figure = r.unit ? ours.amount / median(&of_ours) : median(&of_ours) * 1e6;
    const double peer_figure = r.unit ? peer.amount / median(&of_peer) : median(&of_peer) * 1e6;
    const double ratio = r.unit ? our_figure / peer_figure : peer_figure / our_figure;
    printf("| %-34s | %8.5g | %-14s | %8.5g | %-8s | ", r.name, our_figure, peer.name, peer_figure,
           r.unit ? r.unit : "us");
    print_ratio(ratio);
    return ratio;
}

void wait_for_context(void *data)
{
    must(trivet_wait(*(trivet_context **)data));
}

void print_heading(const char *title, const trivet_context *ctx)
{
    const trivet_device *device = trivet_context_device(ctx);
    printf("\n%s: %s (%s, %u units)\n\n", title, device->name, device->detail, device->units);
    printf("| %-34s | %8s | %-14s | %8s | %-8s | %5s |\n", "kernel", "Trivet", "peer", "", "unit",
           "ratio");
    puts("|------------------------------------|---------:|----------------|---------:|----------|"
         "------:|");
}

trivet_context *open_cpu(size_t threads)
{
    trivet_context *ctx;
    must(trivet_open_with(&ctx, &(trivet_options){sizeof(trivet_options), "cpu", threads}));
    return ctx;
}
