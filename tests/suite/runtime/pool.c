/* The pool of freed arrays, seen through what a context holds and how often it allocates. */
#include "lib/memory/buffer.h"
#include "tests/suite/support/sample.h"

#include <string.h>
#include <trivet/cuda.h>
#include <trivet/opencl.h>

enum {
    MIB = 1 << 20
};

static trivet_context *open_limited(size_t limit)
{
    trivet_context *c;
    OK(trivet_open_with(
        &c, &(trivet_options){sizeof(trivet_options), current->backend, .memory_limit = limit}));
    return c;
}

static trivet_array new_bytes(trivet_context *c, size_t bytes)
{
    trivet_array array;
    OK(trivet_alloc(c, &array, TRIVET_U8, bytes));
    return array;
}

static void allocate_and_free(trivet_context *c, size_t bytes)
{
    trivet_array array = new_bytes(c, bytes);
    trivet_free(&array);
}

/* Spread evenly over the powers of two. */
static size_t random_size(unsigned max_power)
{
    const size_t power = (size_t)1 << random_below(max_power);
    return power + random_below(power);
}

START_TEST(reused_memory_follows_the_order_of_the_queue)
{
    enum {
        ROUNDS = 40
    };
    sample *sums = new_sample(TRIVET_U64, ROUNDS, ALIGNED_ON_DEVICE);
    const void *memory = NULL;
    OK(trivet_trim(ctx));
    for (size_t round = 0; round < ROUNDS; round++) {
        trivet_array array;
        OK(trivet_alloc(ctx, &array, TRIVET_U32, 300000 - 1000 * round));
        ck_assert(round == 0 || array.buffer->memory == memory);
        memory = array.buffer->memory;
        OK(trivet_fill(ctx, array, trivet_scalar(TRIVET_U32, (double)round), 0));
        OK(trivet_reduce(ctx, trivet_slice(sums->view, round, 1), TRIVET_ADD, array, 0));
        set(sums, round, (number){round * array.count});
        trivet_free(&array);
    }
    EXPECT(sums);
}
END_TEST

START_TEST(an_array_ends_where_it_was_asked_to)
{
    allocate_and_free(ctx, 4000);
    trivet_array array = new_bytes(ctx, 3000);
    trivet_array longer = array;
    longer.count++;
    ck_assert_uint_eq(array.count, 3000);
    REFUSED("passes the end", trivet_fill(ctx, longer, trivet_scalar(TRIVET_U8, 0), 0));
    trivet_free(&array);
}
END_TEST

START_TEST(varying_sizes_settle_on_a_few_buffers)
{
    trivet_context *c = open_limited(0);
    trivet_array live[4] = {0};
    uint64_t warm = 0;
    for (size_t round = 0; round < 6000; round++) {
        trivet_array *array = &live[random_below(_i ? COUNT_OF(live) : 1)];
        trivet_free(array);
        *array = new_bytes(c, random_size(24));
        warm = round == 3000 ? c->setups : warm;
    }
    ck_assert_uint_le(c->setups - warm, 10);
    ck_assert_uint_le(c->counters.peak_device_bytes, (_i ? 320 : 128) * (size_t)MIB);
    trivet_close(c);
    for (size_t i = 0; i < COUNT_OF(live); i++)
        trivet_free(&live[i]);
}
END_TEST

/* No phase can use the buffers of those before it. */
START_TEST(the_pool_stays_in_proportion_and_trim_empties_it)
{
    const size_t total = 64 * (size_t)MIB;
    trivet_context *c = open_limited(0);
    static trivet_array arrays[1024];
    for (size_t count = COUNT_OF(arrays); count > 0; count /= 2) {
        for (size_t i = 0; i < count; i++)
            arrays[i] = new_bytes(c, total / count);
        for (size_t i = 0; i < count; i++)
            trivet_free(&arrays[i]);
    }
    ck_assert_uint_ge(c->held_bytes, total);
    ck_assert_uint_le(c->counters.peak_device_bytes, 5 * total);
    OK(trivet_trim(c));
    ck_assert_uint_eq(c->held_bytes, 0);
    trivet_close(c);
}
END_TEST

/* The contexts are told that their device is small, so that it need not be filled. */
START_TEST(a_crowded_device_takes_from_another_context)
{
    trivet_context *idle = open_limited(0);
    trivet_context *busy = open_limited(0);
    idle->entry.facts.memory = busy->entry.facts.memory = 64 * (size_t)MIB;
    OK(trivet_trim(ctx));
    allocate_and_free(idle, 8 * (size_t)MIB);
    trivet_array small = new_bytes(busy, MIB);
    ck_assert_uint_eq(idle->held_bytes, 8 * (size_t)MIB);
    trivet_array large = new_bytes(busy, 50 * (size_t)MIB);
    ck_assert_uint_eq(idle->held_bytes, 0);
    trivet_free(&large);
    ck_assert_uint_eq(busy->held_bytes, MIB);
    trivet_free(&small);
    trivet_close(idle);
    trivet_close(busy);
}
END_TEST

START_TEST(a_refused_allocation_empties_the_pools_of_the_device)
{
    trivet_context *idle = open_limited(0);
    trivet_context *busy = open_limited(0);
    trivet_array array;
    /* So that nothing gives way beforehand. */
    busy->entry.facts.memory = UINT64_MAX;
    allocate_and_free(idle, MIB);
    allocate_and_free(busy, MIB);
    FAILS(TRIVET_ERROR_MEMORY, "cannot allocate 1125899906842625 bytes",
          trivet_alloc(busy, &array, TRIVET_U8, ((size_t)1 << 50) + 1));
    ck_assert_uint_eq(idle->held_bytes + busy->held_bytes, 0);
    trivet_close(idle);
    trivet_close(busy);
}
END_TEST

START_TEST(idle_memory_gives_way_to_arrays_and_scratch_under_a_limit)
{
    const size_t limit = 4 * (size_t)MIB;
    trivet_context *c = open_limited(limit);
    for (int round = 0; round < 50; round++) {
        const size_t bytes = 1 + random_below(limit - 1);
        trivet_array first = new_bytes(c, bytes);
        allocate_and_free(c, limit - bytes);
        trivet_free(&first);
    }
    allocate_and_free(c, limit);
    const uint64_t setups = c->setups;
    allocate_and_free(c, limit);
    ck_assert_uint_eq(c->setups, setups);
    sample *values = new_sample(TRIVET_U32, MIB / 4, ON_HOST);
    OK(trivet_fill(c, values->view, trivet_scalar(TRIVET_U32, 5), 0));
    for (size_t i = 0; i < values->count; i++)
        set(values, i, (number){5});
    EXPECT(values);
    ck_assert_uint_eq(c->counters.streamed_calls, 0);
    ck_assert_uint_le(c->counters.peak_device_bytes, limit);
    trivet_close(c);
}
END_TEST

static void export(trivet_array array)
{
    void *pointer;
    trivet_opencl_mem mem;
    size_t offset;
    OK(strcmp(current->backend, "cuda") == 0 ? trivet_cuda_get_pointer(array, &pointer)
                                             : trivet_opencl_get_mem(array, &mem, &offset));
}

START_TEST(exported_memory_goes_back_to_the_driver)
{
    trivet_context *c = open_limited(0);
    allocate_and_free(c, MIB);
    trivet_array array = new_bytes(c, MIB);
    export(trivet_slice(array, 16, 1));
    trivet_free(&array);
    ck_assert_uint_eq(c->held_bytes, 0);
    allocate_and_free(c, MIB);
    ck_assert_uint_eq(c->held_bytes, MIB);
    trivet_close(c);
}
END_TEST

START_TEST(a_host_element_is_waited_for_once_that_could_be_seen)
{
    trivet_context *c = open_limited(0);
    trivet_array array = new_bytes(c, 100);
    const uint8_t value = 3;
    OK(trivet_fill(c, array, trivet_host(&value, 1), 0));
    ck_assert(c->has_queued_work && c->owes_wait);
    export(array);
    ck_assert(!c->owes_wait);
    OK(trivet_fill(c, array, trivet_host(&value, 1), 0));
    ck_assert(!c->has_queued_work);
    trivet_free(&array);
    trivet_close(c);
}
END_TEST

void add_pool_cases(TCase *cases)
{
    tcase_add_test(cases, reused_memory_follows_the_order_of_the_queue);
    tcase_add_test(cases, an_array_ends_where_it_was_asked_to);
    tcase_add_loop_test(cases, varying_sizes_settle_on_a_few_buffers, 0, 2);
    tcase_add_test(cases, the_pool_stays_in_proportion_and_trim_empties_it);
    tcase_add_test(cases, a_crowded_device_takes_from_another_context);
    tcase_add_test(cases, a_refused_allocation_empties_the_pools_of_the_device);
    if (strcmp(current->backend, "cpu") == 0)
        return;
    tcase_add_test(cases, idle_memory_gives_way_to_arrays_and_scratch_under_a_limit);
    tcase_add_test(cases, exported_memory_goes_back_to_the_driver);
    tcase_add_test(cases, a_host_element_is_waited_for_once_that_could_be_seen);
}
