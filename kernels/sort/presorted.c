/* Keys that are already in order, or in the opposite order. */
#include "kernels/sort/cpu_sort.h"

#include "kernels/common/convert.h"

#include <stdatomic.h>

enum {
    PART_LENGTH = 1 << 16
};

typedef struct survey {
    const trivet_key_steps *steps;
    trivet_array keys;
    int kind;
    atomic_uint found;
} survey;

/* Step i leads from key i to the next. */
static void survey_part(void *data, size_t first, size_t end, size_t thread)
{
    (void)thread;
    survey *s = data;
    if (!trivet_is_unordered(s->found))
        s->found |=
            s->steps->survey(trivet_slice(s->keys, first, 1).data, end - first + 1, s->kind);
}

unsigned trivet_survey(const trivet_cpu *cpu, trivet_array keys, int kind)
{
    const trivet_key_steps *steps = trivet_key_steps_for(cpu, keys.type);
    const size_t threads = trivet_threads_for(cpu, trivet_bytes_of(keys));
    /* The start is looked at alone, since it mostly settles the matter without waking anyone. */
    const unsigned found = steps->survey(
        keys.data, threads > 1 ? trivet_min(keys.count, MAX_PACKED) : keys.count, kind);
    if (threads == 1 || trivet_is_unordered(found))
        return found;
    survey s = {steps, keys, kind, found};
    trivet_parallel(threads, keys.count - 1, PART_LENGTH, survey_part, &s);
    return s.found;
}

typedef struct reversal {
    const trivet_key_steps *steps;
    char *elements;
    size_t size;
    size_t count;
} reversal;

static reversal reversal_of(const trivet_cpu *cpu, trivet_array array)
{
    return (reversal){trivet_key_steps_for(cpu, array.type), array.data,
                      trivet_type_size(array.type), array.count};
}

static void reverse_part(void *data, size_t first, size_t end, size_t thread)
{
    (void)thread;
    const reversal *r = data;
    r->steps->swap_ends(r->elements + first * r->size, r->elements + (r->count - end) * r->size,
                        end - first);
}

static void reverse(const trivet_cpu *cpu, trivet_array array)
{
    reversal r = reversal_of(cpu, array);
    trivet_parallel(trivet_threads_for(cpu, trivet_bytes_of(array)), array.count / 2, PART_LENGTH,
                    reverse_part, &r);
}

/* The values have been reversed, and the keys have not. */
typedef struct ties {
    reversal keys;
    reversal values;
} ties;

/* Gives the values of each run of equal keys that starts in this part their old order. */
static void restore_ties(void *data, size_t first, size_t end, size_t thread)
{
    (void)thread;
    const ties *t = data;
    const reversal *keys = &t->keys;
    size_t length;
    if (first > 0 && keys->steps->find_tie(keys->elements, first - 1, first, end, &length) < first)
        first += length - 1;
    for (;; first += length) {
        first = keys->steps->find_tie(keys->elements, first, end, keys->count, &length);
        if (first >= end)
            return;
        reversal run = t->values;
        run.elements += (run.count - first - length) * run.size;
        run.count = length;
        reverse_part(&run, 0, length / 2, 0);
    }
}

trivet_status trivet_sort_presorted(trivet_context *ctx, const trivet_sorting *job, unsigned found)
{
    const trivet_cpu *cpu = trivet_cpu_of(ctx);
    const size_t count = job->keys.count;
    if (!(found & KEYS_FALL))
        return job->is_argsort ? trivet_count_up(ctx, job->values, 0, 1) : TRIVET_OK;
    if (job->is_argsort)
        TRIVET_TRY(trivet_count_up(ctx, job->values, (int64_t)count - 1, -1));
    else if (job->values.count > 0)
        reverse(cpu, job->values);
    if (job->values.count > 0 && (found & KEYS_TIE))
        trivet_parallel(trivet_threads_for(cpu, count * sizeof(uint64_t)), count, PART_LENGTH,
                        restore_ties,
                        &(ties){reversal_of(cpu, job->keys), reversal_of(cpu, job->values)});
    if (!job->is_argsort)
        reverse(cpu, job->keys);
    return TRIVET_OK;
}
