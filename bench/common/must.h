#ifndef TRIVET_BENCH_COMMON_MUST_H
#define TRIVET_BENCH_COMMON_MUST_H

#include <stdio.h>
#include <stdlib.h>
#include <trivet/base.h>

/* Stops the benchmark on failure. */
static inline void must(trivet_status status)
{
    if (status != TRIVET_OK) {
        fprintf(stderr, "%s\n", trivet_error());
        exit(EXIT_FAILURE);
    }
}

#endif
