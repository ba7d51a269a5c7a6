/* Products on one and two threads: beside OpenBLAS, and narrow types beside f32. */
#include "bench/common/data.h"
#include "bench/common/peer_library.h"
#include "bench/matrix/product.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ROW_MAJOR = 101,
    PLAIN = 111,
    SIDE = 2048,
    MANY = 1 << 22
};

static void (*sgemm)(int, int, int, int, int, int, float, const void *, int, const void *, int,
                     float, void *, int);
static void (*dgemm)(int, int, int, int, int, int, double, const void *, int, const void *, int,
                     double, void *, int);
static void (*cgemm)(int, int, int, int, int, int, const void *, const void *, int, const void *,
                     int, const void *, void *, int);
static void (*sgemv)(int, int, int, int, float, const void *, int, const void *, int, float, void *,
                     int);
static void (*cgemv)(int, int, int, int, const void *, const void *, int, const void *, int,
                     const void *, void *, int);

static const float one[] = {1, 0};
static const float zero[] = {0, 0};

static void peer_gemm(void *data)
{
    const product *p = data;
    if (p->type == TRIVET_F32)
        sgemm(ROW_MAJOR, PLAIN, PLAIN, p->m, p->n, p->k, 1, p->peer[1], p->k, p->peer[2], p->n, 0,
              p->peer[0], p->n);
    else
        dgemm(ROW_MAJOR, PLAIN, PLAIN, p->m, p->n, p->k, 1, p->peer[1], p->k, p->peer[2], p->n, 0,
              p->peer[0], p->n);
}

static void peer_gemv(void *data)
{
    const product *p = data;
    sgemv(ROW_MAJOR, PLAIN, p->m, p->k, 1, p->peer[1], p->k, p->peer[2], 1, 0, p->peer[0], 1);
}

/* The same memory, as half as many columns and terms. */
static void peer_complex_gemm(void *data)
{
    const product *p = data;
    cgemm(ROW_MAJOR, PLAIN, PLAIN, p->m, p->n / 2, p->k / 2, one, p->peer[1], p->k / 2, p->peer[2],
          p->n / 2, zero, p->peer[0], p->n / 2);
}

static void peer_complex_gemv(void *data)
{
    const product *p = data;
    cgemv(ROW_MAJOR, PLAIN, p->m / 2, p->k / 2, one, p->peer[1], p->k / 2, p->peer[2], 1, zero,
          p->peer[0], 1);
}

/* Of square matrices. The stacks c and a are as in one tall product, and b has a's shape. */
static product new_batch(trivet_context *ctx, int side)
{
    product p = new_product(ctx, TRIVET_F32, MANY / side, side, side, 0);
    trivet_free(&p.memory[2]);
    p.memory[2] = device_copy_of(ctx, p.numbers, TRIVET_F32, MANY);
    p.b = trivet_as_matrix(p.memory[2], p.a.rows, p.a.columns, p.a.row_stride);
    return p;
}

static void call_batch(void *data)
{
    const product *p = data;
    must(trivet_gemm_batch(p->ctx, p->c, 1, p->a, p->b, 0, (size_t)(p->m / p->k), 0));
}

static void peer_batch(void *data)
{
    const product *p = data;
    const int side = p->k;
    for (size_t at = 0; at < MANY; at += (size_t)side * (size_t)side)
        sgemm(ROW_MAJOR, PLAIN, PLAIN, side, side, side, 1, (float *)p->peer[1] + at, side,
              (float *)p->peer[2] + at, side, 0, (float *)p->peer[0] + at, side);
}

static trivet_matrix as_complex(trivet_matrix m, size_t rows)
{
    return trivet_as_matrix(trivet_as_type(m.array, TRIVET_CF32), rows, m.columns / 2,
                            m.columns / 2);
}

static void run(product p, const char *name, void (*ours)(void *), void (*peers)(void *))
{
    for (size_t i = 0; i < COUNT_OF(p.peer); i++) {
        p.peer[i] = new_host_memory(p.bytes);
        memcpy(p.peer[i], p.numbers, p.bytes);
    }
    compare((row){name ? name : name_of_product(&p), "GFLOP/s", 1},
            (contender){"Trivet", ours, NULL, &p, gigaflop_of(&p)},
            (contender){"OpenBLAS", peers, NULL, &p, gigaflop_of(&p)});
    for (size_t i = 0; i < COUNT_OF(p.peer); i++)
        free(p.peer[i]);
    free_product(&p);
}

static void run_beside_openblas(trivet_context *ctx)
{
    run(new_product(ctx, TRIVET_F32, SIDE, SIDE, SIDE, 0), NULL, call_gemm, peer_gemm);
    run(new_product(ctx, TRIVET_F64, SIDE, SIDE, SIDE, 0), NULL, call_gemm, peer_gemm);
    run(new_product(ctx, TRIVET_F32, MANY, 3, 3, 0), NULL, call_gemm, peer_gemm);
    run(new_product(ctx, TRIVET_F32, 16, 16, MANY / 4, 0), NULL, call_gemm, peer_gemm);
    run(new_product(ctx, TRIVET_F32, 2 * SIDE, 1, 2 * SIDE, 0), "SGEMV 4096 x 4096", call_gemv,
        peer_gemv);
    run(new_product(ctx, TRIVET_F32, MANY, 1, 8, 0), "SGEMV 4194304 x 8", call_gemv, peer_gemv);
    run(new_batch(ctx, 4), "262144 SGEMMs of 4 x 4 x 4", call_batch, peer_batch);
    run(new_batch(ctx, 16), "16384 SGEMMs of 16 x 16 x 16", call_batch, peer_batch);
    product p = new_product(ctx, TRIVET_F32, SIDE / 2, SIDE, SIDE, 0);
    p.c = as_complex(p.c, p.c.rows);
    p.a = as_complex(p.a, p.a.rows);
    p.b = as_complex(p.b, p.b.rows / 2);
    run(p, "CGEMM 1024 x 1024 x 1024", call_gemm, peer_complex_gemm);
    p = new_product(ctx, TRIVET_F32, 2 * SIDE, 1, 2 * SIDE, 0);
    p.c.array = trivet_as_type(p.c.array, TRIVET_CF32);
    p.a = as_complex(p.a, p.a.rows / 2);
    p.b.array = trivet_as_type(p.b.array, TRIVET_CF32);
    run(p, "CGEMV 2048 x 2048", call_gemv, peer_complex_gemv);
}

static trivet_matrix narrowed(trivet_context *ctx, trivet_array *memory, trivet_matrix m,
                              trivet_type type)
{
    must(trivet_alloc(ctx, memory, type, m.array.count));
    must(trivet_convert(ctx, *memory, m.array, 0));
    return trivet_as_matrix(*memory, m.rows, m.columns, m.row_stride);
}

/* GEMV if n is 1. */
static void run_beside_f32(trivet_context *ctx, const char *name, trivet_type type, int side, int n)
{
    trivet_array memory[2];
    product wide = new_product(ctx, TRIVET_F32, side, n, side, 0);
    product narrow = wide;
    narrow.a = narrowed(ctx, &memory[0], wide.a, type);
    narrow.b = narrowed(ctx, &memory[1], wide.b, type);
    if (type == TRIVET_I8)
        narrow.c.array = trivet_as_type(wide.c.array, TRIVET_I32);
    void (*const call)(void *) = n == 1 ? call_gemv : call_gemm;
    compare((row){name, "GOP/s", 1}, (contender){"Trivet", call, NULL, &narrow, gigaflop_of(&wide)},
            (contender){"in f32", call, NULL, &wide, gigaflop_of(&wide)});
    trivet_free(&memory[0]);
    trivet_free(&memory[1]);
    free_product(&wide);
}

void bench_matrix_on_cpu(const devices *d)
{
    (void)d;
    bench_transposes_beside_opencv();
    shorten_openblas_spinning();
    void *library = open_peer("OpenBLAS", (const char *const[]){"libopenblas.so.0", NULL});
    if (!library)
        return;
    void (*set_threads)(int);
    const char *(*configuration)(void);
    const char *(*kernel)(void);
    find_function(&sgemm, library, "cblas_sgemm");
    find_function(&dgemm, library, "cblas_dgemm");
    find_function(&cgemm, library, "cblas_cgemm");
    find_function(&cgemv, library, "cblas_cgemv");
    find_function(&sgemv, library, "cblas_sgemv");
    find_function(&set_threads, library, "openblas_set_num_threads");
    find_function(&configuration, library, "openblas_get_config");
    find_function(&kernel, library, "openblas_get_corename");
    printf("\n%s runs its %s kernel.\n", configuration(), kernel());
    for (int threads = 1; threads <= 2; threads++) {
        trivet_context *ctx = open_cpu((size_t)threads);
        set_threads(threads);
        print_heading(threads == 1 ? "Matrices, one thread" : "Matrices, two threads", ctx);
        run_beside_openblas(ctx);
        run_beside_f32(ctx, "GEMM of i8, 2048 x 2048 x 2048", TRIVET_I8, SIDE, SIDE);
        run_beside_f32(ctx, "GEMM of f16, 2048 x 2048 x 2048", TRIVET_F16, SIDE, SIDE);
        run_beside_f32(ctx, "GEMV of i8, 4096 x 4096", TRIVET_I8, 2 * SIDE, 1);
        run_beside_f32(ctx, "GEMV of f16, 4096 x 4096", TRIVET_F16, 2 * SIDE, 1);
        run_beside_f32(ctx, "GEMV of bf16, 4096 x 4096", TRIVET_BF16, 2 * SIDE, 1);
        trivet_close(ctx);
    }
}
