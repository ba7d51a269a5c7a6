/* Pairs that are in order but for a few strays. Those are taken out, sorted, and merged back in.

   Wherever a key is less than the last one that was kept, both become strays. That makes at most
   twice as many as there need be. */
#include "kernels/sort/cpu_sort.h"

#include <string.h>

#define TYPED_SET (TYPES_U32 | TYPES_U64)
#define TYPED_FILE "kernels/common/order.h"
#include "kernels/common/each_type.h"

enum {
    MIN_COUNT = 256,
    MAX_THREADS = 2, /* more would be quicker with the radix sort */
    STRAY_FRACTION = 16,
    SAMPLES = 32,
    MAX_SAMPLED_FALLS = 4,
    SCAN_BLOCK = 128
};

typedef struct stretch {
    size_t first;
    size_t end;
} stretch;

typedef struct merger {
    const trivet_sorting *job;
    const trivet_key_code *code;
    const trivet_key_steps *steps;
    size_t key_size;
    size_t value_size;
    order_u32 narrow;
    order_u64 wide;
    stretch *kept; /* in order, and none is empty */
    size_t kept_count;
    size_t stray_count;
    trivet_side to; /* where the next pair goes */
} merger;

static const char *key_at(const merger *m, size_t i)
{
    return (const char *)m->job->keys.data + i * m->key_size;
}

HELPER uint64_t code_at(const merger *m, size_t i)
{
    const void *keys = m->job->keys.data;
    return m->key_size == sizeof(uint32_t) ? encode_u32(m->narrow, ((const uint32_t *)keys)[i])
                                           : encode_u64(m->wide, ((const uint64_t *)keys)[i]);
}

static bool looks_sorted(const merger *m)
{
    const size_t step = m->job->keys.count / SAMPLES;
    int falls = 0;
    for (size_t i = 1; i < SAMPLES && falls <= MAX_SAMPLED_FALLS; i++)
        falls += code_at(m, i * step) < code_at(m, (i - 1) * step);
    return falls <= MAX_SAMPLED_FALLS;
}

static size_t end_of_rise(const merger *m, size_t first)
{
    const size_t count = m->job->keys.count;
    while (count - first > SCAN_BLOCK &&
           !(m->steps->survey(key_at(m, first), SCAN_BLOCK + 1, m->job->kind) & KEYS_FALL))
        first += SCAN_BLOCK;
    for (uint64_t last = 0; first < count && code_at(m, first) >= last; first++)
        last = code_at(m, first);
    return first;
}

/* False if there are too many. */
static bool find_strays(merger *m, size_t limit)
{
    for (size_t i = 0; i < m->job->keys.count && m->stray_count <= limit;) {
        if (m->kept_count > 0 && code_at(m, i) < code_at(m, m->kept[m->kept_count - 1].end - 1)) {
            stretch *top = &m->kept[m->kept_count - 1];
            m->kept_count -= --top->end == top->first;
            m->stray_count += 2;
            i++;
        } else {
            const size_t end = end_of_rise(m, i);
            m->kept[m->kept_count++] = (stretch){i, end};
            i = end;
        }
    }
    return m->stray_count <= limit;
}

static void list_strays(const merger *m, char *keys, uint64_t *places)
{
    for (size_t k = 0, i = 0; k <= m->kept_count; k++) {
        const size_t end = k < m->kept_count ? m->kept[k].first : m->job->keys.count;
        memcpy(keys, key_at(m, i), (end - i) * m->key_size);
        keys += (end - i) * m->key_size;
        while (i < end)
            *places++ = i++;
        i = k < m->kept_count ? m->kept[k].end : end;
    }
}

static void emit(merger *m, size_t first, size_t end)
{
    const size_t count = end - first;
    if (m->job->is_argsort) {
        m->code->number(m->to.values, m->value_size, first, count);
    } else {
        memcpy(m->to.keys, key_at(m, first), count * m->key_size);
        memcpy(m->to.values, (const char *)m->job->values.data + first * m->value_size,
               count * m->value_size);
        m->to.keys += count * m->key_size;
    }
    m->to.values += count * m->value_size;
}

HELPER bool precedes(const merger *m, size_t i, size_t stray, uint64_t stray_code)
{
    return code_at(m, i) < stray_code || (code_at(m, i) == stray_code && i < stray);
}

static void merge(merger *m, const uint64_t *strays)
{
    stretch *next = m->kept;
    const stretch *end = m->kept + m->kept_count;
    for (size_t s = 0; s < m->stray_count; s++) {
        const size_t stray = strays[s];
        const uint64_t code = code_at(m, stray);
        for (; next < end && precedes(m, next->end - 1, stray, code); next++)
            emit(m, next->first, next->end);
        if (next < end && precedes(m, next->first, stray, code)) {
            size_t split = next->first;
            for (size_t left = next->end - split; left > 0; left /= 2)
                split += precedes(m, split + left / 2, stray, code) ? left - left / 2 : 0;
            emit(m, next->first, split);
            next->first = split;
        }
        emit(m, stray, stray + 1);
    }
    for (; next < end; next++)
        emit(m, next->first, next->end);
}

static trivet_status merge_strays(trivet_context *ctx, merger *m)
{
    const trivet_sorting *job = m->job;
    trivet_sorting strays = {.kind = job->kind};
    TRIVET_TRY(trivet_scratch(ctx, &strays.keys, job->keys.type, m->stray_count));
    TRIVET_TRY(trivet_scratch(ctx, &strays.values, TRIVET_U64, m->stray_count));
    list_strays(m, strays.keys.data, strays.values.data);
    const trivet_scratch_mark mark = trivet_mark_scratch(ctx);
    TRIVET_TRY(trivet_radix_sort(ctx, &strays));
    trivet_release_scratch(ctx, mark);
    trivet_pairs to = {.values = job->values};
    if (!job->is_argsort)
        TRIVET_TRY(trivet_spare_pairs(ctx, &to, (trivet_pairs){job->keys, job->values}));
    m->to = (trivet_side){to.keys.data, to.values.data};
    merge(m, strays.values.data);
    if (job->is_argsort)
        return TRIVET_OK;
    TRIVET_TRY(trivet_copy_array(ctx, job->keys, to.keys));
    return trivet_copy_array(ctx, job->values, to.values);
}

trivet_status trivet_sort_unordered_pairs(trivet_context *ctx, const trivet_sorting *job)
{
    const trivet_cpu *cpu = trivet_cpu_of(ctx);
    const size_t count = job->keys.count;
    if (count < MIN_COUNT || trivet_type_size(job->keys.type) < sizeof(uint32_t))
        return trivet_radix_sort(ctx, job);
    merger m = {job,
                TRIVET_FOR_ISA(cpu, trivet_keys_cpu),
                trivet_key_steps_for(cpu, job->keys.type),
                trivet_type_size(job->keys.type),
                trivet_type_size(job->values.type),
                order_of_u32(job->kind),
                order_of_u64(job->kind)};
    if (trivet_threads_for(cpu, count * (m.key_size + m.value_size)) > MAX_THREADS ||
        !looks_sorted(&m))
        return trivet_radix_sort(ctx, job);
    const trivet_scratch_mark mark = trivet_mark_scratch(ctx);
    const size_t limit = count / STRAY_FRACTION;
    /* Each stretch but the first begins after a new pair of strays. */
    trivet_array kept;
    TRIVET_TRY(trivet_scratch(ctx, &kept, TRIVET_U8, (limit / 2 + 1) * sizeof(stretch)));
    m.kept = kept.data;
    if (find_strays(&m, limit))
        return merge_strays(ctx, &m);
    trivet_release_scratch(ctx, mark);
    return trivet_radix_sort(ctx, job);
}
