/* Kernels written as a user writes them. */
#include "tests/suite/maps_trv.h"
#include "tests/suite/sample.h"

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

void add_language_cases(TCase *cases)
{
    tcase_add_test(cases, a_map_covers_its_range_and_no_more);
    tcase_add_test(cases, an_output_may_be_exactly_an_input);
    tcase_add_loop_test(cases, planes_and_volumes_visit_each_item_once, 0, 7);
    tcase_add_test(cases, wrong_calls_name_the_parameter);
}
