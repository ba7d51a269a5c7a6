/* The matrix rows of a GPU. */
#include "bench/common/timing.h"
#include "bench/matrix/product.h"

#include <stdio.h>

/* This must be the process's first product, since it pays for loading the code. */
static void time_first_product(trivet_context *ctx)
{
    product p = new_product(ctx, TRIVET_F32, 1024, 1024, 1024, 0);
    const double start = seconds_now();
    call_gemm(&p);
    wait_for_context(&p);
    const double seconds = seconds_now() - start;
    printf("\nThe first product, %s, takes %.2f ms.\n", name_of_product(&p), seconds * 1e3);
    free_product(&p);
}

void bench_matrix_on_gpu(const devices *d)
{
    if (d->cuda) {
        time_first_product(d->cuda);
        bench_beside_cublas(d->cuda);
    }
    if (d->opencl)
        bench_beside_clblast(d->opencl);
}
