/* Views, copies, and the life of device memory. */
#include "tests/suite/support/sample.h"

#include <string.h>

START_TEST(host_views_take_their_type_from_the_pointer)
{
    int16_t shorts[2];
    const double doubles[2] = {0};
    size_t sizes[2];
    ck_assert_int_eq(trivet_host(shorts, 2).type, TRIVET_I16);
    ck_assert_int_eq(trivet_host(doubles, 2).type, TRIVET_F64);
    ck_assert_uint_eq(trivet_type_size(trivet_host(sizes, 2).type), sizeof(size_t));
    ck_assert_ptr_eq(trivet_slice(trivet_host(shorts, 2), 1, 1).data, shorts + 1);
}
END_TEST

START_TEST(a_cropped_shape_needs_no_room_after_its_last_row)
{
    float values[14];
    ck_assert_uint_eq(trivet_as_matrix(trivet_host(values, 14), 3, 4, 5).array.flaw, 0);
    ck_assert_uint_ne(trivet_as_matrix(trivet_host(values, 13), 3, 4, 5).array.flaw, 0);
    ck_assert_uint_eq(trivet_as_image(trivet_host(values, 14), 2, 3, 2, 20).array.flaw, 0);
    ck_assert_uint_ne(trivet_as_image(trivet_host(values, 13), 2, 3, 2, 20).array.flaw, 0);
}
END_TEST

START_TEST(copies_between_all_places)
{
    const size_t counts[] = {0, 1, 1000, 700001};
    for (size_t k = 0; k < 4 * COUNT_OF(counts); k++) {
        const sample *in =
            new_sample(TRIVET_I16, counts[k / 4], k & 1 ? ON_HOST : ALIGNED_ON_DEVICE);
        sample *out = new_sample(TRIVET_I16, in->count, k & 2 ? ON_HOST : ALIGNED_ON_DEVICE);
        OK(trivet_copy(ctx, out->view, in->view));
        OK(trivet_copy(ctx, out->view, out->view));
        memcpy(out->mirror, in->mirror, in->count * sizeof(int16_t));
        EXPECT(out);
    }
}
END_TEST

START_TEST(only_copy_takes_another_contexts_array)
{
    trivet_context *other;
    trivet_array foreign;
    OK(_i ? open_target(&other, current) : trivet_open(&other, "cpu"));
    const sample *in = new_sample(TRIVET_U64, (2 << 20) + 3, ALIGNED_ON_DEVICE);
    sample *out = new_sample(TRIVET_U64, in->count, ALIGNED_ON_DEVICE);
    OK(trivet_alloc(other, &foreign, TRIVET_U64, in->count));
    OK(trivet_copy(ctx, foreign, in->view));
    REFUSED("in belongs to another context", trivet_scan(ctx, out->view, TRIVET_ADD, foreign, 0));
    OK(trivet_copy(other, out->view, foreign));
    memcpy(out->mirror, in->mirror, in->count * sizeof(uint64_t));
    EXPECT(out);
    trivet_close(other);
    REFUSED("in belongs to a context that has been closed", trivet_copy(ctx, out->view, foreign));
    trivet_free(&foreign);
    ck_assert(!foreign.buffer && foreign.count == 0);
}
END_TEST

START_TEST(free_releases_only_what_alloc_gave_and_only_once)
{
    float values[4] = {0};
    trivet_array host = trivet_host(values, 4);
    trivet_array array;
    OK(trivet_alloc(ctx, &array, TRIVET_F32, 4));
    trivet_array slice = trivet_slice(array, 0, 4);
    trivet_array twin = array;
    trivet_free(&slice);
    OK(trivet_copy(ctx, array, host));
    trivet_free(&array);
    OK(trivet_alloc(ctx, &array, TRIVET_F32, 4));
    REFUSED("out is a view of device memory that has been freed", trivet_copy(ctx, twin, host));
    trivet_free(&twin);
    OK(trivet_copy(ctx, array, host));
    trivet_free(&array);
    trivet_free(&host);
    ck_assert_ptr_null(host.data);
}
END_TEST

START_TEST(free_and_trim_wait_for_queued_work)
{
    const sample *in = new_sample(TRIVET_U32, 1 << 20, ALIGNED_ON_DEVICE);
    sample *sum = new_sample(TRIVET_U32, 1, ALIGNED_ON_DEVICE);
    trivet_array doubled;
    OK(trivet_alloc(ctx, &doubled, TRIVET_U32, in->count));
    OK(trivet_binary(ctx, doubled, TRIVET_ADD, in->view, in->view, 0));
    OK(trivet_reduce(ctx, sum->view, TRIVET_ADD, doubled, 0));
    trivet_free(&doubled);
    OK(trivet_trim(ctx));
    set(sum, 0, (number){0});
    for (size_t i = 0; i < in->count; i++)
        set(sum, 0, (number){get(sum, 0).whole + 2 * get(in, i).whole});
    EXPECT(sum);
}
END_TEST

void add_array_cases(TCase *cases)
{
    tcase_add_test(cases, host_views_take_their_type_from_the_pointer);
    tcase_add_test(cases, a_cropped_shape_needs_no_room_after_its_last_row);
    tcase_add_test(cases, copies_between_all_places);
    tcase_add_loop_test(cases, only_copy_takes_another_contexts_array, 0, 2);
    tcase_add_test(cases, free_releases_only_what_alloc_gave_and_only_once);
    tcase_add_test(cases, free_and_trim_wait_for_queued_work);
}
