/* Each problem grows until one call is long enough to time well, so a slow device is soon done. */
#include "tools/trivet/json.h"
#include "tools/trivet/survey.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

enum {
    FIRST_SIDE = 256,
    LAST_SIDE_ON_CPU = 4096,
    LAST_SIDE_ON_GPU = 8192,
    REPEATS = 3,
    PROGRESS_WIDTH = 50
};

static const double enough_seconds = 0.02;

/* Arrays of side x side floats. */
typedef struct problem {
    trivet_context *ctx;
    size_t side;
    trivet_array a;
    trivet_array b;
    trivet_array out;
    trivet_array host;
} problem;

static trivet_status copy(const problem *p)
{
    return trivet_copy(p->ctx, p->out, p->host);
}

static trivet_status add(const problem *p)
{
    return trivet_binary(p->ctx, p->out, TRIVET_ADD, p->a, p->b, 0);
}

static trivet_status sum(const problem *p)
{
    return trivet_reduce(p->ctx, trivet_slice(p->out, 0, 1), TRIVET_ADD, p->a, 0);
}

static trivet_status scan(const problem *p)
{
    return trivet_scan(p->ctx, p->out, TRIVET_ADD, p->a, 0);
}

static trivet_status sort(const problem *p)
{
    return trivet_sort(p->ctx, p->out, 0);
}

static trivet_status gemm(const problem *p)
{
    const size_t n = p->side;
    return trivet_gemm(p->ctx, trivet_as_matrix(p->out, n, n, n), 1,
                       trivet_as_matrix(p->a, n, n, n), trivet_as_matrix(p->b, n, n, n), 0, 0);
}

static trivet_status blur(const problem *p)
{
    const size_t n = p->side;
    return trivet_gaussian_blur(p->ctx, trivet_as_image(p->out, n, n, 1, n * sizeof(float)),
                                trivet_as_image(p->a, n, n, 1, n * sizeof(float)), 1, 2,
                                TRIVET_BORDER_MIRROR, 0, 0);
}

typedef struct measure {
    const char *name;
    const char *unit;
    trivet_status (*call)(const problem *p);
    double per_element; /* of the unit's amount */
    bool grows_with_side;
} measure;

static const measure measures[] = {
    {"copy", "GB/s", copy, 4e-9},      {"add", "GB/s", add, 12e-9},
    {"sum", "GB/s", sum, 4e-9},        {"scan", "GB/s", scan, 8e-9},
    {"sort", "Mkeys/s", sort, 1e-6},   {"gemm", "GFLOP/s", gemm, 2e-9, true},
    {"blur", "Mpixels/s", blur, 1e-6},
};

static double now(void)
{
    struct timeval time;
    gettimeofday(&time, NULL);
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

static trivet_status set_up(problem *p, const measure *m)
{
    const size_t count = p->side * p->side;
    trivet_array *const arrays[] = {&p->a, &p->b, &p->out};
    trivet_status status = TRIVET_OK;
    for (size_t i = 0; i < COUNT_OF(arrays) && status == TRIVET_OK; i++)
        status = trivet_alloc(p->ctx, arrays[i], TRIVET_F32, count);
    for (size_t i = 0; i < 2 && status == TRIVET_OK; i++)
        status = trivet_random_uniform(p->ctx, *arrays[i], 1, i, 0, 0);
    if (status != TRIVET_OK || m->call != copy)
        return status;
    p->host = trivet_view(malloc(count * sizeof(float)), TRIVET_F32, count);
    return trivet_copy(p->ctx, p->host, p->a);
}

static trivet_status time_call(const problem *p, const measure *m, double *seconds)
{
    trivet_status status = m->call == sort ? trivet_copy(p->ctx, p->out, p->a) : TRIVET_OK;
    if (status == TRIVET_OK)
        status = trivet_wait(p->ctx);
    const double start = now();
    if (status == TRIVET_OK)
        status = m->call(p);
    if (status == TRIVET_OK)
        status = trivet_wait(p->ctx);
    *seconds = now() - start;
    return status;
}

/* The quickest of a few calls, since the first also loads and allocates. */
static trivet_status time_problem(problem p, const measure *m, double *min_seconds)
{
    trivet_status status = set_up(&p, m);
    for (int repeat = 0; repeat < REPEATS && status == TRIVET_OK; repeat++) {
        double seconds;
        status = time_call(&p, m, &seconds);
        *min_seconds = repeat == 0 || seconds < *min_seconds ? seconds : *min_seconds;
    }
    free(p.host.data);
    trivet_free(&p.a);
    trivet_free(&p.b);
    trivet_free(&p.out);
    return status;
}

/* That of the largest problem which ran. */
static trivet_status find_speed(trivet_context *ctx, const measure *m, double *speed)
{
    const size_t last = trivet_context_device(ctx)->is_gpu ? LAST_SIDE_ON_GPU : LAST_SIDE_ON_CPU;
    double seconds = 0;
    for (size_t side = FIRST_SIDE; side <= last && seconds < enough_seconds; side *= 2) {
        const trivet_status status = time_problem((problem){ctx, side}, m, &seconds);
        if (status != TRIVET_OK)
            return status == TRIVET_ERROR_MEMORY && side > FIRST_SIDE ? TRIVET_OK : status;
        const double amount =
            m->per_element * (double)(side * side) * (m->grows_with_side ? (double)side : 1);
        *speed = amount / (seconds > 1e-6 ? seconds : 1e-6);
    }
    return TRIVET_OK;
}

/* A terminal shows one line, which the table's row then replaces. */
static void show_progress(const char *selector, size_t done)
{
    char line[PROGRESS_WIDTH] = "";
    if (done < COUNT_OF(measures))
        snprintf(line, sizeof line, "timing %s on %s (%zu of %zu)", measures[done].name, selector,
                 done + 1, COUNT_OF(measures));
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "%-*s\r", PROGRESS_WIDTH, line);
    else if (line[0])
        fprintf(stderr, "%s\n", line);
}

typedef struct result {
    double speed;
    char error[1024]; /* "" if it has a speed */
} result;

static void print_json(const result *results)
{
    printf("\"speeds\": [");
    for (size_t i = 0; i < COUNT_OF(measures); i++) {
        printf("%s\n      {\"name\": \"%s\", \"unit\": \"%s\", ", i ? "," : "", measures[i].name,
               measures[i].unit);
        if (results[i].error[0])
            print_json_field("error", results[i].error);
        else
            printf("\"speed\": %.4g", results[i].speed);
        putchar('}');
    }
    putchar(']');
}

static void print_row(const trivet_device *device, const result *results)
{
    printf("%-10s", device->selector);
    for (size_t i = 0; i < COUNT_OF(measures); i++) {
        if (results[i].error[0])
            printf("%10s", "-");
        else
            printf("%10.*f", results[i].speed < 100 ? 1 : 0, results[i].speed);
    }
    printf("  %s\n", device->name);
    for (size_t i = 0; i < COUNT_OF(measures); i++) {
        if (results[i].error[0])
            printf("  %s: %s\n", measures[i].name, results[i].error);
    }
}

static bool bench_device(trivet_context *ctx, const request *r)
{
    const trivet_device *device = trivet_context_device(ctx);
    result results[COUNT_OF(measures)] = {0};
    bool is_well = true;
    for (size_t i = 0; i < COUNT_OF(measures); i++) {
        show_progress(device->selector, i);
        const trivet_status status = find_speed(ctx, &measures[i], &results[i].speed);
        if (status != TRIVET_OK)
            snprintf(results[i].error, sizeof results[i].error, "%s", trivet_error());
        is_well &= status == TRIVET_OK;
    }
    show_progress(device->selector, COUNT_OF(measures));
    if (r->wants_json)
        print_json(results);
    else
        print_row(device, results);
    return is_well;
}

int run_bench(const request *r)
{
    char heading[256] = "";
    for (size_t line = 0; line < 2; line++) {
        for (size_t i = 0; i <= COUNT_OF(measures); i++) {
            const char *text = i == 0      ? ""
                               : line == 0 ? measures[i - 1].name
                                           : measures[i - 1].unit;
            const size_t used = strlen(heading);
            snprintf(heading + used, sizeof heading - used, "%10s%s", text,
                     i == COUNT_OF(measures) ? "\n" : "");
        }
    }
    return survey_devices(r, heading, bench_device);
}
