/* Calls on host arrays under auto, against the better of the GPU and the CPU when named. */
#include "config.h"

#include "bench/host/host.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MIN_POWER = 4,
    MAX_POWER = 28,
    ROUNDS = 9,
    MAX_BATCHES = 30, /* in a round */
    /* Calls this short are timed in batches, so that the clock's own cost is lost. */
    BATCH_ELEMENTS = 1 << 12
};

enum {
    AUTO,
    GPU,
    CPU,
    CHOICES
};

static const double seconds_per_round = 0.015;

typedef struct arrays {
    float *in;
    float *out;
    size_t side; /* there are side x side elements */
} arrays;

static trivet_array all(float *values, const arrays *a)
{
    return trivet_host(values, a->side * a->side);
}

static void sum(trivet_context *ctx, const arrays *a)
{
    must(trivet_reduce(ctx, trivet_host(a->out, 1), TRIVET_ADD, all(a->in, a), 0));
}

static void sort(trivet_context *ctx, const arrays *a)
{
    must(trivet_sort(ctx, all(a->out, a), 0));
}

static void gemm(trivet_context *ctx, const arrays *a)
{
    const size_t n = a->side;
    const trivet_matrix factor = trivet_as_matrix(all(a->in, a), n, n, n);
    const trivet_matrix other = trivet_as_matrix(all(a->in + n * n, a), n, n, n);
    must(trivet_gemm(ctx, trivet_as_matrix(all(a->out, a), n, n, n), 1, factor, other, 0, 0));
}

static void blur(trivet_context *ctx, const arrays *a)
{
    const size_t n = a->side;
    must(trivet_gaussian_blur(ctx, trivet_as_image(all(a->out, a), n, n, 1, n * sizeof(float)),
                              trivet_as_image(all(a->in, a), n, n, 1, n * sizeof(float)), 1, 2,
                              TRIVET_BORDER_MIRROR, 0, 0));
}

typedef void call(trivet_context *ctx, const arrays *a);

/* Each call of a batch has arrays of its own, since a sort spoils its input. */
static double time_batch(call *c, trivet_context *ctx, trivet_context *cpu, const arrays *a)
{
    const size_t count = a->side * a->side;
    const size_t batch = (BATCH_ELEMENTS + count - 1) / count;
    if (c == sort)
        must(trivet_copy(cpu, trivet_host(a->out, batch * count),
                         trivet_host(a->in, batch * count)));
    const double start = seconds_now();
    for (size_t i = 0; i < batch; i++)
        c(ctx, &(arrays){a->in, a->out + i * count, a->side});
    return (seconds_now() - start) / (double)batch;
}

/* Auto starts each size knowing nothing of it, and its first calls count like the rest. */
static void time_size(call *c, trivet_context *const *contexts, const arrays *a, double *medians)
{
    double seconds[CHOICES][ROUNDS * MAX_BATCHES];
    size_t counts[CHOICES] = {0};
    for (int round = 0; round < ROUNDS * CHOICES; round++) {
        const int choice = round % CHOICES;
        const double end = seconds_now() + seconds_per_round;
        /* A CPU that takes seconds, and is far behind, needs no second look. */
        if (choice == CPU && counts[CPU] > 0 && seconds[CPU][0] > 1 &&
            seconds[CPU][0] > 4 * seconds[GPU][0])
            continue;
        for (size_t taken = 0; taken == 0 || (taken < MAX_BATCHES && seconds_now() < end); taken++)
            seconds[choice][counts[choice]++] = time_batch(c, contexts[choice], contexts[CPU], a);
    }
    for (int choice = 0; choice < CHOICES; choice++)
        medians[choice] = median_of(seconds[choice], counts[choice]);
}

void bench_routing(const devices *d)
{
    static const struct {
        const char *name;
        call *call;
    } calls[] = {{"sum", sum}, {"sort", sort}, {"GEMM", gemm}, {"blur", blur}};
    trivet_context *contexts[CHOICES] = {NULL, NULL, d->cpu};
    must(trivet_open(&contexts[AUTO], "auto"));
    const trivet_device *device = trivet_context_device(contexts[AUTO]);
    if (!device->is_gpu) {
        puts("Skipping routing: auto finds no GPU.");
        trivet_close(contexts[AUTO]);
        return;
    }
    must(trivet_open(&contexts[GPU], device->selector));
    const size_t max_count = (size_t)1 << MAX_POWER;
    arrays a = {malloc(2 * max_count * sizeof(float)), malloc(max_count * sizeof(float))};
    must(trivet_random_uniform(d->cpu, trivet_host(a.in, 2 * max_count), 1, 0, 0, 0));
    must(trivet_copy(d->cpu, trivet_host(a.out, max_count), trivet_host(a.in, max_count)));
    printf("\nRouting of f32 host arrays, in us: %s (%s)\n\n", device->name, device->selector);
    puts("| call | elements | auto | GPU | CPU | auto's calls on the GPU | auto / best "
         "|\n|---|--:|--:|--:|--:|--:|--:|");
    const trivet_counters *counters = trivet_context_counters(contexts[AUTO]);
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        for (int power = MIN_POWER; power <= MAX_POWER; power += 2) {
            const trivet_counters before = *counters;
            double t[CHOICES];
            a.side = (size_t)1 << power / 2;
            time_size(calls[i].call, contexts, &a, t);
            const double on_gpu = (double)(counters->device_calls - before.device_calls);
            const double ratio = t[AUTO] / (t[GPU] < t[CPU] ? t[GPU] : t[CPU]);
            printf("| %s | 2^%d | %.4g | %.4g | %.4g | %.0f%% | %.2f |\n", calls[i].name, power,
                   t[AUTO] * 1e6, t[GPU] * 1e6, t[CPU] * 1e6,
                   100 * on_gpu / (on_gpu + (double)(counters->cpu_calls - before.cpu_calls)),
                   ratio);
            fflush(stdout);
        }
    }
    free(a.in);
    free(a.out);
    trivet_close(contexts[AUTO]);
    trivet_close(contexts[GPU]);
}
