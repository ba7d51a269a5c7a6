/* Products and the transpose on CUDA, beside cuBLAS. It is column-major, so its factors swap. */
#include "config.h"

#include "bench/common/cuda_peers.h"
#include "bench/common/peer_library.h"
#include "bench/common/timing.h"
#include "bench/matrix/product.h"

#include <stdio.h>

enum {
    LARGE_SIDE = 16384
};

typedef int gemm_call(void *, int, int, int, int, int, const void *, const void *, int,
                      const void *, int, const void *, void *, int);

static struct {
    void *handle;
    gemm_call *sgemm;
    gemm_call *dgemm;
    int (*sgemv)(void *, int, int, int, const float *, const void *, int, const void *, int,
                 const float *, void *, int);
    int (*sgeam)(void *, int, int, int, int, const float *, const void *, int, const float *,
                 const void *, int, void *, int);
} cublas;

static const float one = 1;
static const double wide_one = 1;
static const float zero = 0;
static const double wide_zero = 0;

static void peer_gemm(void *data)
{
    const product *p = data;
    const bool is_wide = p->type == TRIVET_F64;
    peer_must((is_wide ? cublas.dgemm : cublas.sgemm)(
        cublas.handle, (p->flags & TRIVET_TRANSPOSE_B) != 0, (p->flags & TRIVET_TRANSPOSE_A) != 0,
        p->n, p->m, p->k, is_wide ? (const void *)&wide_one : &one, p->peer[2],
        (int)p->b.row_stride, p->peer[1], (int)p->a.row_stride,
        is_wide ? (const void *)&wide_zero : &zero, p->peer[0], p->n));
}

static void peer_gemv(void *data)
{
    const product *p = data;
    peer_must(cublas.sgemv(cublas.handle, !p->flags, (int)p->a.columns, (int)p->a.rows, &one,
                           p->peer[1], (int)p->a.row_stride, p->peer[2], 1, &zero, p->peer[0], 1));
}

static void peer_transpose(void *data)
{
    const product *p = data;
    peer_must(cublas.sgeam(cublas.handle, 1, 0, p->m, p->m, &one, p->peer[1], p->m, &zero,
                           p->peer[0], p->m, p->peer[0], p->m));
}

static void run(row r, product p, void (*call)(void *), void (*peer)(void *), double amount)
{
    const trivet_array arrays[] = {p.c.array, p.a.array, p.b.array};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        p.peer[i] = peer_copy_of(p.numbers, arrays[i].count * trivet_type_size(p.type));
    compare(r, (contender){"Trivet", call, wait_for_context, &p, amount},
            (contender){"cuBLAS", peer, wait_for_cuda, &p, amount});
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        peer_free(p.peer[i]);
    free_product(&p);
}

/* This must be the process's first product, since it pays for loading the code. */
static void time_first_product(trivet_context *ctx)
{
    product p = new_product(ctx, TRIVET_F32, 1024, 1024, 1024, 0);
    const double start = seconds_now();
    call_gemm(&p);
    wait_for_context(&p);
    const double seconds = seconds_now() - start;
    printf("\nThe first product, %s, takes %.2f ms; the target is under 10.\n", name_of_product(&p),
           seconds * 1e3);
    free_product(&p);
}

static bool open_cublas(void)
{
    void *library =
        open_peer("cuBLAS", (const char *const[]){"libcublas.so.13", "libcublas.so.12", NULL});
    if (!library)
        return false;
    int (*create)(void **);
    find_function(&create, library, "cublasCreate_v2");
    find_function(&cublas.sgemm, library, "cublasSgemm_v2");
    find_function(&cublas.dgemm, library, "cublasDgemm_v2");
    find_function(&cublas.sgemv, library, "cublasSgemv_v2");
    find_function(&cublas.sgeam, library, "cublasSgeam");
    peer_must(create(&cublas.handle));
    return true;
}

static void bench_beside_cublas(trivet_context *ctx)
{
    static const struct {
        trivet_type type;
        int m, n, k;
        double target;
        unsigned flags;
    } shapes[] = {{TRIVET_F32, 8192, 8192, 8192, 0.9},
                  {TRIVET_F32, 4096, 4096, 4096, 0.9},
                  {TRIVET_F32, 4096, 4096, 4096, 0.9, TRIVET_TRANSPOSE_A},
                  {TRIVET_F32, 4096, 4096, 4096, 0.9, TRIVET_TRANSPOSE_B},
                  {TRIVET_F32, 1024, 1024, 1024, 0.8},
                  {TRIVET_F32, 1000, 999, 1001, 0.8},
                  {TRIVET_F32, 256, 256, 256, 0.8},
                  {TRIVET_F32, 4096, 16, 4096, 0.8},
                  {TRIVET_F32, 16, 4096, 4096, 0.8},
                  {TRIVET_F32, 4096, 64, 4096, 0.8},
                  {TRIVET_F32, 4096, 4096, 16, 0.8},
                  {TRIVET_F32, 64, 64, 65536, 0.8},
                  {TRIVET_F64, 4096, 4096, 4096}};
    print_heading("Matrices on CUDA, m x n x k", ctx);
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const product p = new_product(ctx, shapes[i].type, shapes[i].m, shapes[i].n, shapes[i].k,
                                      shapes[i].flags);
        run((row){name_of_product(&p), "GFLOP/s", gigaflop_of(&p) > 100 ? 1 : 20, shapes[i].target},
            p, call_gemm, peer_gemm, gigaflop_of(&p));
    }
    const double gigabytes = 4e-9 * LARGE_SIDE * LARGE_SIDE;
    run((row){"SGEMV 16384", "GB/s", 10},
        new_product(ctx, TRIVET_F32, LARGE_SIDE, 1, LARGE_SIDE, 0), call_gemv, peer_gemv,
        gigabytes);
    run((row){"SGEMV 16384, a'", "GB/s", 10},
        new_product(ctx, TRIVET_F32, LARGE_SIDE, 1, LARGE_SIDE, TRIVET_TRANSPOSE_A), call_gemv,
        peer_gemv, gigabytes);
    run((row){"transpose f32 16384", "GB/s", 10, 0.95},
        new_product(ctx, TRIVET_F32, LARGE_SIDE, LARGE_SIDE, LARGE_SIDE, 0), call_transpose,
        peer_transpose, 2 * gigabytes);
}

void bench_matrix_on_gpu(const devices *d)
{
    if (d->cuda)
        time_first_product(d->cuda);
    if (d->cuda && open_cublas())
        bench_beside_cublas(d->cuda);
    if (d->opencl)
        bench_beside_clblast(d->opencl);
}
