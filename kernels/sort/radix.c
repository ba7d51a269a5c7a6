/* A stable radix sort on CPU threads, to and fro between the arrays and one spare copy.

   A large range is split by its highest digit, until the parts fit in a core's cache. There a part
   is sorted from its lowest digit up if few digits are left, and split further if not. */
#include "kernels/sort/sort.h"

#include "kernels/common/isa.h"

#include <string.h>

enum {
    DIGIT_BITS = 8,
    DIGITS = 1 << DIGIT_BITS,
    MAX_RANKED = 24,
    CACHED_BYTES = 1 << 20,
    MAX_UPWARD_DIGITS = 3,
    MIN_UPWARD_COUNT = 96
};

typedef struct side {
    char *keys;
    char *values;
} side;

/* Digit 0 is the lowest. */
typedef struct radix_steps {
    void (*count)(size_t *counts, side from, size_t count, int kind, int digit);
    void (*move)(side to, size_t *places, side from, size_t count, int kind, int digit,
                 size_t value_size);
    /* Sorts up to MAX_RANKED pairs, by counting the keys that come before each. */
    void (*rank)(side to, side from, size_t count, int kind, size_t value_size);
} radix_steps;

#define TYPED_SET TRIVET_UNSIGNED_TYPES
#define TYPED_FILE "kernels/sort/radix_typed.h"
#include "kernels/common/each_type.h"

typedef struct sorter {
    const radix_steps *steps;
    side sides[2]; /* the caller's arrays, and the spare ones */
    size_t key_size;
    size_t value_size;
    int kind;
    size_t (*tables)[DIGITS]; /* a row for each thread, for the one pass that they share */
} sorter;

typedef struct range {
    const sorter *sorter;
    size_t first;
    size_t count;
    int side;   /* where its pairs are */
    int digits; /* that are not sorted yet, from the lowest */
    size_t threads;
} range;

static side side_at(const range *r, int which, size_t offset)
{
    const sorter *s = r->sorter;
    const size_t i = r->first + offset;
    return (side){s->sides[which].keys + i * s->key_size,
                  s->value_size ? s->sides[which].values + i * s->value_size : NULL};
}

static size_t bytes_of(const range *r)
{
    return r->count * (r->sorter->key_size + r->sorter->value_size);
}

typedef struct pass {
    const range *range;
    int digit;
    size_t share;
    size_t (*tables)[DIGITS];
} pass;

static void count_share(void *data, size_t first, size_t end, size_t thread)
{
    (void)thread;
    const pass *p = data;
    const range *r = p->range;
    size_t *counts = memset(p->tables[first / p->share], 0, sizeof *p->tables);
    r->sorter->steps->count(counts, side_at(r, r->side, first), end - first, r->sorter->kind,
                            p->digit);
}

static void move_share(void *data, size_t first, size_t end, size_t thread)
{
    (void)thread;
    const pass *p = data;
    const range *r = p->range;
    r->sorter->steps->move(side_at(r, !r->side, 0), p->tables[first / p->share],
                           side_at(r, r->side, first), end - first, r->sorter->kind, p->digit,
                           r->sorter->value_size);
}

/* Sorts by one digit, and gives where each of its values ends. */
static void sort_by_digit(range *r, int digit, size_t ends[DIGITS])
{
    size_t own_table[1][DIGITS];
    pass p = {r, digit, trivet_divide_up(r->count, r->threads),
              r->threads > 1 ? r->sorter->tables : own_table};
    const size_t shares = trivet_divide_up(r->count, p.share);
    trivet_parallel(r->threads, r->count, p.share, count_share, &p);
    bool all_are_equal = false;
    size_t place = 0;
    for (size_t value = 0; value < DIGITS; value++) {
        const size_t start = place;
        for (size_t share = 0; share < shares; share++) {
            const size_t count = p.tables[share][value];
            p.tables[share][value] = place;
            place += count;
        }
        ends[value] = place;
        all_are_equal |= place - start == r->count;
    }
    if (all_are_equal)
        return;
    trivet_parallel(r->threads, r->count, p.share, move_share, &p);
    r->side = !r->side;
}

static void bring_home(const range *r)
{
    if (r->side == 0)
        return;
    const trivet_cpu cpu = {.threads = r->threads};
    const side to = side_at(r, 0, 0);
    const side from = side_at(r, 1, 0);
    trivet_cpu_copy(&cpu, to.keys, from.keys, r->count * r->sorter->key_size);
    trivet_cpu_copy(&cpu, to.values, from.values, r->count * r->sorter->value_size);
}

typedef struct parts {
    range whole;
    size_t ends[DIGITS];
} parts;

/* A part that would hold up the others gets all the threads. */
static range part_of(const parts *p, size_t value)
{
    const size_t start = value > 0 ? p->ends[value - 1] : 0;
    range part = p->whole;
    part.first += start;
    part.count = p->ends[value] - start;
    if (bytes_of(&part) <= CACHED_BYTES || part.count <= p->whole.count / (2 * part.threads))
        part.threads = 1;
    return part;
}

static void sort_range(range r);

static void sort_small_parts(void *data, size_t first, size_t end, size_t thread)
{
    (void)thread;
    for (size_t value = first; value < end; value++) {
        const range part = part_of(data, value);
        if (part.count > 0 && part.threads == 1)
            sort_range(part);
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): one level for each digit */
static void sort_range(range r)
{
    const sorter *s = r.sorter;
    parts p;
    if (r.count <= MAX_RANKED) {
        s->steps->rank(side_at(&r, !r.side, 0), side_at(&r, r.side, 0), r.count, s->kind,
                       s->value_size);
        r.side = !r.side;
        bring_home(&r);
    } else if (r.digits <= 1 || (r.digits <= MAX_UPWARD_DIGITS && r.count >= MIN_UPWARD_COUNT &&
                                 bytes_of(&r) <= CACHED_BYTES)) {
        for (int digit = 0; digit < r.digits; digit++)
            sort_by_digit(&r, digit, p.ends);
        bring_home(&r);
    } else {
        sort_by_digit(&r, --r.digits, p.ends);
        p.whole = r;
        trivet_parallel(r.threads, DIGITS, r.threads > 1 ? 1 : DIGITS, sort_small_parts, &p);
        for (size_t value = 0; value < DIGITS && r.threads > 1; value++) {
            if (part_of(&p, value).threads > 1)
                sort_range(part_of(&p, value));
        }
    }
}

trivet_status trivet_radix_sort_on_cpu(trivet_context *ctx, trivet_pairs pairs, int kind)
{
    static const radix_steps *const of_type[TRIVET_TYPE_LIMIT] = TYPED_TABLE(&steps);
    const size_t threads = trivet_threads_for(
        trivet_cpu_of(ctx), trivet_bytes_of(pairs.keys) + trivet_bytes_of(pairs.values));
    trivet_pairs spare;
    trivet_array tables;
    TRIVET_TRY(trivet_spare_pairs(ctx, &spare, pairs));
    TRIVET_TRY(trivet_host_scratch(ctx, &tables, TRIVET_U8, threads * DIGITS * sizeof(size_t)));
    const sorter s = {
        .steps = of_type[trivet_word_type(pairs.keys.type)],
        .sides = {{pairs.keys.data, pairs.values.data}, {spare.keys.data, spare.values.data}},
        .key_size = trivet_type_size(pairs.keys.type),
        .value_size = trivet_type_size(pairs.values.type),
        .kind = kind,
        .tables = tables.data};
    sort_range((range){&s, 0, pairs.keys.count, 0, (int)s.key_size, threads});
    return TRIVET_OK;
}
