/* Host arrays on their way to a device: staged, pinned, or streamed under a memory limit. Each call
   is made on a limited context and on the CPU, whose results the other families check. */
#include "tests/suite/support/sample.h"

#include <stdlib.h>
#include <string.h>

enum {
    LIMIT = 2 << 20,
    BYTES = 10 * LIMIT
};

static trivet_context *limited;
static trivet_context *cpu;

static void open_both(size_t limit)
{
    OK(trivet_open_with(&limited, &(trivet_options){sizeof(trivet_options), current->backend,
                                                    .memory_limit = limit}));
    OK(trivet_open(&cpu, "cpu"));
}

static void close_both(uint64_t streamed_calls, size_t limit)
{
    const trivet_counters *counters = trivet_context_counters(limited);
    ck_assert_uint_eq(counters->streamed_calls, streamed_calls);
    ck_assert_uint_eq(counters->cpu_calls, 0);
    ck_assert_uint_le(counters->peak_device_bytes, limit);
    trivet_close(limited);
    trivet_close(cpu);
}

static trivet_array mirror_of(const sample *s)
{
    return trivet_view(s->mirror, s->type, s->count);
}

/* In the call, the context is c, and each sample is ARRAY(sample). */
#define ARRAY(s) (c == cpu ? mirror_of(s) : (s)->view)
#define ON_BOTH(out, call)                                                                         \
    do {                                                                                           \
        for (trivet_context *c = cpu; c; c = c == cpu ? limited : NULL)                            \
            OK(call);                                                                              \
        EXPECT(out);                                                                               \
    } while (0)

/* Floats near 1 in size, whose sums depend on their order. */
static sample *new_long_sample(trivet_type type, size_t count)
{
    sample *s = new_sample(type, count, ON_HOST);
    if (type == TRIVET_F32 || type == TRIVET_F64) {
        OK(trivet_random_normal(cpu, mirror_of(s), random_bits(), 0, 0, 0));
        send(s);
    }
    return s;
}

/* Whole chunks, one element more, and any length. */
static size_t length_for(trivet_type type, int which)
{
    return BYTES / trivet_type_size(type) +
           (which % 3 < 2 ? (size_t)which % 3 : random_below(100000));
}

START_TEST(elementwise_calls_stream)
{
    open_both(LIMIT);
    const size_t count = length_for(TRIVET_F32, _i);
    sample *a = new_long_sample(TRIVET_F32, count);
    sample *out = new_long_sample(TRIVET_F32, count);
    sample *one = new_sample(TRIVET_F32, 1, ON_HOST);
    sample *bytes = new_sample(TRIVET_U8, count, ON_HOST);
    sample *table = new_long_sample(TRIVET_F32, 256);
    ON_BOTH(out, trivet_axpy(c, ARRAY(out), 3, ARRAY(a), 0));
    ON_BOTH(out,
            trivet_axpby(c, ARRAY(out), ARRAY(one), ARRAY(a), trivet_scalar(TRIVET_F32, 2), 0));
    ON_BOTH(out, trivet_axpy(c, ARRAY(out), 3, trivet_scalar(TRIVET_F32, 2), 0));
    ON_BOTH(out, trivet_binary(c, ARRAY(out), TRIVET_SUB, ARRAY(a), ARRAY(out), 0));
    ON_BOTH(out, trivet_binary(c, ARRAY(out), TRIVET_MAX, ARRAY(one), ARRAY(a), 0));
    ON_BOTH(out, trivet_gather(c, ARRAY(out), ARRAY(table), ARRAY(bytes), 0));
    ON_BOTH(out, trivet_convert(c, ARRAY(out), ARRAY(bytes), 0));
    ON_BOTH(bytes, trivet_compare(c, ARRAY(bytes), TRIVET_LESS, ARRAY(a), ARRAY(out), 0));
    ON_BOTH(out, trivet_fill(c, ARRAY(out), ARRAY(one), 0));
    ON_BOTH(out, trivet_iota(c, ARRAY(out), -7, 3, 0));
    ON_BOTH(out, trivet_random_uniform(c, ARRAY(out), 1, 2, 3, 0));
    close_both(11, LIMIT);
}
END_TEST

static const struct {
    trivet_type in;
    trivet_type out;
    trivet_op op;
} combinations[] = {
    {TRIVET_F32, TRIVET_F32, TRIVET_ADD}, {TRIVET_F32, TRIVET_F64, TRIVET_ADD},
    {TRIVET_F64, TRIVET_F64, TRIVET_ADD}, {TRIVET_I16, TRIVET_U32, TRIVET_ADD},
    {TRIVET_U32, TRIVET_I32, TRIVET_ADD}, {TRIVET_I32, TRIVET_I32, TRIVET_MIN},
    {TRIVET_F32, TRIVET_F32, TRIVET_MAX},
};

START_TEST(reductions_and_scans_stream)
{
    open_both(LIMIT);
    const trivet_op op = combinations[_i].op;
    const size_t count = length_for(combinations[_i].in, _i + 2);
    sample *in = new_long_sample(combinations[_i].in, count);
    sample *out = new_sample(combinations[_i].out, count, ON_HOST);
    sample *total = new_sample(combinations[_i].out, 1, ON_HOST);
    ON_BOTH(total, trivet_reduce(c, ARRAY(total), op, ARRAY(in), 0));
    ON_BOTH(total, trivet_dot(c, ARRAY(total), ARRAY(in), ARRAY(in), 0));
    ON_BOTH(out, trivet_scan(c, ARRAY(out), op, ARRAY(in), TRIVET_EXCLUSIVE));
    ON_BOTH(out, trivet_scan(c, ARRAY(out), op, ARRAY(in), 0));
    ON_BOTH(out, trivet_scan(c, ARRAY(out), op, ARRAY(out), 0));
    close_both(5, LIMIT);
}
END_TEST

START_TEST(a_streamed_scan_keeps_the_sign_of_zero)
{
    open_both(LIMIT);
    sample *zeros = new_sample(TRIVET_F32, BYTES / sizeof(float), ON_HOST);
    ON_BOTH(zeros, trivet_fill(c, ARRAY(zeros), trivet_host(&(float){-0.0F}, 1), 0));
    ON_BOTH(zeros, trivet_scan(c, ARRAY(zeros), TRIVET_ADD, ARRAY(zeros), TRIVET_EXCLUSIVE));
    close_both(2, LIMIT);
}
END_TEST

/* More tiles than a tile of their results holds. */
START_TEST(a_streamed_sum_has_three_levels)
{
    const size_t count = ((size_t)1 << 26) + 30005;
    const size_t limit = 32 << 20;
    open_both(limit);
    const trivet_array in = trivet_view(malloc(count * sizeof(double)), TRIVET_F64, count);
    sample *total = new_sample(TRIVET_F64, 1, ON_HOST);
    OK(trivet_random_uniform(cpu, in, random_bits(), 0, 0, 0));
    ON_BOTH(total, trivet_reduce(c, ARRAY(total), TRIVET_ADD, in, 0));
    free(in.data);
    close_both(1, limit);
}
END_TEST

START_TEST(histograms_stream)
{
    open_both(LIMIT);
    sample *bytes = new_sample(TRIVET_U8, length_for(TRIVET_U8, 2), ON_HOST);
    sample *floats = new_long_sample(TRIVET_F32, length_for(TRIVET_F32, 1));
    sample *counts = new_sample(_i ? TRIVET_U64 : TRIVET_U32, 256, ON_HOST);
    ON_BOTH(counts, trivet_histogram(c, ARRAY(counts), ARRAY(bytes), 0));
    ON_BOTH(counts, trivet_histogram_even(c, ARRAY(counts), ARRAY(floats), -3, 2, 0));
    close_both(2, LIMIT);
}
END_TEST

START_TEST(a_stream_may_end_on_the_device)
{
    open_both(LIMIT);
    sample *in = new_long_sample(TRIVET_F32, length_for(TRIVET_F32, 2));
    sample *total = new_sample(TRIVET_F32, 1, ON_HOST);
    trivet_array on_device;
    OK(trivet_alloc(limited, &on_device, TRIVET_F32, 1));
    OK(trivet_reduce(limited, on_device, TRIVET_ADD, in->view, 0));
    OK(trivet_copy(limited, total->view, on_device));
    OK(trivet_reduce(cpu, mirror_of(total), TRIVET_ADD, in->view, 0));
    EXPECT(total);
    trivet_free(&on_device);
    close_both(1, LIMIT);
}
END_TEST

START_TEST(other_calls_name_the_size_and_the_limit)
{
    open_both(LIMIT);
    sample *keys = new_sample(TRIVET_U32, BYTES / sizeof(uint32_t), ON_HOST);
    trivet_array array;
    FAILS(TRIVET_ERROR_MEMORY, "20971520 bytes", trivet_sort(limited, keys->view, 0));
    FAILS(TRIVET_ERROR_MEMORY, "limit is 2097152",
          trivet_alloc(limited, &array, TRIVET_U8, LIMIT + 1));
    EXPECT(keys);
    /* These fit, but their scratch does not. */
    FAILS(TRIVET_ERROR_MEMORY, "limit",
          trivet_sort(limited, trivet_slice(keys->view, 0, LIMIT / 6), 0));
    EXPECT(keys);
    for (int round = 0; round < 3; round++) {
        OK(trivet_alloc(limited, &array, TRIVET_U8, LIMIT));
        trivet_free(&array);
    }
    close_both(0, LIMIT);
}
END_TEST

START_TEST(large_copies_come_back_whole)
{
    sample *in = new_sample(TRIVET_U8, (3 << 20) + random_below(30 << 20), ON_HOST);
    sample *out = new_sample(TRIVET_U8, in->count, ON_HOST);
    const trivet_counters *counters = trivet_context_counters(ctx);
    const uint64_t moved = counters->bytes_to_device + counters->bytes_from_device;
    trivet_array whole;
    OK(trivet_alloc(ctx, &whole, TRIVET_U8, in->count + 3));
    OK(trivet_copy(ctx, trivet_slice(whole, 3, in->count), in->view));
    OK(trivet_copy(ctx, out->view, trivet_slice(whole, 3, in->count)));
    memcpy(out->mirror, in->mirror, in->count);
    EXPECT(out);
    ck_assert_uint_eq(counters->bytes_to_device + counters->bytes_from_device - moved,
                      2 * in->count);
    trivet_free(&whole);
    OK(trivet_trim(ctx));
}
END_TEST

START_TEST(large_crops_keep_their_gaps)
{
    const size_t width = 2000 + random_below(2000);
    const size_t height = 3000 + random_below(100);
    const size_t stride = width + 1 + random_below(500);
    sample *in = new_sample(TRIVET_U8, height * stride, ON_HOST);
    sample *out = new_sample(TRIVET_U8, in->count, ON_HOST);
    OK(trivet_copy_image(ctx, trivet_as_image(out->view, width, height, 1, stride),
                         trivet_as_image(in->view, width, height, 1, stride), 0));
    for (size_t y = 0; y < height; y++)
        memcpy((char *)out->mirror + y * stride, (char *)in->mirror + y * stride, width);
    EXPECT(out);
}
END_TEST

START_TEST(pinned_arrays_are_host_arrays)
{
    const size_t count = 3 << 20;
    trivet_context *owner;
    trivet_array pinned;
    uint64_t total;
    OK(open_target(&owner, current));
    OK(trivet_alloc_pinned(owner, &pinned, TRIVET_U32, count));
    OK(trivet_iota(owner, pinned, 0, 1, 0));
    trivet_close(owner);
    ck_assert_uint_eq(((uint32_t *)pinned.data)[count - 1], count - 1);
    trivet_array slice = trivet_slice(pinned, 0, count);
    trivet_array copy = pinned;
    trivet_free(&slice);
    OK(trivet_reduce(ctx, trivet_host(&total, 1), TRIVET_ADD, pinned, 0));
    ck_assert_uint_eq(total, (uint64_t)count * (count - 1) / 2);
    trivet_free(&pinned);
    ck_assert_ptr_null(pinned.data);
    trivet_free(&copy);
    OK(trivet_alloc_pinned(ctx, &pinned, TRIVET_F32, 0));
    REFUSED("overflows", trivet_alloc_pinned(ctx, &pinned, TRIVET_F64, SIZE_MAX / 2));
}
END_TEST

void add_host_memory_cases(TCase *cases)
{
    tcase_add_test(cases, pinned_arrays_are_host_arrays);
    if (strcmp(current->backend, "cpu") == 0)
        return;
    tcase_add_loop_test(cases, elementwise_calls_stream, 0, 3);
    tcase_add_loop_test(cases, reductions_and_scans_stream, 0, COUNT_OF(combinations));
    tcase_add_test(cases, a_streamed_scan_keeps_the_sign_of_zero);
    tcase_add_test(cases, a_streamed_sum_has_three_levels);
    tcase_add_loop_test(cases, histograms_stream, 0, 2);
    tcase_add_test(cases, a_stream_may_end_on_the_device);
    tcase_add_test(cases, other_calls_name_the_size_and_the_limit);
    tcase_add_loop_test(cases, large_copies_come_back_whole, 0, 3);
    tcase_add_loop_test(cases, large_crops_keep_their_gaps, 0, 2);
}
