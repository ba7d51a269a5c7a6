/* Sparse products on CUDA, beside the quickest of cuSPARSE's algorithms for each. Its buffers and
   preprocessing are not timed. */
#include "config.h"

#include "bench/common/cuda_peers.h"
#include "bench/common/data.h"
#include "bench/common/peer_library.h"
#include "bench/common/timing.h"
#include "bench/sparse/problem.h"

#include <dlfcn.h>
#include <math.h>

enum {
    PLAIN = 0,
    FROM_ZERO = 0,
    INDEX_I32 = 2,
    ROW_MAJOR = 2,
    NOT_SUPPORTED = 10,
    QUEUED_CALLS = 10
};

/* In the order in which a product takes them. */
typedef enum stage {
    MEASURE,
    PREPROCESS,
    MULTIPLY,
    STAGES
} stage;

static struct {
    void *handle;
    int (*create_csr)(void **, int64_t, int64_t, int64_t, void *, void *, void *, int, int, int,
                      int);
    int (*create_vector)(void **, int64_t, void *, int);
    int (*create_matrix)(void **, int64_t, int64_t, int64_t, void *, int, int);
    int (*destroy_csr)(void *);
    int (*destroy_vector)(void *);
    int (*destroy_matrix)(void *);
    int (*spmv[STAGES])(void *, int, const void *, void *, void *, const void *, void *, int, int,
                        void *);
    int (*spmm[STAGES])(void *, int, int, const void *, void *, void *, const void *, void *, int,
                        int, void *);
} cusparse;

typedef struct algorithm {
    const char *name;
    int number;
    bool is_for_vectors;
} algorithm;

static const algorithm algorithms[] = {{"cuSPARSE ALG1", 2, true},
                                       {"cuSPARSE ALG2", 3, true},
                                       {"cuSPARSE ALG1", 4, false},
                                       {"cuSPARSE ALG2", 6, false},
                                       {"cuSPARSE ALG3", 12, false}};

typedef struct peer {
    algorithm how;
    bool is_wide; /* which is also CUDA's number for the type */
    void *a;
    void *in;
    void *out;
    void *buffer;
} peer;

static int take_stage(const peer *p, stage s, void *last_argument)
{
    static const float narrow[] = {0, 1};
    static const double wide[] = {0, 1};
    const void *zero = p->is_wide ? (const void *)&wide[0] : &narrow[0];
    const void *one = p->is_wide ? (const void *)&wide[1] : &narrow[1];
    if (!p->how.is_for_vectors)
        return cusparse.spmm[s](cusparse.handle, PLAIN, PLAIN, one, p->a, p->in, zero, p->out,
                                p->is_wide, p->how.number, last_argument);
    return cusparse.spmv[s] ? cusparse.spmv[s](cusparse.handle, PLAIN, one, p->a, p->in, zero,
                                               p->out, p->is_wide, p->how.number, last_argument)
                            : 0;
}

static void call_peer(void *data)
{
    const peer *p = data;
    peer_must(take_stage(p, MULTIPLY, p->buffer));
}

static void *describe_dense(const problem *p, void *memory, bool is_wide)
{
    const int64_t rows = (int64_t)p->rows;
    const int64_t width = (int64_t)p->width;
    void *dense;
    peer_must(width == 1
                  ? cusparse.create_vector(&dense, rows, memory, is_wide)
                  : cusparse.create_matrix(&dense, rows, width, width, memory, is_wide, ROW_MAJOR));
    return dense;
}

/* It has no buffer if the algorithm does not take the problem. */
static peer new_peer(const problem *p, void *const *arrays, algorithm how)
{
    peer made = {how, p->on_host[VALUES].type == TRIVET_F64};
    peer_must(cusparse.create_csr(&made.a, (int64_t)p->rows, (int64_t)p->rows,
                                  (int64_t)p->on_host[VALUES].count, arrays[STARTS],
                                  arrays[INDICES], arrays[VALUES], INDEX_I32, INDEX_I32, FROM_ZERO,
                                  made.is_wide));
    made.in = describe_dense(p, arrays[IN], made.is_wide);
    made.out = describe_dense(p, arrays[OUT], made.is_wide);
    size_t bytes = 0;
    const int status = take_stage(&made, MEASURE, &bytes);
    if (status == NOT_SUPPORTED)
        return made;
    peer_must(status);
    void *filler = new_host_memory(bytes + 1);
    made.buffer = peer_copy_of(filler, bytes + 1);
    free(filler);
    peer_must(take_stage(&made, PREPROCESS, made.buffer));
    return made;
}

static void free_peer(const peer *p)
{
    int (*destroy_dense)(void *) =
        p->how.is_for_vectors ? cusparse.destroy_vector : cusparse.destroy_matrix;
    peer_must(cusparse.destroy_csr(p->a));
    peer_must(destroy_dense(p->in));
    peer_must(destroy_dense(p->out));
    peer_free(p->buffer);
}

static double least_seconds_of(peer *p)
{
    double least = INFINITY;
    for (int round = 0; round < 3 && p->buffer; round++) {
        const double start = seconds_now();
        for (int i = 0; i < QUEUED_CALLS; i++)
            call_peer(p);
        wait_for_cuda(NULL);
        least = fmin(least, seconds_now() - start);
    }
    return least;
}

static algorithm quickest_for(const problem *p, void *const *arrays)
{
    algorithm quickest = algorithms[0];
    double least = INFINITY;
    for (size_t i = 0; i < COUNT_OF(algorithms); i++) {
        if (algorithms[i].is_for_vectors != (p->width == 1))
            continue;
        peer tried = new_peer(p, arrays, algorithms[i]);
        const double seconds = least_seconds_of(&tried);
        quickest = seconds < least ? algorithms[i] : quickest;
        least = fmin(least, seconds);
        free_peer(&tried);
    }
    return quickest;
}

static void run(problem p)
{
    void *arrays[ARRAYS];
    for (size_t i = 0; i < ARRAYS; i++)
        arrays[i] = peer_copy_of(p.on_host[i].data,
                                 p.on_host[i].count * trivet_type_size(p.on_host[i].type));
    peer quickest = new_peer(&p, arrays, quickest_for(&p, arrays));
    compare((row){p.name, NULL, QUEUED_CALLS},
            (contender){"Trivet", call_product, wait_for_context, &p},
            (contender){quickest.how.name, call_peer, wait_for_cuda, &quickest});
    free_peer(&quickest);
    for (size_t i = 0; i < ARRAYS; i++)
        peer_free(arrays[i]);
    free_problem(&p);
}

static bool open_cusparse(void)
{
    void *library = open_peer("cuSPARSE", (const char *const[]){"libcusparse.so.12", NULL});
    if (!library)
        return false;
    int (*create)(void **);
    find_function(&create, library, "cusparseCreate");
    find_function(&cusparse.create_csr, library, "cusparseCreateCsr");
    find_function(&cusparse.create_vector, library, "cusparseCreateDnVec");
    find_function(&cusparse.create_matrix, library, "cusparseCreateDnMat");
    find_function(&cusparse.destroy_csr, library, "cusparseDestroySpMat");
    find_function(&cusparse.destroy_vector, library, "cusparseDestroyDnVec");
    find_function(&cusparse.destroy_matrix, library, "cusparseDestroyDnMat");
    find_function(&cusparse.spmv[MEASURE], library, "cusparseSpMV_bufferSize");
    /* Early releases of CUDA 12 lack it. */
    if (dlsym(library, "cusparseSpMV_preprocess"))
        find_function(&cusparse.spmv[PREPROCESS], library, "cusparseSpMV_preprocess");
    find_function(&cusparse.spmv[MULTIPLY], library, "cusparseSpMV");
    find_function(&cusparse.spmm[MEASURE], library, "cusparseSpMM_bufferSize");
    find_function(&cusparse.spmm[PREPROCESS], library, "cusparseSpMM_preprocess");
    find_function(&cusparse.spmm[MULTIPLY], library, "cusparseSpMM");
    peer_must(create(&cusparse.handle));
    return true;
}

static void bench_beside_cusparse(trivet_context *ctx)
{
    static const struct {
        size_t side;
        size_t width;
    } sizes[] = {{256, 1}, {1024, 1}, {4096, 1}, {2048, 4}, {1024, 32}, {512, 256}};
    print_heading("Sparse products on CUDA, type x columns", ctx);
    for (pattern kind = POISSON; kind < PATTERNS; kind++) {
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            const size_t side = kind == POWER_LAW && sizes[i].side > 2048 ? 2048 : sizes[i].side;
            run(new_problem(ctx, kind, TRIVET_F32, side, sizes[i].width));
            run(new_problem(ctx, kind, TRIVET_F64, side, sizes[i].width));
        }
    }
}

static void bench_opencl_beside_cuda(const devices *d)
{
    print_heading("Sparse products on OpenCL, type x columns", d->opencl);
    for (pattern kind = POISSON; kind < PATTERNS; kind++) {
        for (size_t width = 1; width <= 32; width *= 32) {
            problem ours = new_problem(d->opencl, kind, TRIVET_F32, width > 1 ? 1024 : 2048, width);
            problem on_cuda = ours;
            on_cuda.ctx = d->cuda;
            for (size_t i = 0; i < ARRAYS; i++)
                on_cuda.placed[i] = device_copy_of(d->cuda, ours.on_host[i].data,
                                                   ours.on_host[i].type, ours.on_host[i].count);
            compare((row){ours.name, NULL, QUEUED_CALLS},
                    (contender){"Trivet", call_product, wait_for_context, &ours},
                    (contender){"Trivet CUDA", call_product, wait_for_context, &on_cuda});
            for (size_t i = 0; i < ARRAYS; i++)
                trivet_free(&on_cuda.placed[i]);
            free_problem(&ours);
        }
    }
}

void bench_sparse_on_gpu(const devices *d)
{
    if (!d->cuda)
        return;
    print_heading("Sparse balance on CUDA", d->cuda);
    compare_one_row_with_many(d->cuda, 4096, 1, QUEUED_CALLS);
    compare_one_row_with_many(d->cuda, 1024, 32, QUEUED_CALLS);
    if (open_cusparse())
        bench_beside_cusparse(d->cuda);
    if (d->opencl)
        bench_opencl_beside_cuda(d);
}
