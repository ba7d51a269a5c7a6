/* Kernels written as a user writes them. */
#include "tests/suite/language/dialects_trv.h"
#include "tests/suite/language/groups_trv.h"
#include "tests/suite/language/maps_trv.h"
#include "tests/suite/support/sample.h"

#include <math.h>
#include <stdlib.h>
#include <trivet/generated.h>

START_TEST(a_map_covers_its_range_and_no_more)
{
    const size_t boundaries[] = {64, 256, 4096};
    lengths l = lengths_around(boundaries, COUNT_OF(boundaries), 1);
    l.at[l.count++] = (1 << 22) + 1025;
    for (size_t k = 0; k < l.count; k++) {
        const sample *x = new_sample(TRIVET_F32, l.at[k] + 3, ANYWHERE);
        sample *y = new_sample(TRIVET_F32, x->count, ANYWHERE);
        OK(saxpy(ctx, trivet_range1(l.at[k]), 0.3F, x->view, y->view));
        for (size_t i = 0; i < l.at[k]; i++) {
            const number product = apply(TRIVET_F32, TRIVET_MUL, (number){.real = 0.3F}, get(x, i));
            set(y, i, apply(TRIVET_F32, TRIVET_ADD, product, get(y, i)));
        }
        EXPECT(y);
        free_samples();
    }
}
END_TEST

START_TEST(an_output_may_be_exactly_an_input)
{
    sample *in = new_sample(TRIVET_I32, (1 << 22) + 5, ANYWHERE);
    sample *second = new_sample(TRIVET_I32, in->count, ANYWHERE);
    OK(split(ctx, trivet_range1(in->count), in->view, second->view, in->view));
    for (size_t i = 0; i < in->count; i++) {
        set(second, i, get(in, i));
        set(in, i, (number){in->count});
    }
    EXPECT(in);
    EXPECT(second);
}
END_TEST

/* The last shapes are batched, and taller or deeper than one CUDA launch can be. */
START_TEST(planes_and_volumes_visit_each_item_once)
{
    static const size_t shapes[][3] = {{1, 1, 1},       {65, 5, 1},     {3, 0, 1},    {63, 9, 7},
                                       {2051, 2049, 1}, {1, 270000, 1}, {2, 1, 66000}};
    const size_t *size = shapes[_i];
    sample *cells = new_sample(TRIVET_U32, size[0] * size[1] * size[2], ANYWHERE);
    if (size[2] == 1)
        OK(mark_plane(ctx, trivet_range2(size[0], size[1]), cells->view, (int64_t)size[0]));
    else
        OK(mark_volume(ctx, trivet_range3(size[0], size[1], size[2]), cells->view, (int64_t)size[0],
                       (int64_t)size[1]));
    for (size_t i = 0; i < cells->count; i++) {
        const size_t row = i / size[0];
        const size_t mark = i % size[0] + 1000 * (row % size[1]) + 77 * (row / size[1]);
        set(cells, i, (number){get(cells, i).whole + mark});
    }
    EXPECT(cells);
}
END_TEST

START_TEST(wrong_calls_name_the_parameter)
{
    const sample *y = new_sample(TRIVET_F32, 10, ANYWHERE);
    const trivet_array doubles = new_sample(TRIVET_F64, 10, ANYWHERE)->view;
    REFUSED("saxpy: x has type f64, but must have type f32",
            saxpy(ctx, trivet_range1(10), 1, doubles, y->view));
    REFUSED("use trivet_range1", saxpy(ctx, trivet_range2(5, 2), 1, y->view, y->view));
    REFUSED("overflows", mark_plane(ctx, trivet_range2(SIZE_MAX, 2), y->view, 1));
    EXPECT(y);
}
END_TEST

START_TEST(every_kind_of_parameter_arrives)
{
    const float in[] = {1, 2, 3};
    const filter with = {201, {{0, 1}, {1, 1}, {2, 0.25}}, -300, 300};
    const double wanted[] = {-100, 200, -30000, 60000, -2e9, 4e9,  -0x1p60, 0x1p63,
                             0.5,  0.1, 201,    -300,  300,  0.75, 7,       4};
    double out[COUNT_OF(wanted)] = {0};
    OK(take_everything(ctx, trivet_range1(COUNT_OF(out)), trivet_host(out, COUNT_OF(out)),
                       trivet_host(in, 3), -100, 200, -30000, 60000, -2000000000, 4000000000U,
                       -(INT64_C(1) << 60), UINT64_C(1) << 63, 0.5F, 0.1, with));
    for (size_t i = 0; i < COUNT_OF(out); i++)
        ck_assert_double_eq(out[i], wanted[i]);
}
END_TEST

START_TEST(images_keep_their_padding)
{
    const size_t width = 67;
    const size_t height = 9;
    const size_t channels = (size_t)_i % 4 + 1;
    const size_t row = width * channels;
    const placement where = _i < 4 ? ON_HOST : ALIGNED_ON_DEVICE;
    const sample *in = new_sample(TRIVET_U8, (height - 1) * (row + 3) + row, where);
    sample *out = new_sample(TRIVET_U16, (height - 1) * (row + 5) + row, where);
    OK(mirror(ctx, trivet_range2(width, height),
              trivet_as_image(out->view, width, height, channels, 2 * (row + 5)),
              trivet_as_image(in->view, width, height, channels, row + 3)));
    for (size_t i = 0; i < height * row; i++) {
        const size_t from = (width - 1 - i % row / channels) * channels + i % channels;
        set(out, i / row * (row + 5) + i % row, get(in, (height - 1 - i / row) * (row + 3) + from));
    }
    EXPECT(out);
}
END_TEST

START_TEST(atomics_lose_no_update)
{
    const sample *in = new_sample(TRIVET_I32, 100000, ANYWHERE);
    int32_t s[4] = {0};
    uint32_t u[8] = {UINT32_MAX, 0, 0, 0, UINT32_MAX};
    int32_t wanted_s[4] = {0, 0, -5, 9};
    uint32_t wanted_u[8] = {UINT32_MAX, 0, 0, 0, 0xff00ff00, 0xff00ff00, 0, 2};
    OK(use_atomics(ctx, trivet_range1(in->count), trivet_host(s, 4), trivet_host(u, 8), in->view));
    for (size_t i = 0; i < in->count; i++) {
        const int32_t value = (int32_t)get(in, i).whole;
        const uint32_t bits = (uint32_t)value;
        wanted_s[0] = value < wanted_s[0] ? value : wanted_s[0];
        wanted_s[1] = value > wanted_s[1] ? value : wanted_s[1];
        wanted_u[0] = bits < wanted_u[0] ? bits : wanted_u[0];
        wanted_u[1] = bits > wanted_u[1] ? bits : wanted_u[1];
        wanted_u[2] += bits;
        wanted_u[3] -= bits;
        wanted_u[6] ^= bits;
    }
    for (size_t i = 0; i < COUNT_OF(s); i++)
        ck_assert_int_eq(s[i], wanted_s[i]);
    for (size_t i = 0; i < COUNT_OF(u); i++)
        ck_assert_uint_eq(u[i], wanted_u[i]);
}
END_TEST

START_TEST(groups_reduce_and_scan)
{
    enum {
        GROUP = 100
    };
    const size_t boundaries[] = {GROUP, (size_t)300 * GROUP};
    const lengths l = lengths_around(boundaries, COUNT_OF(boundaries), 1);
    for (size_t k = 0; k < l.count; k++) {
        const sample *in = new_sample(TRIVET_U32, l.at[k], ANYWHERE);
        sample *sums = new_sample(TRIVET_U32, in->count, ANYWHERE);
        sample *last_odd = new_sample(TRIVET_U32, in->count, ANYWHERE);
        sample *greatest = new_sample(TRIVET_U32, (in->count + GROUP - 1) / GROUP, ANYWHERE);
        OK(summarise(ctx, trivet_range1(in->count), sums->view, last_odd->view, greatest->view,
                     in->view));
        for (size_t i = 0; i < in->count; i++) {
            const number x = get(in, i);
            const bool is_first = i % GROUP == 0;
            set(sums, i, is_first ? x : apply(TRIVET_U32, TRIVET_ADD, get(sums, i - 1), x));
            set(last_odd, i, is_first || x.whole & 1 ? x : get(last_odd, i - 1));
            set(greatest, i / GROUP,
                is_first ? x : apply(TRIVET_U32, TRIVET_MAX, get(greatest, i / GROUP), x));
        }
        EXPECT(sums);
        EXPECT(last_odd);
        EXPECT(greatest);
    }
}
END_TEST

START_TEST(groups_in_two_dimensions_share_local_memory)
{
    const size_t width = 131;
    const size_t height = 77;
    const sample *in = new_sample(TRIVET_F32, width * height, ANYWHERE);
    sample *out = new_sample(TRIVET_F32, in->count, ANYWHERE);
    int count = 0;
    OK(transpose(ctx, trivet_range2(width, height),
                 trivet_as_image(out->view, height, width, 1, 4 * height),
                 trivet_as_image(in->view, width, height, 1, 4 * width), trivet_host(&count, 1)));
    for (size_t i = 0; i < in->count; i++)
        set(out, i % width * height + i / width, get(in, i));
    EXPECT(out);
    ck_assert_int_eq(count, (int)in->count);
}
END_TEST

START_TEST(c_means_the_same_to_every_compiler)
{
    enum {
        COUNT = 1024
    };
    const sample *a = new_sample(TRIVET_F32, COUNT, ANYWHERE);
    const sample *b = new_sample(TRIVET_F32, COUNT, ANYWHERE);
    sample *out = new_sample(TRIVET_F32, COUNT, ANYWHERE);
    sample *groups = new_sample(TRIVET_I32, COUNT, ANYWHERE);
    OK(multiply_complex(ctx, trivet_range1(COUNT / 2), out->view, a->view, b->view));
    for (size_t i = 0; i < COUNT; i++) {
        const number left = apply(TRIVET_F32, TRIVET_MUL, get(a, i / 2 * 2), get(b, i));
        const number right = apply(TRIVET_F32, TRIVET_MUL, get(a, i | 1), get(b, i ^ 1));
        set(out, i, apply(TRIVET_F32, i % 2 ? TRIVET_ADD : TRIVET_SUB, left, right));
    }
    EXPECT(out);
    OK(use_library_names(ctx, trivet_range2(COUNT, 1),
                         trivet_as_image(out->view, COUNT, 1, 1, sizeof(float) * COUNT), a->view));
    OK(number_groups(ctx, trivet_range1(COUNT), groups->view));
    for (size_t i = 0; i < COUNT; i++) {
        const double v = get(a, i).real;
        const float sum =
            (float)(fabs(v) * v + v * 3.14159265358979323846) + (float)fmin(fmax(floor(v), -9), 9);
        set(out, i, (number){.real = sum + (float)(abs((int)v) - 8)});
        set(groups, i, (number){i / 4});
    }
    EXPECT(out);
    EXPECT(groups);
}
END_TEST

START_TEST(a_pointer_into_an_image_keeps_its_stride)
{
    const size_t width = 1 + random_below(70);
    const size_t height = 1 + random_below(20);
    const size_t stride = width + 1 + random_below(50);
    const sample *in = new_sample(TRIVET_U8, (height + 1) * stride, ON_HOST);
    sample *out = new_sample(TRIVET_U8, height * width, ON_HOST);
    OK(add_row_below(ctx, trivet_range2(width, height),
                     trivet_as_image(out->view, width, height, 1, width),
                     trivet_as_image(in->view, width, height + 1, 1, stride), (int64_t)stride));
    for (size_t i = 0; i < out->count; i++) {
        const size_t above = i / width * stride + i % width;
        set(out, i, apply(TRIVET_U8, TRIVET_ADD, get(in, above), get(in, above + stride)));
    }
    EXPECT(out);
}
END_TEST

START_TEST(code_from_a_later_release_is_refused)
{
    const sample *y = new_sample(TRIVET_F32, 10, ANYWHERE);
    const void *const arguments[] = {&(float){2}, &y->view, &y->view};
    trivet_kernel later = saxpy_kernel;
    later.abi++;
    REFUSED("upgrade the library", trivet_launch(ctx, &later, trivet_range1(10), arguments));
    EXPECT(y);
}
END_TEST

void add_language_cases(TCase *cases)
{
    tcase_add_test(cases, a_map_covers_its_range_and_no_more);
    tcase_add_test(cases, an_output_may_be_exactly_an_input);
    tcase_add_loop_test(cases, planes_and_volumes_visit_each_item_once, 0, 7);
    tcase_add_test(cases, every_kind_of_parameter_arrives);
    tcase_add_loop_test(cases, images_keep_their_padding, 0, 8);
    tcase_add_test(cases, a_pointer_into_an_image_keeps_its_stride);
    tcase_add_test(cases, code_from_a_later_release_is_refused);
    tcase_add_test(cases, atomics_lose_no_update);
    tcase_add_test(cases, groups_reduce_and_scan);
    tcase_add_test(cases, groups_in_two_dimensions_share_local_memory);
    tcase_add_test(cases, c_means_the_same_to_every_compiler);
    tcase_add_test(cases, wrong_calls_name_the_parameter);
}
