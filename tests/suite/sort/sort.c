#include "tests/suite/support/order.h"

#include <stdlib.h>
#include <string.h>

typedef enum pattern {
    RANDOM,
    AWKWARD,
    SORTED,
    REVERSED,
    REVERSED_WITH_TIES,
    NEARLY_SORTED,
    SORTED_HALVES,
    CLUSTERED,
    ALL_EQUAL,
    FEW_VALUED,
    DOZENS_OF_VALUES,
    ONE_DIFFERENT,
    MOSTLY_EQUAL,
    PATTERNS
} pattern;

static const sample *ordered;
static unsigned ordered_flags;

static int by_key_then_place(const void *a, const void *b)
{
    const size_t i = *(const size_t *)a;
    const size_t j = *(const size_t *)b;
    const int order = compare_in_sorted_order(ordered, i, ordered, j, ordered_flags);
    return order != 0 ? order : (i > j) - (i < j);
}

/* The places of the mirror's elements, in stable order, for free(). */
static size_t *new_stable_order(const sample *keys, unsigned flags)
{
    size_t *order = malloc((keys->count + 1) * sizeof *order);
    if (!order)
        abort();
    for (size_t i = 0; i < keys->count; i++)
        order[i] = i;
    ordered = keys;
    ordered_flags = flags;
    qsort(order, keys->count, sizeof *order, by_key_then_place);
    return order;
}

static void permute(sample *s, const size_t *order)
{
    const size_t size = trivet_type_size(s->type);
    char *moved = malloc(s->count * size + 1);
    if (!moved)
        abort();
    for (size_t i = 0; i < s->count; i++)
        memcpy(moved + i * size, (const char *)s->mirror + order[i] * size, size);
    memcpy(s->mirror, moved, s->count * size);
    free(moved);
}

static void sort_mirrors(sample *keys, sample *values, unsigned flags)
{
    size_t *order = new_stable_order(keys, flags);
    permute(keys, order);
    if (values)
        permute(values, order);
    free(order);
}

/* Two clusters, in each of which the keys differ only in their lowest byte. */
static void cluster(sample *keys)
{
    const size_t size = trivet_type_size(keys->type);
    for (size_t i = 2; i < keys->count; i++) {
        copy_element(keys, i, keys, random_below(2));
        ((uint8_t *)keys->mirror)[i * size] = (uint8_t)random_bits();
    }
}

static void make_ties(sample *keys)
{
    const size_t mean_length = (size_t)2 << random_below(16);
    for (size_t i = 1; i < keys->count; i++) {
        if (random_below(mean_length) > 0)
            copy_element(keys, i, keys, i - 1);
    }
}

/* Each stray is a copy of another key, so that stability shows. Some come at the ends. */
static void add_strays(sample *keys)
{
    const size_t count = keys->count;
    for (size_t left = count > 0 ? 1 + random_below(count / 30 + 1) : 0; left > 0; left--) {
        const size_t place = left % 4   ? random_below(count)
                             : left % 8 ? left / 8
                                        : count - left / 8;
        copy_element(keys, place, keys, random_below(count));
    }
}

static void sort_halves(sample *keys, unsigned flags)
{
    sample half = *keys;
    half.count = keys->count / 2;
    sort_mirrors(&half, NULL, flags);
    half.mirror = (char *)half.mirror + half.count * trivet_type_size(half.type);
    sort_mirrors(&half, NULL, flags);
}

/* The patterns are in the direction that the flags give. */
static sample *new_keys(trivet_type type, size_t count, pattern p, unsigned flags)
{
    sample *keys = new_sample(type, count, ANYWHERE);
    if (p == AWKWARD) {
        sprinkle_awkward(keys);
        sprinkle_any_bits(keys);
    }
    if (p == REVERSED_WITH_TIES)
        make_ties(keys);
    if (p == SORTED || p == NEARLY_SORTED)
        sort_mirrors(keys, NULL, flags);
    if (p == REVERSED || p == REVERSED_WITH_TIES)
        sort_mirrors(keys, NULL, flags ^ TRIVET_DESCENDING);
    if (p == NEARLY_SORTED)
        add_strays(keys);
    if (p == SORTED_HALVES)
        sort_halves(keys, flags);
    if (p == CLUSTERED)
        cluster(keys);
    const size_t values = p == FEW_VALUED ? 5 : p == DOZENS_OF_VALUES ? 40 + random_below(12) : 1;
    for (size_t i = 0; i < count && p >= ALL_EQUAL; i++) {
        if (p == DOZENS_OF_VALUES && i < values)
            continue;
        if (p != MOSTLY_EQUAL || random_below(40) > 0)
            copy_element(keys, i, keys, random_below(count < values ? count : values));
    }
    if (p == ONE_DIFFERENT && count > 0)
        set(keys, random_below(count), random_number(type));
    send(keys);
    return keys;
}

static unsigned any_direction(void)
{
    return random_below(2) ? TRIVET_DESCENDING : 0;
}

/* With TRIVET_UNTYPED, keys alone. */
static void check_sort(trivet_type type, trivet_type value_type, size_t count, pattern p)
{
    const unsigned flags = any_direction();
    sample *keys = new_keys(type, count, p, flags);
    sample *values = value_type ? new_sample(value_type, count, ANYWHERE) : NULL;
    OK(values ? trivet_sort_pairs(ctx, keys->view, values->view, flags)
              : trivet_sort(ctx, keys->view, flags));
    sort_mirrors(keys, values, flags);
    EXPECT_BITS(keys);
    if (values)
        EXPECT_BITS(values);
    free_samples();
}

/* The CPU's networks, ranks and samples; then the tiles of OpenCL and of CUDA. */
static const size_t cpu_boundaries[] = {16, 24, 32, 64, 96, 128, 256, 512, 4096};
static const size_t gpu_boundaries[] = {2048, 3328, 4352, 4864, 4608, 6144, 9216, 12000};

static lengths lengths_for_target(void)
{
    return current->cpu_isa ? lengths_around(cpu_boundaries, COUNT_OF(cpu_boundaries), 1)
                            : lengths_around(gpu_boundaries, COUNT_OF(gpu_boundaries), 1);
}

START_TEST(sort_at_every_length)
{
    const lengths l = lengths_for_target();
    for (size_t k = 0; k < l.count; k++) {
        check_sort((trivet_type)_i, TRIVET_UNTYPED, l.at[k], AWKWARD);
        check_sort((trivet_type)_i, TRIVET_U32, l.at[k], (pattern)random_below(PATTERNS));
    }
    for (size_t count = 3; count < 700 && current->cpu_isa; count += 1 + random_below(9))
        check_sort((trivet_type)_i, TRIVET_UNTYPED, count, (pattern)random_below(PATTERNS));
}
END_TEST

START_TEST(sort_of_every_pattern)
{
    for (pattern p = RANDOM; p < PATTERNS; p++)
        check_sort((trivet_type)_i, TRIVET_UNTYPED, 17000 + random_below(999), p);
}
END_TEST

START_TEST(pairs_are_stable_with_values_of_every_size)
{
    static const trivet_type value_types[] = {TRIVET_I8, TRIVET_U16, TRIVET_F32, TRIVET_F64};
    for (size_t v = 0; v < COUNT_OF(value_types); v++) {
        check_sort((trivet_type)_i, value_types[v], 9000 + random_below(999), FEW_VALUED);
        check_sort((trivet_type)_i, value_types[v], 9000 + random_below(999), AWKWARD);
    }
}
END_TEST

/* Enough for every thread, for several tiles a group, and for several launches a pass. */
START_TEST(sort_of_large_arrays)
{
    static const struct {
        trivet_type keys;
        trivet_type values;
        size_t count;
        pattern p;
    } cases[] = {{TRIVET_F32, TRIVET_UNTYPED, 600011, AWKWARD},
                 {TRIVET_I64, TRIVET_UNTYPED, 150001, MOSTLY_EQUAL},
                 {TRIVET_U32, TRIVET_UNTYPED, 200003, FEW_VALUED},
                 {TRIVET_F64, TRIVET_U64, 200003, MOSTLY_EQUAL},
                 {TRIVET_I16, TRIVET_U8, 1600033, RANDOM},
                 {TRIVET_I8, TRIVET_UNTYPED, 1100003, RANDOM},
                 {TRIVET_U16, TRIVET_UNTYPED, 300007, RANDOM},
                 {TRIVET_F64, TRIVET_U32, 200003, REVERSED_WITH_TIES}};
    check_sort(cases[_i].keys, cases[_i].values, cases[_i].count, cases[_i].p);
}
END_TEST

static void check_argsort(trivet_type type, trivet_type index_type, size_t count, pattern p)
{
    const unsigned flags = any_direction();
    const sample *keys = new_keys(type, count, p, flags);
    sample *indices = new_sample(index_type, count, ANYWHERE);
    OK(trivet_argsort(ctx, indices->view, keys->view, flags));
    size_t *order = new_stable_order(keys, flags);
    for (size_t i = 0; i < count; i++)
        set(indices, i, (number){order[i]});
    free(order);
    EXPECT(indices);
    EXPECT_BITS(keys);
    free_samples();
}

START_TEST(argsort_is_stable)
{
    for (trivet_type index_type = TRIVET_I32; index_type <= TRIVET_U64; index_type++)
        check_argsort((trivet_type)_i, index_type, random_below(9000), AWKWARD);
}
END_TEST

START_TEST(argsort_of_large_arrays)
{
    static const trivet_type types[] = {TRIVET_I8, TRIVET_U16, TRIVET_F32, TRIVET_I64};
    static const pattern patterns[] = {RANDOM, MOSTLY_EQUAL, AWKWARD, CLUSTERED};
    check_argsort(types[_i], TRIVET_U64, 130003, patterns[_i]);
}
END_TEST

START_TEST(pairs_and_argsort_of_every_pattern)
{
    static const size_t counts[] = {2, 30, 300, 4100};
    for (size_t k = 0; k < COUNT_OF(counts) * PATTERNS; k++) {
        const size_t count = counts[k / PATTERNS] + random_below(counts[k / PATTERNS]);
        const pattern p = (pattern)(k % PATTERNS);
        check_sort((trivet_type)_i, (trivet_type)(TRIVET_I8 + random_below(TRIVET_F64)), count, p);
        check_argsort((trivet_type)_i, (trivet_type)(TRIVET_I32 + random_below(4)), count, p);
    }
}
END_TEST

static void check_lower_bound(trivet_type index_type, const sample *sorted, const sample *keys,
                              unsigned flags)
{
    sample *indices = new_sample(index_type, keys->count, ANYWHERE);
    OK(trivet_lower_bound(ctx, indices->view, sorted->view, keys->view, flags));
    for (size_t i = 0; i < keys->count; i++) {
        number before = {0};
        for (size_t j = 0; j < sorted->count; j++)
            before.whole += compare_in_sorted_order(sorted, j, keys, i, flags) < 0;
        set(indices, i, before);
    }
    EXPECT(indices);
}

/* Neighbouring keys that are alike share steps. */
START_TEST(lower_bound_of_keys_in_every_pattern)
{
    for (pattern p = RANDOM; p < PATTERNS; p++) {
        const unsigned flags = any_direction();
        const sample *sorted = new_keys((trivet_type)_i, 1 + random_below(60), SORTED, flags);
        const sample *keys = new_keys(sorted->type, 700, p, flags);
        check_lower_bound(p % 2 ? TRIVET_U32 : TRIVET_I64, sorted, keys, flags);
    }
}
END_TEST

START_TEST(lower_bound_counts_the_keys_before)
{
    static const size_t counts[] = {0, 1, 2, 3, 255, 256, 700};
    for (size_t k = 0; k < COUNT_OF(counts); k++) {
        const unsigned flags = any_direction();
        sample *sorted = new_keys((trivet_type)_i, counts[k], AWKWARD, 0);
        const sample *keys = new_keys((trivet_type)_i, 300, AWKWARD, 0);
        sort_mirrors(sorted, NULL, flags);
        send(sorted);
        check_lower_bound(k % 2 ? TRIVET_I32 : TRIVET_U64, sorted, keys, flags);
    }
}
END_TEST

START_TEST(sorts_refuse_bad_arguments)
{
    const sample *keys = new_sample(TRIVET_F32, 9, ANYWHERE);
    const sample *words = new_sample(TRIVET_U32, 9, ANYWHERE);
    const trivet_array bytes = new_sample(TRIVET_U8, 9, ANYWHERE)->view;
    REFUSED("flags", trivet_sort(ctx, keys->view, TRIVET_EXCLUSIVE));
    REFUSED("keys is a const", trivet_sort(ctx, trivet_const_view(keys->mirror, TRIVET_F32, 9), 0));
    REFUSED("values has length 8",
            trivet_sort_pairs(ctx, keys->view, trivet_slice(words->view, 0, 8), 0));
    REFUSED("overlaps", trivet_sort_pairs(ctx, keys->view, keys->view, 0));
    REFUSED("indices has type u8", trivet_argsort(ctx, bytes, keys->view, 0));
    REFUSED("keys has type u8", trivet_lower_bound(ctx, words->view, keys->view, bytes, 0));
    OK(trivet_sort(ctx, (trivet_array){0}, 0));
    EXPECT(keys);
    EXPECT(words);
}
END_TEST

void add_sort_cases(TCase *cases)
{
    tcase_add_loop_test(cases, sort_at_every_length, TRIVET_I8, TYPE_LIMIT);
    tcase_add_loop_test(cases, sort_of_every_pattern, TRIVET_I8, TYPE_LIMIT);
    tcase_add_loop_test(cases, pairs_are_stable_with_values_of_every_size, TRIVET_I8, TYPE_LIMIT);
    tcase_add_loop_test(cases, sort_of_large_arrays, 0, 8);
    tcase_add_loop_test(cases, argsort_is_stable, TRIVET_I8, TYPE_LIMIT);
    tcase_add_loop_test(cases, argsort_of_large_arrays, 0, 4);
    tcase_add_loop_test(cases, lower_bound_of_keys_in_every_pattern, TRIVET_I8, TYPE_LIMIT);
    tcase_add_loop_test(cases, lower_bound_counts_the_keys_before, TRIVET_I8, TYPE_LIMIT);
    tcase_add_test(cases, sorts_refuse_bad_arguments);
    /* Only the CPU has methods for particular patterns. */
    if (current->cpu_isa)
        tcase_add_loop_test(cases, pairs_and_argsort_of_every_pattern, TRIVET_I8, TYPE_LIMIT);
}
