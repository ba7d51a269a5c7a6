/* Products and the transpose on CUDA, beside cuBLAS on the same memory. It is column-major, so its
   factors swap. */
#include "config.h"

#include "bench/common/peer_library.h"
#include "bench/matrix/product.h"

#include <stdio.h>
#include <trivet/cuda.h>

enum {
    LARGE_SIDE = 16384,
    MANY = 1 << 22,
    ANY_ALGORITHM = -1
};

enum {
    C,
    A,
    B,
    MATRICES
};

typedef struct shape {
    trivet_type type; /* of the factors */
    int m, n, k;      /* GEMV has an n of 1, and a transpose a k of 0 */
    unsigned flags;
    int count;
} shape;

typedef struct problem {
    trivet_context *ctx;
    shape s;
    trivet_array memory[MATRICES];
    trivet_matrix at[MATRICES];
    void *pointers[MATRICES];
} problem;

typedef int gemv_call(void *, int, int, int, const void *, const void *, int, const void *, int,
                      const void *, void *, int);

static struct {
    void *handle;
    int (*gemm)(void *, int, int, int, int, int, const void *, const void *, int, int, const void *,
                int, int, const void *, void *, int, int, int, int);
    int (*batch)(void *, int, int, int, int, int, const void *, const void *, int, int, long long,
                 const void *, int, int, long long, const void *, void *, int, int, long long, int,
                 int, int);
    gemv_call *gemv[TRIVET_CF64 + 1];
    int (*sgeam)(void *, int, int, int, int, const void *, const void *, int, const void *,
                 const void *, int, void *, int);
} cublas;

/* The numbers are those of cudaDataType and cublasComputeType_t. */
static const struct {
    trivet_type result;
    int data_type;
    int compute_type;
    const void *one;
} facts[] = {[TRIVET_I8] = {TRIVET_I32, 3, 72, (const int32_t[]){1}},
             [TRIVET_I32] = {TRIVET_I32, 10},
             [TRIVET_F16] = {TRIVET_F32},
             [TRIVET_BF16] = {TRIVET_F32},
             [TRIVET_F32] = {TRIVET_F32, 0, 68, (const float[]){1}},
             [TRIVET_F64] = {TRIVET_F64, 1, 70, (const double[]){1}},
             [TRIVET_CF32] = {TRIVET_CF32, 4, 68, (const float[]){1, 0}},
             [TRIVET_CF64] = {TRIVET_CF64, 5, 70, (const double[]){1, 0}}};

static _Alignas(16) const double zero[2];

static bool is_complex(trivet_type type)
{
    return type == TRIVET_CF32 || type == TRIVET_CF64;
}

static void fill_randomly(trivet_context *ctx, trivet_array array)
{
    trivet_array numbers = {0};
    if (array.type == TRIVET_I8 || array.type == TRIVET_I32) {
        must(trivet_random_bits(ctx, array, 1, 0, 0, 0));
    } else if (array.type == TRIVET_F16 || array.type == TRIVET_BF16) {
        must(trivet_alloc(ctx, &numbers, TRIVET_F32, array.count));
        must(trivet_random_uniform(ctx, numbers, 1, 0, 0, 0));
        must(trivet_convert(ctx, array, numbers, 0));
    } else {
        const bool is_wide = array.type == TRIVET_F64 || array.type == TRIVET_CF64;
        must(trivet_random_uniform(ctx, trivet_as_type(array, is_wide ? TRIVET_F64 : TRIVET_F32), 1,
                                   0, 0, 0));
    }
    must(trivet_wait(ctx));
    trivet_free(&numbers);
}

static void add_matrix(problem *p, int which, trivet_type type, int rows, int columns,
                       bool is_transposed)
{
    const size_t count = (size_t)rows * (size_t)columns * (size_t)p->s.count;
    const size_t width = (size_t)(is_transposed ? rows : columns);
    must(trivet_alloc(p->ctx, &p->memory[which], type, count));
    fill_randomly(p->ctx, p->memory[which]);
    must(trivet_cuda_get_pointer(p->memory[which], &p->pointers[which]));
    p->at[which] = trivet_as_matrix(p->memory[which], count / width, width, width);
}

static problem new_problem(trivet_context *ctx, shape s)
{
    problem p = {ctx, s};
    p.s.count += s.count == 0;
    add_matrix(&p, C, s.k ? facts[s.type].result : s.type, s.m, s.n, false);
    add_matrix(&p, A, s.type, s.m, s.k ? s.k : s.n, !s.k || s.flags & TRIVET_TRANSPOSE_A);
    if (s.k)
        add_matrix(&p, B, s.type, s.k, s.n, s.flags & TRIVET_TRANSPOSE_B);
    return p;
}

static void free_problem(problem *p)
{
    for (size_t i = 0; i < MATRICES; i++)
        trivet_free(&p->memory[i]);
}

static const char *name_of(shape s)
{
    static char name[80];
    const char *type = trivet_type_name(s.type);
    int length = !s.k ? snprintf(name, sizeof name, "transpose %s %d x %d", type, s.n, s.m)
                 : s.n == 1
                     ? snprintf(name, sizeof name, "GEMV %s %d x %d", type, s.m, s.k)
                     : snprintf(name, sizeof name, "GEMM %s %d x %d x %d", type, s.m, s.n, s.k);
    if (s.count > 1)
        length += snprintf(name + length, sizeof name - (size_t)length, ", %d times", s.count);
    snprintf(name + length, sizeof name - (size_t)length, "%s%s",
             s.flags & TRIVET_TRANSPOSE_A ? ", a'" : "",
             s.flags & TRIVET_TRANSPOSE_B ? ", b'" : "");
    return name;
}

static void call_trivet(void *data)
{
    const problem *p = data;
    const trivet_matrix *at = p->at;
    if (!p->s.k)
        must(trivet_transpose(p->ctx, at[C], at[A], 0));
    else if (p->s.n == 1)
        must(trivet_gemv(p->ctx, at[C].array, 1, at[A], at[B].array, 0, p->s.flags));
    else
        must(trivet_gemm_batch(p->ctx, at[C], 1, at[A], at[B], 0, (size_t)p->s.count, p->s.flags));
}

static void call_cublas(void *data)
{
    const problem *p = data;
    const shape s = p->s;
    void *const *at = p->pointers;
    const void *one = facts[s.type].one;
    const bool turns_a = s.flags & TRIVET_TRANSPOSE_A;
    const bool turns_b = s.flags & TRIVET_TRANSPOSE_B;
    const int a_stride = (int)p->at[A].row_stride;
    const int b_stride = (int)p->at[B].row_stride;
    const int of_factors = facts[s.type].data_type;
    const int of_results = facts[facts[s.type].result].data_type;
    const int of_sums = facts[s.type].compute_type;
    if (!s.k)
        peer_must(cublas.sgeam(cublas.handle, 1, 0, s.n, s.m, one, at[A], s.m, zero, at[C], s.n,
                               at[C], s.n));
    else if (s.n == 1)
        peer_must(cublas.gemv[s.type](cublas.handle, !turns_a, a_stride, (int)p->at[A].rows, one,
                                      at[A], a_stride, at[B], 1, zero, at[C], 1));
    else if (s.count == 1)
        peer_must(cublas.gemm(cublas.handle, turns_b, turns_a, s.n, s.m, s.k, one, at[B],
                              of_factors, b_stride, at[A], of_factors, a_stride, zero, at[C],
                              of_results, s.n, of_sums, ANY_ALGORITHM));
    else
        peer_must(cublas.batch(cublas.handle, turns_b, turns_a, s.n, s.m, s.k, one, at[B],
                               of_factors, b_stride, (long long)s.k * s.n, at[A], of_factors,
                               a_stride, (long long)s.m * s.k, zero, at[C], of_results, s.n,
                               (long long)s.m * s.n, s.count, of_sums, ANY_ALGORITHM));
}

static double gigabytes_of(trivet_array array)
{
    return 1e-9 * (double)(array.count * trivet_type_size(array.type));
}

static void run_beside_cublas(trivet_context *ctx, shape s)
{
    problem p = new_problem(ctx, s);
    const bool is_gemm = s.k && s.n > 1;
    const double amount = is_gemm ? (is_complex(s.type) ? 8e-9 : 2e-9) * s.m * s.n * s.k * p.s.count
                                  : gigabytes_of(p.memory[A]) + gigabytes_of(p.memory[C]);
    compare((row){name_of(s), is_gemm ? "GOP/s" : "GB/s", amount > 100 ? 2 : 10},
            (contender){"Trivet", call_trivet, wait_for_context, &p, amount},
            (contender){"cuBLAS", call_cublas, wait_for_cuda, &p, amount});
    free_problem(&p);
}

static void copy_half_onto_half(void *data)
{
    const problem *p = data;
    const size_t half = p->memory[A].count / 2;
    must(trivet_copy(p->ctx, trivet_slice(p->memory[A], 0, half),
                     trivet_slice(p->memory[A], half, half)));
}

/* For calls that cuBLAS lacks. Every byte counts once, whether it is read or written. */
static void run_beside_copy(trivet_context *ctx, shape s)
{
    problem p = new_problem(ctx, s);
    const double of_a = gigabytes_of(p.memory[A]);
    compare(
        (row){name_of(s), "GB/s", 10},
        (contender){"Trivet", call_trivet, wait_for_context, &p, of_a + gigabytes_of(p.memory[C])},
        (contender){"device copy", copy_half_onto_half, wait_for_context, &p, of_a});
    free_problem(&p);
}

static bool open_cublas(void)
{
    void *library =
        open_peer("cuBLAS", (const char *const[]){"libcublas.so.13", "libcublas.so.12", NULL});
    if (!library)
        return false;
    int (*create)(void **);
    find_function(&create, library, "cublasCreate_v2");
    find_function(&cublas.gemm, library, "cublasGemmEx");
    find_function(&cublas.batch, library, "cublasGemmStridedBatchedEx");
    find_function(&cublas.gemv[TRIVET_F32], library, "cublasSgemv_v2");
    find_function(&cublas.gemv[TRIVET_F64], library, "cublasDgemv_v2");
    find_function(&cublas.gemv[TRIVET_CF32], library, "cublasCgemv_v2");
    find_function(&cublas.gemv[TRIVET_CF64], library, "cublasZgemv_v2");
    find_function(&cublas.sgeam, library, "cublasSgeam");
    peer_must(create(&cublas.handle));
    return true;
}

void bench_beside_cublas(trivet_context *cuda)
{
    static const shape shared[] = {{TRIVET_F32, 8192, 8192, 8192},
                                   {TRIVET_F32, 4096, 4096, 4096},
                                   {TRIVET_F32, 4096, 4096, 4096, TRIVET_TRANSPOSE_A},
                                   {TRIVET_F32, 4096, 4096, 4096, TRIVET_TRANSPOSE_B},
                                   {TRIVET_F32, 3000, 3000, 3000},
                                   {TRIVET_F32, 1500, 1500, 1500},
                                   {TRIVET_F32, 1024, 1024, 1024},
                                   {TRIVET_F32, 1000, 999, 1001},
                                   {TRIVET_F32, 256, 256, 256},
                                   {TRIVET_F32, 4096, 16, 4096},
                                   {TRIVET_F32, 16, 4096, 4096},
                                   {TRIVET_F32, 4096, 64, 4096},
                                   {TRIVET_F32, 4096, 4096, 16},
                                   {TRIVET_F32, 64, 64, 65536},
                                   {TRIVET_F32, 16, 16, MANY},
                                   {TRIVET_F32, MANY, 3, 3},
                                   {TRIVET_F32, 4, 4, 4, 0, MANY / 4},
                                   {TRIVET_F32, 16, 16, 16, 0, MANY / 64},
                                   {TRIVET_F64, 4096, 4096, 4096},
                                   {TRIVET_F64, 4096, 4096, 4096, TRIVET_TRANSPOSE_A},
                                   {TRIVET_F64, 4096, 4096, 4096, TRIVET_TRANSPOSE_B},
                                   {TRIVET_F64, 1500, 1500, 1500},
                                   {TRIVET_F64, 1000, 999, 1001},
                                   {TRIVET_CF32, 4096, 4096, 4096},
                                   {TRIVET_CF32, 1000, 1000, 1000},
                                   {TRIVET_CF64, 4096, 4096, 4096},
                                   {TRIVET_CF64, 1000, 1000, 1000},
                                   {TRIVET_I8, 4096, 4096, 4096},
                                   {TRIVET_I8, 4096, 4096, 4096, TRIVET_TRANSPOSE_B},
                                   {TRIVET_F32, LARGE_SIDE, 1, LARGE_SIDE},
                                   {TRIVET_F32, LARGE_SIDE, 1, LARGE_SIDE, TRIVET_TRANSPOSE_A},
                                   {TRIVET_F32, MANY, 1, 8},
                                   {TRIVET_CF32, 8192, 1, 8192},
                                   {TRIVET_CF32, 8192, 1, 8192, TRIVET_TRANSPOSE_A},
                                   {TRIVET_CF64, 8192, 1, 8192},
                                   {TRIVET_CF64, 8192, 1, 8192, TRIVET_TRANSPOSE_A},
                                   {TRIVET_F32, LARGE_SIDE, LARGE_SIDE, 0}};
    static const shape ours_alone[] = {{TRIVET_F16, LARGE_SIDE, 1, LARGE_SIDE},
                                       {TRIVET_F16, LARGE_SIDE, 1, LARGE_SIDE, TRIVET_TRANSPOSE_A},
                                       {TRIVET_BF16, LARGE_SIDE, 1, LARGE_SIDE},
                                       {TRIVET_BF16, LARGE_SIDE, 1, LARGE_SIDE, TRIVET_TRANSPOSE_A},
                                       {TRIVET_I8, LARGE_SIDE, 1, LARGE_SIDE},
                                       {TRIVET_I8, LARGE_SIDE, 1, LARGE_SIDE, TRIVET_TRANSPOSE_A},
                                       {TRIVET_F16, LARGE_SIDE, LARGE_SIDE},
                                       {TRIVET_I8, LARGE_SIDE, LARGE_SIDE}};
    const bool has_cublas = open_cublas();
    print_heading("Matrices on CUDA, m x n x k", cuda);
    for (size_t i = 0; i < COUNT_OF(shared) && has_cublas; i++)
        run_beside_cublas(cuda, shared[i]);
    for (size_t i = 0; i < COUNT_OF(ours_alone); i++)
        run_beside_copy(cuda, ours_alone[i]);
}
