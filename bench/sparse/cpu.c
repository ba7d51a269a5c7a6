/* Sparse products on one thread, beside SciPy. That runs in scipy_peer.py, which is sent the same
   arrays: an exchange takes microseconds, and a call milliseconds. */
#include "config.h"

#include "bench/common/peer_library.h"
#include "bench/common/python_peer.h"
#include "bench/sparse/problem.h"

#ifndef SCIPY_PEER
#define SCIPY_PEER "bench/sparse/scipy_peer.py"
#endif

static void run(problem p, python_peer *scipy)
{
    fprintf(scipy->requests, "%s %zu %zu %zu\n", trivet_type_name(p.on_host[VALUES].type), p.rows,
            p.on_host[VALUES].count, p.width);
    for (size_t i = VALUES; i <= IN; i++) {
        const trivet_array array = p.on_host[i];
        peer_must(fwrite(array.data, trivet_type_size(array.type), array.count, scipy->requests) !=
                  array.count);
    }
    compare((row){p.name, NULL, 1}, (contender){"Trivet", call_product, NULL, &p},
            (contender){"SciPy", call_python_peer, NULL, scipy});
    free_problem(&p);
}

void bench_sparse_on_cpu(const devices *d)
{
    static const struct {
        size_t side;
        size_t width;
    } sizes[] = {{512, 1}, {2048, 1}, {512, 4}, {512, 32}};
    python_peer scipy;
    print_heading("Sparse balance", d->cpu);
    compare_one_row_with_many(d->cpu, 2048, 1, 1);
    compare_one_row_with_many(d->cpu, 512, 32, 1);
    if (!start_peer_or_skip(&scipy, SCIPY_PEER, "SciPy", "scipy"))
        return;
    trivet_context *ctx = open_cpu(1);
    print_heading("Sparse products, one thread, type x columns", ctx);
    for (pattern kind = POISSON; kind < PATTERNS; kind++) {
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            run(new_problem(ctx, kind, TRIVET_F32, sizes[i].side, sizes[i].width), &scipy);
            run(new_problem(ctx, kind, TRIVET_F64, sizes[i].side, sizes[i].width), &scipy);
        }
    }
    trivet_close(ctx);
    stop_python_peer(&scipy);
}
