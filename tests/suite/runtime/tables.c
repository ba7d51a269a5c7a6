/* The context's cache of tables, seen through the edges of even bins. */
#include "lib/memory/tables.h"
#include "tests/suite/support/suite.h"

#include <string.h>

typedef struct counter {
    trivet_context *ctx;
    trivet_array value;
    trivet_array counts;
} counter;

static counter open_counter(trivet_type type, size_t bins, size_t limit)
{
    counter c;
    OK(trivet_open_with(&c.ctx, &(trivet_options){sizeof(trivet_options), current->backend,
                                                  .memory_limit = limit}));
    OK(trivet_alloc(c.ctx, &c.value, type, 1));
    OK(trivet_alloc(c.ctx, &c.counts, TRIVET_U32, bins));
    OK(trivet_copy(c.ctx, c.value, trivet_view(&(double){0}, type, 1)));
    return c;
}

static void close_counter(counter *c)
{
    trivet_free(&c->value);
    trivet_free(&c->counts);
    trivet_close(c->ctx);
}

/* With bins of width 1 from -below on. Returns whether the edges had to be made. */
static bool count_from(const counter *c, size_t below)
{
    const uint64_t *made = &trivet_context_counters(c->ctx)->tables_made;
    const uint64_t before = *made;
    uint32_t in_bin = 0;
    OK(trivet_histogram_even(c->ctx, c->counts, c->value, -(double)below,
                             (double)(c->counts.count - below), 0));
    OK(trivet_copy(c->ctx, trivet_host(&in_bin, 1), trivet_slice(c->counts, below, 1)));
    ck_assert_uint_eq(in_bin, 1);
    return *made > before;
}

/* Edges are kept from their second use on. */
static bool keep_from(const counter *c, size_t below)
{
    count_from(c, below);
    return count_from(c, below);
}

START_TEST(edges_that_do_not_recur_take_no_more_memory)
{
    counter c = open_counter(TRIVET_F32, 1000, 0);
    count_from(&c, 0);
    const uint64_t peak = trivet_context_counters(c.ctx)->peak_device_bytes;
    for (size_t below = 1; below < 100; below++)
        ck_assert(count_from(&c, below));
    ck_assert_uint_eq(trivet_context_counters(c.ctx)->peak_device_bytes, peak);
    close_counter(&c);
}
END_TEST

START_TEST(the_table_that_was_idle_longest_goes_first)
{
    counter c = open_counter(TRIVET_F32, 1000, 0);
    for (size_t below = 0; below < TRIVET_MAX_TABLES; below++)
        ck_assert(keep_from(&c, below));
    ck_assert(!count_from(&c, 0));
    ck_assert(keep_from(&c, TRIVET_MAX_TABLES));
    ck_assert(!count_from(&c, 0));
    ck_assert(!count_from(&c, 2));
    ck_assert(count_from(&c, 1));
    OK(trivet_trim(c.ctx));
    ck_assert(count_from(&c, 0));
    close_counter(&c);
}
END_TEST

/* Two of the smaller tables fit in their share of the limit, and none of the larger. */
START_TEST(tables_keep_to_their_share_of_a_limit)
{
    const size_t limit = 4 << 20;
    const size_t share = limit / TRIVET_TABLES_PER_LIMIT;
    const size_t bytes = _i ? 2 * share : share / 2;
    counter c = open_counter(TRIVET_F32, bytes / sizeof(float), limit);
    for (size_t below = 0; below < 20; below++)
        ck_assert(keep_from(&c, below));
    ck_assert(count_from(&c, 18) == (bytes > share));
    ck_assert_uint_le(trivet_context_counters(c.ctx)->peak_device_bytes,
                      sizeof(float) + 2 * bytes + (_i ? 0 : share));
    trivet_array rest;
    OK(trivet_alloc(c.ctx, &rest, TRIVET_U8, limit - bytes - sizeof(float)));
    trivet_free(&rest);
    close_counter(&c);
}
END_TEST

START_TEST(one_table_may_be_larger_than_the_bound)
{
    counter c = open_counter(TRIVET_F64, TRIVET_MAX_TABLE_BYTES / sizeof(double) + 1000, 0);
    ck_assert(keep_from(&c, 0));
    ck_assert(!count_from(&c, 0));
    ck_assert(keep_from(&c, 1));
    ck_assert(count_from(&c, 0));
    close_counter(&c);
}
END_TEST

void add_table_cases(TCase *cases)
{
    /* The CPU counts one value with no table. */
    if (strcmp(current->backend, "cpu") == 0)
        return;
    tcase_add_test(cases, the_table_that_was_idle_longest_goes_first);
    tcase_add_test(cases, one_table_may_be_larger_than_the_bound);
    tcase_add_test(cases, edges_that_do_not_recur_take_no_more_memory);
    tcase_add_loop_test(cases, tables_keep_to_their_share_of_a_limit, 0, 2);
}
