/* Forward transforms of a batch, from one dense array to another. */
#ifndef TRIVET_BENCH_FFT_PROBLEM_H
#define TRIVET_BENCH_FFT_PROBLEM_H

#include "bench/common/bench.h"

typedef struct fft_shape {
    trivet_type type; /* of the input */
    int rank;
    int lengths[3];
} fft_shape;

enum {
    FFT_SHAPES = 14
};
extern const fft_shape fft_shapes[FFT_SHAPES];

typedef struct fft_problem {
    trivet_context *ctx;
    fft_shape shape;
    size_t batch;
    trivet_array out;
    trivet_array in;
    char name[40];
} fft_problem;

/* As many transforms as have so many bytes of input, but at least one. */
fft_problem new_fft_problem(trivet_context *ctx, fft_shape shape, size_t bytes);
void free_fft_problem(fft_problem *p);

/* Its amount is the gigabytes of the input and the output. */
contender our_transform(fft_problem *p);

static inline bool is_real_shape(const fft_shape *shape)
{
    return shape->type == TRIVET_F32 || shape->type == TRIVET_F64;
}

static inline bool has_doubles(const fft_shape *shape)
{
    return shape->type == TRIVET_F64 || shape->type == TRIVET_CF64;
}

#endif
