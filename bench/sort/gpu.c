/* CUDA against CUB; then OpenCL against our CUDA and Boost.Compute. */
#include "config.h"

#include "bench/common/cuda_peers.h"
#include "bench/common/data.h"
#include "bench/sort/keyed.h"
#include "bench/sort/peers.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    COUNT = 1 << 28
};

typedef struct sort_row {
    const char *name;
    size_t count;
    trivet_type type;
    bool has_values;
} sort_row;

static const sort_row sort_rows[] = {
    {"sort u32, 2^28", COUNT, TRIVET_U32, false},
    {"sort u32, 2^24", 1 << 24, TRIVET_U32, false},
    {"sort f32, 2^28", COUNT, TRIVET_F32, false},
    {"sort u64, 2^27", COUNT / 2, TRIVET_U64, false},
    {"sort u32 pairs, 2^28", COUNT, TRIVET_U32, true},
    {"sort u32, 2^20, call and wait", 1 << 20, TRIVET_U32, false},
    {"sort u32, 2^16, call and wait", 1 << 16, TRIVET_U32, false},
};

static contender our_sorter(const char *name, keyed *k)
{
    return (contender){name,        call_sort, wait_for_context, k, (double)k->keys.count * 1e-9,
                       restore_keys};
}

static void time_sort(const devices *d, const sort_row *s, const void *keys, bool is_opencl)
{
    const row r = {s->name, s->count > 1 << 20 ? "Gkeys/s" : NULL, 1};
    keyed on_cuda = new_keyed(d->cuda, keys, s->type, s->count, s->has_values);
    const contender cuda = our_sorter("Trivet CUDA", &on_cuda);
    if (is_opencl) {
        keyed on_opencl = new_keyed(d->opencl, keys, s->type, s->count, s->has_values);
        compare(r, our_sorter("Trivet", &on_opencl), cuda);
        free_keyed(&on_opencl);
    } else {
        void *cub = cub_open(keys, s->type, s->count, s->has_values);
        compare(r, cuda, (contender){"CUB", cub_sort, peer_wait, cub, cuda.amount, cub_restore});
        cub_close(cub);
    }
    free_keyed(&on_cuda);
}

static void time_against_boost(trivet_context *opencl, const uint32_t *words)
{
#ifdef BENCH_WITH_BOOST_COMPUTE
    const size_t count = 1 << 24;
    keyed k = new_keyed(opencl, words, TRIVET_U32, count, false);
    const contender ours = our_sorter("Trivet", &k);
    void *boost = boost_open(words, count);
    compare((row){"sort u32, 2^24", "Gkeys/s", 1}, ours,
            (contender){"Boost.Compute", boost_sort, NULL, boost, ours.amount, boost_restore});
    boost_close(boost);
    free_keyed(&k);
#else
    (void)opencl;
    (void)words;
    puts("Skipping Boost.Compute: it was not found.");
#endif
}

void bench_sort_on_gpu(const devices *d)
{
    if (!d->cuda)
        return;
    uint32_t *words = new_random_words(COUNT);
    float *floats = new_random_floats(COUNT);
    for (int is_opencl = 0; is_opencl <= (d->opencl != NULL); is_opencl++) {
        print_heading(is_opencl ? "Sorts, on OpenCL" : "Sorts, on CUDA",
                      is_opencl ? d->opencl : d->cuda);
        for (const sort_row *s = sort_rows; s < sort_rows + COUNT_OF(sort_rows); s++)
            time_sort(d, s, s->type == TRIVET_F32 ? (void *)floats : words, is_opencl);
    }
    if (d->opencl)
        time_against_boost(d->opencl, words);
    free(words);
    free(floats);
}
