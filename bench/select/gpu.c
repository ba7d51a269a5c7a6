/* CUDA against CUB; then OpenCL against our CUDA. */
#include "bench/common/data.h"
#include "bench/common/gpu_rows.h"
#include "bench/select/peers.h"

#include <stdlib.h>

typedef struct selection {
    trivet_context *ctx;
    trivet_array in;
    trivet_array half;
    trivet_array out;
    trivet_array kept;
    trivet_array mask;
} selection;

static void select_lower_half(void *data)
{
    const selection *s = data;
    must(trivet_select_if(s->ctx, s->out, s->kept, TRIVET_LESS, s->in, s->half, 0));
}

static void select_by_mask(void *data)
{
    const selection *s = data;
    must(trivet_select(s->ctx, s->out, s->kept, s->in, s->mask, 0));
}

typedef struct select_row {
    const char *name;
    void (*call)(void *);
    void (*peer)(void *);
    double bytes; /* read and written, for each element */
} select_row;

static const select_row select_rows[] = {
    {"select half of u32, 2^28", select_lower_half, cub_select_lower_half, 6},
    {"select half of u32 by mask, 2^28", select_by_mask, cub_select_by_mask, 7},
};

static selection new_selection(trivet_context *ctx, const uint32_t *words)
{
    selection s = {ctx, device_copy_of(ctx, words, TRIVET_U32, GPU_COUNT),
                   device_copy_of(ctx, &(uint32_t){1U << 31}, TRIVET_U32, 1)};
    must(trivet_alloc(ctx, &s.out, TRIVET_U32, GPU_COUNT));
    must(trivet_alloc(ctx, &s.kept, TRIVET_U32, 1));
    must(trivet_alloc(ctx, &s.mask, TRIVET_U8, GPU_COUNT));
    must(trivet_compare(ctx, s.mask, TRIVET_LESS, s.in, s.half, 0));
    return s;
}

static void free_selection(selection *s)
{
    trivet_free(&s->in);
    trivet_free(&s->half);
    trivet_free(&s->out);
    trivet_free(&s->kept);
    trivet_free(&s->mask);
}

static void time_select(const devices *d, const select_row *s, const uint32_t *words,
                        bool is_opencl)
{
    const double amount = s->bytes * GPU_COUNT * 1e-9;
    const row r = {s->name, "GB/s", CALLS_PER_WAIT};
    selection on_cuda = new_selection(d->cuda, words);
    const contender cuda = {"Trivet CUDA", s->call, wait_for_context, &on_cuda, amount};
    if (is_opencl) {
        selection on_opencl = new_selection(d->opencl, words);
        compare(r, (contender){"Trivet", s->call, wait_for_context, &on_opencl, amount}, cuda);
        free_selection(&on_opencl);
    } else {
        void *cub = cub_open_selection(words, GPU_COUNT);
        compare(r, cuda, (contender){"CUB", s->peer, peer_wait, cub, amount});
        cub_close_selection(cub);
    }
    free_selection(&on_cuda);
}

void bench_select_on_gpu(const devices *d)
{
    if (!d->cuda)
        return;
    uint32_t *words = new_random_words(GPU_COUNT);
    for (int is_opencl = 0; is_opencl <= (d->opencl != NULL); is_opencl++) {
        print_heading(is_opencl ? "Selection, on OpenCL" : "Selection, on CUDA",
                      is_opencl ? d->opencl : d->cuda);
        for (size_t i = 0; i < COUNT_OF(select_rows); i++)
            time_select(d, &select_rows[i], words, is_opencl);
    }
    free(words);
}
