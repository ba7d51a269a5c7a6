/* Shares a quicksort among threads. They each partition a part of the range, trade what then lies
   on the wrong side, and split into two teams in proportion to the sides. */
#include "kernels/sort/cpu_sort.h"

#include <string.h>

enum {
    MAX_PARTS = 64,
    MIN_BYTES_PER_THREAD = 128 << 10,
    TRADE_BYTES = 4096,
    /* A team that keeps failing to split gives up, and leaves its range to one thread. */
    MAX_DEPTH = 24
};

typedef struct team {
    const trivet_quicksort_steps *steps;
    size_t key_size;
    trivet_key_range range;
    size_t threads;
    int depth;
} team;

/* Places are in keys. */
typedef struct stretch {
    size_t first;
    size_t count;
} stretch;

typedef struct split {
    const team *team;
    int64_t pivot;
    size_t parts;
    size_t lower_counts[MAX_PARTS];
    stretch too_early[MAX_PARTS]; /* each part's upper keys that lie on the lower side */
    stretch too_late[MAX_PARTS];
} split;

static size_t start_of(const split *s, size_t part)
{
    return part == s->parts ? s->team->range.count : s->team->range.count / s->parts * part;
}

static void partition_part(void *data, size_t part, size_t end, size_t thread)
{
    (void)thread;
    split *s = data;
    trivet_key_range range = s->team->range;
    range.keys += start_of(s, part) * s->team->key_size;
    range.count = start_of(s, end) - start_of(s, part);
    s->lower_counts[part] = s->team->steps->partition(range, s->pivot);
}

/* What is left of the stretch that holds key number i of them all. */
static stretch find(const stretch *stretches, size_t i)
{
    for (; i >= stretches->count; stretches++)
        i -= stretches->count;
    return (stretch){stretches->first + i, stretches->count - i};
}

static void trade(void *data, size_t first, size_t end, size_t thread)
{
    (void)thread;
    const split *s = data;
    const size_t size = s->team->key_size;
    char *keys = s->team->range.keys;
    char held[TRADE_BYTES];
    while (first < end) {
        const stretch a = find(s->too_early, first);
        const stretch b = find(s->too_late, first);
        const size_t count =
            trivet_min(trivet_min(a.count, b.count), trivet_min(end - first, sizeof held / size));
        memcpy(held, keys + a.first * size, count * size);
        memcpy(keys + a.first * size, keys + b.first * size, count * size);
        memcpy(keys + b.first * size, held, count * size);
        first += count;
    }
}

static stretch between(size_t first, size_t end)
{
    return (stretch){first, end > first ? end - first : 0};
}

static size_t partition_together(const team *t, int64_t pivot)
{
    split s = {.team = t, .pivot = pivot, .parts = trivet_min(t->threads, MAX_PARTS)};
    trivet_parallel(t->threads, s.parts, 1, partition_part, &s);
    size_t lower = 0;
    for (size_t part = 0; part < s.parts; part++)
        lower += s.lower_counts[part];
    size_t strays = 0;
    for (size_t part = 0; part < s.parts; part++) {
        const size_t middle = start_of(&s, part) + s.lower_counts[part];
        s.too_early[part] = between(middle, trivet_min(start_of(&s, part + 1), lower));
        s.too_late[part] = between(trivet_max(start_of(&s, part), lower), middle);
        strays += s.too_early[part].count;
    }
    trivet_parallel(t->threads, strays, trivet_divide_up(strays, t->threads), trade, &s);
    return lower;
}

static void sort_as_team(void *teams, size_t index, size_t end, size_t thread)
{
    (void)end;
    (void)thread;
    team t = ((const team *)teams)[index];
    t.threads = trivet_min(t.threads, t.range.count * t.key_size / MIN_BYTES_PER_THREAD);
    if (t.threads <= 1 || t.range.low == t.range.high || t.depth++ == MAX_DEPTH) {
        t.steps->sort(t.range);
        return;
    }
    const int64_t quantile = t.steps->quantile(t.range, t.threads / 2, t.threads);
    const int64_t pivot = quantile - (quantile == t.range.high);
    const size_t lower = partition_together(&t, pivot);
    const size_t per_thread = t.range.count / t.threads;
    team sides[2] = {t, t};
    sides[1].range = trivet_split_range(&sides[0].range, t.key_size, lower, pivot);
    sides[0].threads = trivet_min((lower + per_thread / 2) / per_thread, t.threads);
    sides[1].threads = t.threads - sides[0].threads;
    trivet_parallel(2, 2, 1, sort_as_team, sides);
}

bool trivet_quicksort(const trivet_cpu *cpu, trivet_array keys, int kind)
{
    const trivet_quicksort_code *code = TRIVET_FOR_ISA(cpu, trivet_quicksort_cpu);
    const size_t size = trivet_type_size(keys.type);
    const trivet_quicksort_steps *steps = code->of_type[trivet_word_type(keys.type)];
    if (!steps)
        return false;
    const int64_t high = INT64_MAX >> (64 - 8 * size);
    team all = {steps, size, {keys.data, keys.count, -high - 1, high, kind, false}, cpu->threads};
    sort_as_team(&all, 0, 1, 0);
    return true;
}
