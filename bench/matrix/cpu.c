/* GEMM on one and two threads, beside OpenBLAS. */
#include "bench/common/data.h"
#include "bench/common/peer_library.h"
#include "bench/matrix/product.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ROW_MAJOR = 101,
    PLAIN = 111,
    SIDE = 2048
};

static void (*sgemm)(int, int, int, int, int, int, float, const void *, int, const void *, int,
                     float, void *, int);
static void (*dgemm)(int, int, int, int, int, int, double, const void *, int, const void *, int,
                     double, void *, int);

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

static void run(trivet_context *ctx, trivet_type type)
{
    product p = new_product(ctx, type, SIDE, SIDE, SIDE, 0);
    for (size_t i = 0; i < COUNT_OF(p.peer); i++) {
        p.peer[i] = new_host_memory(p.bytes);
        memcpy(p.peer[i], p.numbers, p.bytes);
    }
    compare((row){name_of_product(&p), "GFLOP/s", 1, 0.9},
            (contender){"Trivet", call_gemm, NULL, &p, gigaflop_of(&p)},
            (contender){"OpenBLAS", peer_gemm, NULL, &p, gigaflop_of(&p)});
    for (size_t i = 0; i < COUNT_OF(p.peer); i++)
        free(p.peer[i]);
    free_product(&p);
}

void bench_matrix_on_cpu(const devices *d)
{
    (void)d;
    void *library = open_peer("OpenBLAS", (const char *const[]){"libopenblas.so.0", NULL});
    if (!library)
        return;
    void (*set_threads)(int);
    const char *(*configuration)(void);
    const char *(*kernel)(void);
    find_function(&sgemm, library, "cblas_sgemm");
    find_function(&dgemm, library, "cblas_dgemm");
    find_function(&set_threads, library, "openblas_set_num_threads");
    find_function(&configuration, library, "openblas_get_config");
    find_function(&kernel, library, "openblas_get_corename");
    printf("\n%s runs its %s kernel.\n", configuration(), kernel());
    for (int threads = 1; threads <= 2; threads++) {
        trivet_context *ctx = open_cpu((size_t)threads);
        set_threads(threads);
        print_heading(threads == 1 ? "Matrices, one thread" : "Matrices, two threads", ctx);
        run(ctx, TRIVET_F32);
        run(ctx, TRIVET_F64);
        trivet_close(ctx);
    }
}
