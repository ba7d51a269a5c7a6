#include "kernels/sort/cpu_sort.h"

enum {
    MAX_COUNTING_THREADS = 2,
    SEARCH_PART = 4096,
    SEARCH_BYTES = 32 /* a key's search takes about as long as a pass over so many bytes */
};

/* The vector quicksort is as quick as counting for narrower keys, or with several threads. */
static bool counting_may_pay(const trivet_cpu *cpu, trivet_array keys)
{
    if (trivet_threads_for(cpu, 4 * trivet_bytes_of(keys)) > MAX_COUNTING_THREADS)
        return false;
    return cpu->isa == TRIVET_ISA_BASELINE || trivet_type_size(keys.type) == sizeof(uint64_t);
}

/* Keys that sort as equal have equal bits, so stability would not show. */
static trivet_status sort_unordered_keys(trivet_context *ctx, const trivet_sorting *job)
{
    const trivet_cpu *cpu = trivet_cpu_of(ctx);
    if (trivet_type_size(job->keys.type) == 1) {
        trivet_sort_bytes(cpu, job->keys, job->kind);
        return TRIVET_OK;
    }
    bool is_done = false;
    if (counting_may_pay(cpu, job->keys))
        TRIVET_TRY(trivet_sort_few_keys(ctx, job->keys, job->kind, &is_done));
    if (is_done || trivet_quicksort(cpu, job->keys, job->kind))
        return TRIVET_OK;
    return trivet_radix_sort(ctx, job);
}

static trivet_status sort(trivet_context *ctx, const trivet_sorting *job)
{
    const unsigned survey = trivet_survey(trivet_cpu_of(ctx), job->keys, job->kind);
    if (!trivet_is_unordered(survey))
        return trivet_sort_presorted(ctx, job, survey);
    return job->values.count > 0 ? trivet_sort_unordered_pairs(ctx, job)
                                 : sort_unordered_keys(ctx, job);
}

trivet_status trivet_sort_on_cpu(trivet_context *ctx, trivet_pairs pairs, int kind)
{
    return sort(ctx, &(trivet_sorting){pairs.keys, pairs.values, kind, false});
}

trivet_status trivet_argsort_on_cpu(trivet_context *ctx, trivet_array indices, trivet_array keys,
                                    int kind)
{
    return sort(ctx, &(trivet_sorting){keys, indices, kind, true});
}

typedef struct searching {
    const trivet_key_steps *steps;
    trivet_search search;
} searching;

static void search_part(void *data, size_t first, size_t end, size_t thread)
{
    (void)thread;
    const searching *s = data;
    s->steps->search(&s->search, first, end);
}

trivet_status trivet_search_on_cpu(trivet_context *ctx, trivet_array indices, trivet_array sorted,
                                   trivet_array keys, int kind)
{
    const trivet_cpu *cpu = trivet_cpu_of(ctx);
    searching s = {trivet_key_steps_for(cpu, keys.type), {indices, sorted, keys, kind}};
    trivet_parallel(trivet_threads_for(cpu, keys.count * SEARCH_BYTES), keys.count, SEARCH_PART,
                    search_part, &s);
    return TRIVET_OK;
}
