#ifndef TRIVET_BENCH_TIMING_H
#define TRIVET_BENCH_TIMING_H

#include <stddef.h>

double seconds_now(void);

/* Sorts the values. */
double median_of(double *values, size_t count);

#endif
