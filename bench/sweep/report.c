#include "bench/sweep/report.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONG_LENGTH = 1 << 20,
    WORST_ROWS = 12
};

void print_result(const sweep_result *r)
{
    printf("%5.2f %10.2f us %10.2f us %-8s %-11s %4zu %9zu  %s%s\n", ratio_of(r), r->seconds * 1e6,
           r->peer_seconds * 1e6, r->peer, r->family, r->row, r->call.length, r->call.label,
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
    printf("| %-11s |", name);
    print_half(results, count, false);
    print_half(results, count, true);
    putchar('\n');
}

static int by_ratio(const void *a, const void *b)
{
    return (ratio_of(a) > ratio_of(b)) - (ratio_of(a) < ratio_of(b));
}

void print_summary(sweep_result *results, size_t count)
{
    puts("\nHow many times as fast Trivet is: the geometric mean and the worst row, for lengths up "
         "to 2^20 and above it.\n\n"
         "| family      | rows |  mean | worst | rows |  mean | worst |\n"
         "|-------------|-----:|------:|------:|-----:|------:|------:|");
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && strcmp(results[end].family, results[first].family) == 0)
            end++;
        print_line(results[first].family, results + first, end - first);
    }
    print_line("all", results, count);
    qsort(results, count, sizeof *results, by_ratio);
    puts("\nThe worst rows: the ratio, Trivet's time, the peer's, the row, the length and the "
         "call.\n");
    for (size_t i = 0; i < count && i < WORST_ROWS; i++)
        print_result(&results[i]);
}
