/* The same four kernels, written directly for each back end. They run on Trivet's own arrays and
   queue, through trivet/cuda.h and trivet/opencl.h. */
#ifndef TRIVET_BENCH_LANGUAGE_DIRECT_H
#define TRIVET_BENCH_LANGUAGE_DIRECT_H

#include "bench/language/kernels_trv.h"

TRIVET_BEGIN_DECLARATIONS

typedef enum kernel_id {
    SAXPY,
    STENCIL,
    PRICER,
    N_BODY
} kernel_id;

/* Saxpy and the pricer use out[0], and in[0] if they read. The stencil's are square images. */
typedef struct problem {
    trivet_context *ctx;
    kernel_id kernel;
    int size; /* items, or the side of the stencil's output */
    trivet_array out[3];
    trivet_array in[4];
    stencil_weights weights;
    call_option option;
    float factor; /* saxpy's, n-body's step and its softening */
    void *state;  /* the peer's */
} problem;

/* Each takes a problem. "Exact" does Trivet's arithmetic; "usual" is as nvcc builds by default,
   with fused multiply-add and CUDA's own math functions. */
void direct_cuda_exact(void *data);
void direct_cuda_usual(void *data);
void direct_opencl(void *data);
void direct_openmp(void *data);

/* The driver's own cost of a launch: cuLaunchKernel on saxpy. */
void direct_cuda_launch(void *data);

void free_direct_opencl(problem *p);

TRIVET_END_DECLARATIONS

#endif
