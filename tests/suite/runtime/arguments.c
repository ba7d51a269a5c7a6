/* Bad arguments get a status and a message that names them, and change no output. */
#include "tests/suite/support/sample.h"

#include <math.h>

START_TEST(bad_views_are_refused)
{
    sample *out = new_sample(TRIVET_F32, 8, ANYWHERE);
    const trivet_array good = new_sample(TRIVET_F32, 8, ANYWHERE)->view;
    float values[9] = {0};
    trivet_array stretched = new_sample(TRIVET_F32, 8, ALIGNED_ON_DEVICE)->view;
    stretched.count = 1000;
    const struct {
        trivet_array view;
        const char *words;
    } cases[] = {
        {trivet_view(NULL, TRIVET_F32, 8), "b has a null data pointer"},
        {trivet_view(values, (trivet_type)77, 8), "b has no valid element type"},
        {trivet_view(values, TRIVET_F32, SIZE_MAX / 2),
         "b has a count whose size in bytes overflows"},
        {trivet_view((char *)values + 1, TRIVET_F32, 8),
         "b has a data pointer that is not aligned"},
        {trivet_slice(good, 1, 8),
         "b is a slice that passes the end of 8 elements: it takes 8 from 1 on"},
        {trivet_slice(good, SIZE_MAX, 2), "b is a slice that passes the end"},
        {trivet_slice(trivet_slice(good, 9, 0), 0, 8),
         "the end of 8 elements: it takes 0 from 9 on"},
        {trivet_as_matrix(good, 2, 4, 3).array, "b has a row stride that is shorter"},
        {trivet_as_matrix(good, SIZE_MAX, 2, 2).array, "b has a shape that does not fit"},
        {trivet_as_image(good, 1, 1, 5, 20).array, "b must have one to four channels"},
        {trivet_as_image(good, 1, 2, 1, 6).array, "b has a row size in bytes"},
        {stretched, "b passes the end of its device memory"},
        {trivet_host(values, 9), "b has length 9, but out has length 8"},
        {trivet_view(values, TRIVET_I32, 8), "b has type i32, but out has type f32"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        REFUSED(cases[i].words, trivet_binary(ctx, out->view, TRIVET_ADD, good, cases[i].view, 0));
    EXPECT(out);
}
END_TEST

START_TEST(const_and_overlapping_outputs_are_refused)
{
    const sample *s = new_sample(TRIVET_U32, 300, _i ? ON_HOST : ALIGNED_ON_DEVICE);
    const trivet_array low = trivet_slice(s->view, 0, 256);
    const trivet_array high = trivet_slice(s->view, 1, 256);
    const trivet_array one = trivet_slice(s->view, 5, 1);
    const uint32_t fixed[1] = {7};
    REFUSED("out is a const view", trivet_fill(ctx, trivet_host(fixed, 1), one, 0));
    REFUSED("out is a const view",
            trivet_copy(ctx, trivet_slice(trivet_host(fixed, 1), 0, 1), one));
    REFUSED("out partly overlaps in", trivet_copy(ctx, low, high));
    REFUSED("out partly overlaps in", trivet_scan(ctx, high, TRIVET_ADD, low, 0));
    REFUSED("out partly overlaps in", trivet_reduce(ctx, one, TRIVET_ADD, low, 0));
    REFUSED("out partly overlaps b", trivet_binary(ctx, low, TRIVET_ADD, low, one, 0));
    REFUSED("out overlaps table", trivet_gather(ctx, low, low, low, 0));
    REFUSED("counts overlaps in", trivet_histogram_even(ctx, low, low, 0, 1, 0));
    EXPECT(s);
}
END_TEST

START_TEST(each_call_checks_its_own_rules)
{
    const sample *float_sample = new_sample(TRIVET_F32, 256, ANYWHERE);
    const sample *word_sample = new_sample(TRIVET_U32, 256, ANYWHERE);
    const trivet_array floats = float_sample->view;
    const trivet_array words = word_sample->view;
    const trivet_array word = trivet_slice(words, 0, 1);
    const trivet_array bytes = new_sample(TRIVET_U8, 256, ANYWHERE)->view;
    const trivet_array longs = new_sample(TRIVET_U64, 256, ANYWHERE)->view;
    REFUSED("trivet_fill: value has type u32", trivet_fill(ctx, floats, word, 0));
    REFUSED("value has length 256", trivet_fill(ctx, floats, floats, 0));
    REFUSED("op is 0", trivet_binary(ctx, floats, (trivet_op)0, floats, floats, 0));
    REFUSED("y has type u32", trivet_axpy(ctx, words, 2, words, 0));
    REFUSED("x has type u32", trivet_axpy(ctx, floats, 2, words, 0));
    REFUSED("op is 5", trivet_reduce(ctx, word, TRIVET_SUB, bytes, 0));
    REFUSED("out has length 256", trivet_reduce(ctx, words, TRIVET_ADD, bytes, 0));
    REFUSED("in has type u8", trivet_reduce(ctx, word, TRIVET_MAX, bytes, 0));
    REFUSED("cannot accumulate in of type u64", trivet_reduce(ctx, word, TRIVET_ADD, longs, 0));
    REFUSED("cannot accumulate in of type f32", trivet_scan(ctx, words, TRIVET_ADD, floats, 0));
    REFUSED("op is 6", trivet_scan(ctx, words, TRIVET_DIV, words, 0));
    REFUSED("in has length 256", trivet_scan(ctx, word, TRIVET_ADD, bytes, 0));
    REFUSED("counts has type f32", trivet_histogram(ctx, floats, bytes, 0));
    REFUSED("counts has length 1", trivet_histogram(ctx, word, bytes, 0));
    REFUSED("in has type f32", trivet_histogram(ctx, words, floats, 0));
    REFUSED("lower is 1 and upper is 1", trivet_histogram_even(ctx, words, floats, 1, 1, 0));
    REFUSED("lower is", trivet_histogram_even(ctx, words, floats, NAN, 1, 0));
    REFUSED("upper is inf", trivet_histogram_even(ctx, words, floats, 0, INFINITY, 0));
    REFUSED("counts has length 0", trivet_histogram_even(ctx, (trivet_array){0}, floats, 0, 1, 0));
    REFUSED("indices has type f32", trivet_gather(ctx, words, (trivet_array){0}, floats, 0));
    REFUSED("table is empty", trivet_gather(ctx, words, (trivet_array){0}, bytes, 0));
    REFUSED("table has type u64", trivet_gather(ctx, words, longs, bytes, 0));
    REFUSED("in has type u32", trivet_copy(ctx, floats, words));
    REFUSED("in has length 256",
            trivet_copy(ctx, word, new_sample(TRIVET_U32, 256, ANYWHERE)->view));
    REFUSED("flags has bits 0x2", trivet_scan(ctx, words, TRIVET_ADD, words, 3));
    REFUSED("flags has bits 0x1", trivet_binary(ctx, words, TRIVET_ADD, words, words, 1));
    EXPECT(float_sample);
    EXPECT(word_sample);
}
END_TEST

START_TEST(null_pointers_and_sizes_are_refused)
{
    const trivet_array none = {0};
    trivet_array array;
    REFUSED("ctx is null", trivet_binary(NULL, none, TRIVET_ADD, none, none, 0));
    REFUSED("ctx is null", trivet_copy(NULL, none, none));
    REFUSED("ctx is null", trivet_wait(NULL));
    REFUSED("ctx is null", trivet_trim(NULL));
    REFUSED("ctx is null", trivet_open(NULL, "cpu"));
    REFUSED("ctx is null", trivet_alloc(NULL, &array, TRIVET_U8, 1));
    REFUSED("list is null", trivet_list_devices(NULL, NULL));
    REFUSED("array is null", trivet_alloc(ctx, NULL, TRIVET_U8, 1));
    REFUSED("type is 0", trivet_alloc(ctx, &array, TRIVET_UNTYPED, 1));
    REFUSED("overflows", trivet_alloc(ctx, &array, TRIVET_F64, SIZE_MAX / 4));
    FAILS(TRIVET_ERROR_MEMORY, "cannot allocate",
          trivet_alloc(ctx, &array, TRIVET_U8, PTRDIFF_MAX / 4));
    ck_assert(!array.buffer && array.count == 0);
    trivet_free(NULL);
    trivet_close(NULL);
}
END_TEST

START_TEST(all_zeros_is_an_empty_array)
{
    const trivet_array none = {0};
    OK(trivet_copy(ctx, none, none));
    OK(trivet_fill(ctx, none, none, 0));
    OK(trivet_binary(ctx, none, TRIVET_DIV, none, none, 0));
    OK(trivet_axpy(ctx, none, 1, none, 0));
    OK(trivet_scan(ctx, none, TRIVET_MAX, none, 0));
    OK(trivet_gather(ctx, none, none, none, 0));
    int16_t min = 0;
    uint32_t counts[256] = {1};
    OK(trivet_reduce(ctx, trivet_host(&min, 1), TRIVET_MIN, none, 0));
    OK(trivet_histogram(ctx, trivet_host(counts, 256), none, 0));
    ck_assert_int_eq(min, INT16_MAX);
    ck_assert_uint_eq(counts[0], 0);
}
END_TEST

void add_argument_cases(TCase *cases)
{
    tcase_add_test(cases, bad_views_are_refused);
    tcase_add_loop_test(cases, const_and_overlapping_outputs_are_refused, 0, 2);
    tcase_add_test(cases, each_call_checks_its_own_rules);
    tcase_add_test(cases, null_pointers_and_sizes_are_refused);
    tcase_add_test(cases, all_zeros_is_an_empty_array);
}
