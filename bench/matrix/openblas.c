/* OpenBLAS's side of the sweep. */
#include "bench/common/peer_library.h"
#include "bench/common/timing.h"
#include "bench/sweep/peers.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

enum {
    ROW_MAJOR = 101,
    PLAIN = 111,
    TRANSPOSED = 112
};

/* NumPy's build has other names, and sizes of 64 bits. */
static bool is_numpys;

typedef void any_function(void);
static any_function *gemm[2], *gemv[2], *omatcopy[2]; /* for f32 and f64 */

static void find(void *slot, void *library, const char *name)
{
    char full[64];
    snprintf(full, sizeof full, is_numpys ? "scipy_%s64_" : "%s", name);
    find_function(slot, library, full);
}

const char *start_openblas(const char *numpys_file, size_t threads)
{
    shorten_openblas_spinning();
    void *library = *numpys_file ? dlopen(numpys_file, RTLD_NOW) : NULL;
    is_numpys = library && dlsym(library, "scipy_cblas_sgemm64_");
    if (!is_numpys)
        library = open_peer("OpenBLAS", (const char *const[]){"libopenblas.so.0", NULL});
    if (!library)
        return NULL;
    void (*set_threads)(int);
    const char *(*configuration)(void);
    find(&gemm[0], library, "cblas_sgemm");
    find(&gemm[1], library, "cblas_dgemm");
    find(&gemv[0], library, "cblas_sgemv");
    find(&gemv[1], library, "cblas_dgemv");
    find(&omatcopy[0], library, "cblas_somatcopy");
    find(&omatcopy[1], library, "cblas_domatcopy");
    find(&set_threads, library, "openblas_set_num_threads");
    find(&configuration, library, "openblas_get_config");
    set_threads((int)threads);
    return configuration();
}

static int order_of(const sweep_call *c, unsigned flag)
{
    return c->flags & flag ? TRANSPOSED : PLAIN;
}

/* The statement uses the types real and size, and the index of the real type. */
#define WITH_TYPES(real_type, size_type, index, statement)                                         \
    do {                                                                                           \
        typedef real_type real;                                                                    \
        typedef size_type size;                                                                    \
        const size_t of_type = index;                                                              \
        statement;                                                                                 \
    } while (0)
#define WITH_TYPES_OF(array, statement)                                                            \
    do {                                                                                           \
        if ((array).type == TRIVET_F32 && is_numpys)                                               \
            WITH_TYPES(float, int64_t, 0, statement);                                              \
        else if ((array).type == TRIVET_F32)                                                       \
            WITH_TYPES(float, int, 0, statement);                                                  \
        else if (is_numpys)                                                                        \
            WITH_TYPES(double, int64_t, 1, statement);                                             \
        else                                                                                       \
            WITH_TYPES(double, int, 1, statement);                                                 \
    } while (0)

static void call_gemm(const sweep_call *c, const trivet_array *arrays)
{
    const sweep_matrix *m = c->matrices;
    const size_t c_step = c->m * m[0].stride;
    const size_t a_step = c->flags & TRIVET_SHARE_A ? 0 : m[1].rows / c->batch * m[1].stride;
    const size_t b_step = c->flags & TRIVET_SHARE_B ? 0 : m[2].rows / c->batch * m[2].stride;
    for (size_t i = 0; i < c->batch; i++)
        WITH_TYPES_OF(arrays[0],
                      ((void (*)(int, int, int, size, size, size, real, real *, size, real *, size,
                                 real, real *, size))gemm[of_type])(
                          ROW_MAJOR, order_of(c, TRIVET_TRANSPOSE_A),
                          order_of(c, TRIVET_TRANSPOSE_B), (size)c->m, (size)c->n, (size)c->k,
                          (real)c->alpha, (real *)arrays[1].data + i * a_step, (size)m[1].stride,
                          (real *)arrays[2].data + i * b_step, (size)m[2].stride, (real)c->beta,
                          (real *)arrays[0].data + i * c_step, (size)m[0].stride));
}

static void call_gemv(const sweep_call *c, const trivet_array *arrays)
{
    const sweep_matrix *a = &c->matrices[1];
    WITH_TYPES_OF(arrays[0], ((void (*)(int, int, size, size, real, real *, size, real *, size,
                                        real, real *, size))gemv[of_type])(
                                 ROW_MAJOR, order_of(c, TRIVET_TRANSPOSE_A), (size)a->rows,
                                 (size)a->columns, (real)c->alpha, arrays[1].data, (size)a->stride,
                                 arrays[2].data, 1, (real)c->beta, arrays[0].data, 1));
}

static void call_transpose(const sweep_call *c, const trivet_array *arrays)
{
    const sweep_matrix *m = c->matrices;
    WITH_TYPES_OF(
        arrays[0],
        ((void (*)(int, int, size, size, real, real *, size, real *, size))omatcopy[of_type])(
            ROW_MAJOR, TRANSPOSED, (size)m[1].rows, (size)m[1].columns, 1, arrays[1].data,
            (size)m[1].stride, arrays[0].data, (size)m[0].stride));
}

double time_openblas(const sweep_side *side, int calls)
{
    const sweep_call *c = side->call;
    if (!gemm[0] || c->batch == 0)
        return -1;
    void (*const call)(const sweep_call *, const trivet_array *) =
        strcmp(c->function, "transpose") == 0 ? call_transpose
        : strcmp(c->function, "gemv") == 0    ? call_gemv
                                              : call_gemm;
    const double start = seconds_now();
    for (int i = 0; i < calls; i++)
        call(c, side->arrays);
    return (seconds_now() - start) / calls;
}
