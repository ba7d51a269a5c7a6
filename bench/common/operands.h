/* The data of a call on one or two arrays. */
#ifndef TRIVET_BENCH_COMMON_OPERANDS_H
#define TRIVET_BENCH_COMMON_OPERANDS_H

#include <trivet.h>

typedef struct operands {
    trivet_context *ctx;
    trivet_array out;
    trivet_array a;
    trivet_array b;
} operands;

#endif
