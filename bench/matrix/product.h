/* Trivet's side of the matrix rows. */
#ifndef TRIVET_BENCH_MATRIX_PRODUCT_H
#define TRIVET_BENCH_MATRIX_PRODUCT_H

#include "bench/common/bench.h"

/* A product of random matrices on a device, and the same numbers on the host for its peer. */
typedef struct product {
    trivet_context *ctx;
    trivet_type type;
    int m;
    int n;
    int k;
    unsigned flags;
    trivet_matrix c;
    trivet_matrix a;
    trivet_matrix b;
    trivet_array memory[3]; /* owns c, a and b, which are views */
    void *numbers;          /* enough for any of the three */
    size_t bytes;
    void *peer[3]; /* its c, a and b */
} product;

product new_product(trivet_context *ctx, trivet_type type, int m, int n, int k, unsigned flags);
void free_product(product *p);

/* The text lasts until the next call. */
const char *name_of_product(const product *p);
double gigaflop_of(const product *p);

/* Each takes a product. GEMV needs an n of 1, and a transpose an n equal to k and to m. */
void call_gemm(void *data);
void call_gemv(void *data);
void call_transpose(void *data);

void bench_beside_cublas(trivet_context *cuda);
void bench_beside_clblast(trivet_context *opencl);
void bench_transposes_beside_opencv(void);

#endif
