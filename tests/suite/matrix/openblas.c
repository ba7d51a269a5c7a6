/* GEMM against OpenBLAS, opened at run time, on shapes too large for a plain reference. */
#include "tests/suite/matrix/matrix.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef _WIN32
#include <dlfcn.h>
#endif

enum {
    ROW_MAJOR = 101,
    PLAIN = 111,
    TRANSPOSED = 112
};

static void (*dgemm)(int order, int a_kind, int b_kind, int m, int n, int k, double alpha,
                     const double *a, int a_stride, const double *b, int b_stride, double beta,
                     double *c, int c_stride);

static double *doubles_of(grid g)
{
    double *copy = malloc(g.rows * g.columns * sizeof *copy);
    ck_assert_ptr_nonnull(copy);
    for (size_t r = 0; r < g.rows; r++) {
        for (size_t c = 0; c < g.columns; c++)
            copy[r * g.columns + c] = value_at(g, r, c);
    }
    return copy;
}

static void compare(trivet_type type, size_t m, size_t n, size_t k)
{
    const bool transposes_a = random_below(2);
    const bool transposes_b = random_below(2);
    const grid a = new_grid(type, transposes_a ? k : m, transposes_a ? m : k, ANYWHERE);
    const grid b = new_grid(type, transposes_b ? n : k, transposes_b ? k : n, ANYWHERE);
    const grid c = new_grid(type, m, n, ANYWHERE);
    const double beta = (double)random_below(2);
    OK(trivet_gemm(ctx, matrix_of(c), 0.5, matrix_of(a), matrix_of(b), beta,
                   (transposes_a ? TRIVET_TRANSPOSE_A : 0U) |
                       (transposes_b ? TRIVET_TRANSPOSE_B : 0U)));
    double *of_a = doubles_of(a);
    double *of_b = doubles_of(b);
    double *wanted = doubles_of(c);
    dgemm(ROW_MAJOR, transposes_a ? TRANSPOSED : PLAIN, transposes_b ? TRANSPOSED : PLAIN, (int)m,
          (int)n, (int)k, 0.5, of_a, (int)a.columns, of_b, (int)b.columns, beta, wanted, (int)n);
    receive(c.s);
    double largest = 0;
    double worst = 0;
    for (size_t i = 0; i < m * n; i++) {
        const double error = fabs(value_at(c, i / n, i % n) - wanted[i]);
        largest = fmax(largest, fabs(wanted[i]));
        worst = isnan(error) ? INFINITY : fmax(worst, error);
    }
    free(of_a);
    free(of_b);
    free(wanted);
    ck_assert_msg(worst <= largest * (type == TRIVET_F32 ? 1e-5 : 1e-13),
                  "%zu x %zu x %zu is off by %g in %g", m, n, k, worst, largest);
    free_samples();
}

START_TEST(gemm_agrees_with_openblas)
{
    const trivet_type type = (trivet_type)_i;
    compare(type, 211, 199, 401);
    compare(type, 1500, 3, 700);
    compare(type, 2, 1500, 700);
    compare(type, 5, 7, 100003);
    /* Multiply-add in software would take minutes over the rest. */
    if (strcmp(current->name, "baseline") == 0)
        return;
    compare(type, 1000, 999, 1001);
    if (trivet_context_device(ctx)->is_gpu)
        compare(type, 4099, 4101, 2050);
    else
        compare(type, 2101, 2060, 70);
}
END_TEST

void add_openblas_cases(TCase *cases)
{
#ifdef _WIN32
    void *symbol = NULL;
#else
    void *library = dlopen("libopenblas.so.0", RTLD_NOW);
    void *symbol = library ? dlsym(library, "cblas_dgemm") : NULL;
#endif
    memcpy(&dgemm, &symbol, sizeof symbol);
    if (symbol)
        tcase_add_loop_test(cases, gemm_agrees_with_openblas, TRIVET_F32, TYPE_LIMIT);
    else
        puts("# SKIP the comparison with OpenBLAS: libopenblas.so.0 did not load");
}
