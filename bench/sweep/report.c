#include "bench/sweep/report.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONG_LENGTH = 1 << 20,
    WORST_ROWS = 12,
    NAME_WIDTH = 26
};

void print_result(const sweep_result *r)
{
    if (r->peer)
        printf("%5.2f %10.2f us %10.2f us %-8s", ratio_of(r), r->seconds * 1e6,
               r->peer_seconds * 1e6, r->peer);
    else
        printf("%5s %10.2f us %22s", "-", r->seconds * 1e6, "no peer ");
    printf(" %-12s %4zu %9zu  %s%s\n", r->family, r->row, r->call.length, r->call.label,
           r->agrees ? "" : "  DISAGREES");
    fflush(stdout);
}

static void print_half(const sweep_result *results, size_t count, bool is_long)
{
    size_t rows = 0;
    double logarithms = 0;
    double worst = INFINITY;
    for (const sweep_result *r = results; r < results + count; r++) {
        if ((r->call.length > LONG_LENGTH) != is_long)
            continue;
        rows++;
        logarithms += log(ratio_of(r));
        worst = fmin(worst, ratio_of(r));
    }
    if (rows > 0)
        printf(" %4zu | %5.2f | %5.2f |", rows, exp(logarithms / (double)rows), worst);
    else
        printf(" %4zu | %5s | %5s |", rows, "", "");
}

static void print_line(const char *name, const sweep_result *results, size_t count)
{
    printf("| %-*s |", NAME_WIDTH, name);
    print_half(results, count, false);
    print_half(results, count, true);
    putchar('\n');
}

static int by_ratio(const void *a, const void *b)
{
    return (ratio_of(a) > ratio_of(b)) - (ratio_of(a) < ratio_of(b));
}

static bool is_apart(const sweep_result *r)
{
    return r->is_beside_copy && r->call.is_f64_math;
}

static int by_function(const void *first, const void *second)
{
    const sweep_result *a = first;
    const sweep_result *b = second;
    if (is_apart(a) != is_apart(b))
        return is_apart(a) - is_apart(b);
    const int order = strcmp(a->family, b->family);
    return order ? order : strcmp(a->call.function, b->call.function);
}

static void print_functions(const sweep_result *results, size_t count)
{
    for (size_t first = 0, end = 0; first < count; first = end) {
        char name[64];
        while (end < count && by_function(&results[end], &results[first]) == 0)
            end++;
        snprintf(name, sizeof name, "  %s", results[first].call.function);
        print_line(name, results + first, end - first);
    }
}

static void print_families(const sweep_result *results, size_t count)
{
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && strcmp(results[end].family, results[first].family) == 0)
            end++;
        print_line(results[first].family, results + first, end - first);
        if (by_function(&results[first], &results[end - 1]) != 0)
            print_functions(results + first, end - first);
    }
}

void print_summary(sweep_result *results, size_t count)
{
    qsort(results, count, sizeof *results, by_function);
    size_t counted = 0;
    while (counted < count && !is_apart(&results[counted]))
        counted++;
    puts("\nHow many times as fast Trivet is: the geometric mean and the worst row, for lengths up "
         "to 2^20 and above it.\n\n"
         "| family and call            | rows |  mean | worst | rows |  mean | worst |\n"
         "|----------------------------|-----:|------:|------:|-----:|------:|------:|");
    print_families(results, counted);
    print_line("all", results, counted);
    if (counted < count)
        print_line("f64 math, counted apart", results + counted, count - counted);
    qsort(results, counted, sizeof *results, by_ratio);
    puts("\nThe worst rows: the ratio, Trivet's time, the peer's, the row, the length and the "
         "call.\n");
    for (size_t i = 0; i < counted && i < WORST_ROWS; i++)
        print_result(&results[i]);
}
