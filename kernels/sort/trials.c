#include "kernels/common/trial.h"
#include "kernels/sort/count_kernels.h"
#include "kernels/sort/pass_kernels.h"
#include "kernels/sort/rank_kernels.h"
#include "kernels/sort/search_kernels.h"
#include "kernels/sort/tuning.h"

#include <string.h>

enum {
    SHARE = SORT_COUNT_RUN * SORT_GROUP + 300,
    GROUPS = 3,
    SEARCHED_LENGTH = 1000
};

/* What the kernels of count.trv make of the keys' lowest bytes. */
static void count_plainly(uint64_t *table, uint64_t *places, trivet_array keys)
{
    memset(table, 0, sizeof *table * SORT_DIGITS * GROUPS);
    memset(places, 0, sizeof *places * SORT_DIGITS);
    for (size_t i = 0; i < keys.count; i++) {
        const size_t digit = ((const uint8_t *)keys.data)[i * trivet_type_size(keys.type)];
        for (size_t group = i / SHARE + 1; group < GROUPS; group++)
            table[digit * GROUPS + group]++;
        for (size_t later = digit + 1; later < SORT_DIGITS; later++)
            places[later]++;
    }
}

/* By itself, since a sort would need pass.trv, whose trial needs this. Devices that look back have
   other kernels here, which that trial reaches. */
static trivet_status count(trivet_trial *t)
{
    const trivet_array keys = trivet_draw(t, t->type, GROUPS * SHARE - 77);
    const trivet_array table = trivet_draw(t, TRIVET_U64, (size_t)SORT_DIGITS * GROUPS);
    const trivet_array places = trivet_draw(t, TRIVET_U64, SORT_DIGITS);
    TRIVET_TRY(t->status);
    if (trivet_is_cpu(t->ctx)) {
        count_plainly(table.data, places.data, keys);
        return TRIVET_OK;
    }
    TRIVET_TRY(launch_count_digits(t->ctx, t->type, (trivet_grid){GROUPS, SORT_GROUP}, table, keys,
                                   SHARE, 0, 0));
    TRIVET_TRY(
        launch_sum_rows(t->ctx, t->type, (trivet_grid){SORT_DIGITS, SORT_GROUP}, table, places));
    return launch_place_digits(t->ctx, t->type, (trivet_grid){1, SORT_GROUP}, places);
}

static bool counts_by_tables(const trivet_abilities *can)
{
    return !can->has_forward_progress;
}

/* Values is u8 for keys alone. */
static void sort(trivet_trial *t, trivet_type value_type, size_t length)
{
    const trivet_array keys =
        trivet_draw(t, trivet_integer_type(trivet_type_size(t->type), t->is_skewed), length);
    const trivet_array values = trivet_draw(t, value_type, length);
    const unsigned flags = t->is_skewed ? TRIVET_DESCENDING : 0;
    TRIVET_STEP(t, value_type == TRIVET_U8 ? trivet_sort(t->ctx, keys, flags)
                                           : trivet_sort_pairs(t->ctx, keys, values, flags));
}

/* Bytes are sorted by counting alone. */
static void try_count(trivet_trial *t)
{
    TRIVET_STEP(t, count(t));
    if (t->type == TRIVET_U8)
        sort(t, TRIVET_U8, SORT_REPEATED_KEYS + 301);
}

static void argsort(trivet_trial *t, trivet_type index_type, size_t length)
{
    const trivet_array indices = trivet_draw(t, index_type, length);
    TRIVET_STEP(
        t, trivet_argsort(t->ctx, indices, trivet_draw_between(t, t->type, length, 0, 200), 0));
}

/* The narrower values that u32 stands for come in the second run. */
static void try_pass(trivet_trial *t)
{
    const size_t length = SORT_MAX_RANKED(trivet_type_size(t->type)) + 301;
    sort(t, t->type2 == TRIVET_U32 && t->is_skewed ? TRIVET_U16 : t->type2, length);
    if (t->type2 != TRIVET_U8 && !t->is_skewed)
        argsort(t, t->type2, length);
}

/* Short enough for a device of one unit. */
static void try_rank(trivet_trial *t)
{
    const size_t length = 501;
    sort(t, t->is_skewed ? TRIVET_U16 : TRIVET_U8, length);
    argsort(t, t->is_skewed ? TRIVET_U64 : TRIVET_U32, length);
}

static void search(trivet_trial *t, trivet_type type, int repeats)
{
    const trivet_array indices =
        trivet_draw(t, t->is_skewed ? TRIVET_U64 : TRIVET_U32, TRIVET_MAP_LENGTH);
    const trivet_array values = trivet_draw(t, type, SEARCHED_LENGTH);
    const trivet_array keys = trivet_draw(t, type, TRIVET_MAP_LENGTH);
    const size_t size = trivet_type_size(type);
    char ordered[SEARCHED_LENGTH * sizeof(uint64_t)];
    for (size_t i = 0; i < SEARCHED_LENGTH; i++)
        memset(ordered + i * size, (int)(t->is_skewed ? SEARCHED_LENGTH - i : i) / repeats, size);
    if (t->status == TRIVET_OK)
        t->status = trivet_copy(t->ctx, values, trivet_view(ordered, type, SEARCHED_LENGTH));
    TRIVET_STEP(
        t, trivet_lower_bound(t->ctx, indices, values, keys, t->is_skewed ? TRIVET_DESCENDING : 0));
}

/* Floats whose bytes are all alike rise with them, up to 0x7e. */
static void try_search(trivet_trial *t)
{
    search(t, t->type, 4);
    if (t->type == TRIVET_U32)
        search(t, TRIVET_F32, 15);
}

TRIVET_TRIALS(sort) = {{VARIANTS_OF_place_digits, try_count, counts_by_tables},
                       {VARIANTS_OF_distribute, try_pass},
                       {VARIANTS_OF_rank_keys, try_rank},
                       {VARIANTS_OF_lower_bound, try_search},
                       {0}};
