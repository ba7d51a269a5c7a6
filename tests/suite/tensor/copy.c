#include "tests/suite/tensor/tensor.h"

#include <string.h>

/* The types that the samples lack are viewed in their parts. */
static trivet_type part_type_of(trivet_type type)
{
    return type == TRIVET_CF32   ? TRIVET_U32
           : type == TRIVET_CF64 ? TRIVET_U64
           : type > TRIVET_F64   ? TRIVET_U16
                                 : type;
}

static tensor new_tensor_of_any_type(trivet_type type, dimensions shape, layout how)
{
    tensor t = new_tensor(part_type_of(type), shape, how, ANYWHERE);
    if (trivet_type_size(type) > trivet_type_size(t.s->type))
        t.s = new_sample(t.s->type, 2 * t.s->count, ANYWHERE);
    t.view =
        trivet_as_tensor(trivet_as_type(t.s->view, type), shape.rank, shape.at, t.view.strides);
    return t;
}

static char *element_of(const tensor *t, dimensions shape, size_t i)
{
    return (char *)t->s->mirror +
           place_of_element(t, shape, i) * trivet_type_size(t->view.array.type);
}

static void check_copy(const tensor *out, const tensor *in)
{
    OK(trivet_copy_tensor(ctx, out->view, in->view, 0));
    for (size_t i = 0; i < volume_of(out->shape); i++)
        memcpy(element_of(out, out->shape, i), element_of(in, out->shape, i),
               trivet_type_size(out->view.array.type));
    EXPECT(out->s);
}

START_TEST(copies_between_drawn_layouts)
{
    const trivet_type type = (trivet_type)_i;
    for (int round = 0; round < 60; round++) {
        const dimensions shape = draw_dimensions(0, round % 10 ? 5000 : 300000);
        const tensor out = new_tensor_of_any_type(type, shape, ANY_OUTPUT_LAYOUT);
        const tensor in = new_tensor_of_any_type(
            type, round % 3 ? shape : draw_broadcast_source(shape), ANY_INPUT_LAYOUT);
        check_copy(&out, &in);
        free_samples();
    }
}

START_TEST(copies_planes_to_pixels)
{
    const dimensions shape = {3, {1999, 1201, 3}};
    const tensor out = new_tensor(TRIVET_U8, shape, ROW_MAJOR, ANYWHERE);
    tensor in = new_tensor(TRIVET_U8, (dimensions){3, {3, 1999, 1201}}, ROW_MAJOR, ANYWHERE);
    in.view = trivet_permute(in.view, (size_t[]){1, 2, 0});
    in.shape = shape;
    check_copy(&out, &in);
}

/* No axes merge, so none is left for the two words of a number. */
START_TEST(copies_complex_numbers_along_six_axes)
{
    const dimensions shape = {6, {2, 3, 4, 5, 3, 7}};
    const tensor out = new_tensor_of_any_type(TRIVET_CF64, shape, ROW_MAJOR);
    tensor in = new_tensor_of_any_type(TRIVET_CF64, (dimensions){6, {7, 3, 5, 4, 3, 2}}, ROW_MAJOR);
    in.view = trivet_permute(in.view, (size_t[]){5, 4, 3, 2, 1, 0});
    in.shape = shape;
    check_copy(&out, &in);
}

START_TEST(a_scalar_fills_a_view)
{
    const dimensions shape = {2, {37, 5}};
    const tensor out = new_tensor(TRIVET_F32, shape, ANY_OUTPUT_LAYOUT, ANYWHERE);
    OK(trivet_copy_tensor(ctx, out.view, trivet_scalar_tensor(TRIVET_F32, 2.5), 0));
    OK(trivet_copy_tensor(ctx, out.view, out.view, 0));
    for (size_t i = 0; i < volume_of(shape); i++)
        set(out.s, place_of_element(&out, shape, i), number_from(TRIVET_F32, 2.5));
    EXPECT(out.s);
}

/* trivet_convert, which has its own tests, gives each value. */
static void check_conversion(const tensor *out, const tensor *in, unsigned flags)
{
    const trivet_type type = out->view.array.type;
    const size_t size = trivet_type_size(type);
    const size_t count = in->view.array.count;
    const sample *values = new_sample(TRIVET_U64, 2 * count, ON_HOST);
    char *converted = values->view.data;
    OK(trivet_convert(ctx, trivet_view(converted, type, count), in->view.array, flags));
    OK(trivet_convert_tensor(ctx, out->view, in->view, flags));
    for (size_t i = 0; i < volume_of(out->shape); i++)
        memcpy(element_of(out, out->shape, i),
               converted + place_of_element(in, out->shape, i) * size, size);
    EXPECT(out->s);
}

START_TEST(converts_between_drawn_layouts)
{
    static const trivet_type types[] = {TRIVET_U8, TRIVET_I16, TRIVET_F32, TRIVET_F64};
    const trivet_type from = types[_i];
    for (int round = 0; round < 20; round++) {
        const trivet_type to = round == 1   ? TRIVET_CF32
                               : round == 2 ? TRIVET_F16
                                            : types[random_below(COUNT_OF(types))];
        const dimensions shape = draw_dimensions(0, round % 7 ? 3000 : 900000);
        const tensor out = new_tensor_of_any_type(to, shape, ANY_OUTPUT_LAYOUT);
        const tensor in = new_tensor_of_any_type(
            from, round % 3 ? shape : draw_broadcast_source(shape), ANY_INPUT_LAYOUT);
        check_conversion(&out, &in, to < TRIVET_F32 && round % 2 ? TRIVET_TOWARD_ZERO : 0);
        free_samples();
    }
}

START_TEST(converts_in_place)
{
    for (int round = 0; round < 10; round++) {
        const tensor in =
            new_tensor(TRIVET_I32, draw_dimensions(1, 3000), ANY_OUTPUT_LAYOUT, ANYWHERE);
        tensor out = in;
        out.view = trivet_as_tensor(trivet_as_type(in.s->view, TRIVET_U32), in.shape.rank,
                                    in.shape.at, in.view.strides);
        check_conversion(&out, &in, 0);
    }
}

/* A GPU reports a bad index of earlier work from the next call that waits. */
START_TEST(a_copy_that_reports_a_bad_index_is_still_made)
{
    sample *table = new_sample(TRIVET_U32, 4, ALIGNED_ON_DEVICE);
    sample *indices = new_sample(TRIVET_U32, 4, ALIGNED_ON_DEVICE);
    sample *gathered = new_sample(TRIVET_U32, 4, ALIGNED_ON_DEVICE);
    sample *out = new_sample(TRIVET_U32, 7, ON_HOST);
    for (size_t i = 0; i < 4; i++) {
        set(indices, i, (number){i == 2 ? 9 : i});
        set(out, 2 * i, i == 2 ? (number){0} : get(table, i));
    }
    send(indices);
    const trivet_status of_gather =
        trivet_gather(ctx, gathered->view, table->view, indices->view, 0);
    const trivet_status of_copy =
        trivet_copy_tensor(ctx, trivet_slice_axis(trivet_array_as_tensor(out->view), 0, 0, 4, 2),
                           trivet_array_as_tensor(gathered->view), 0);
    ck_assert_int_eq(of_gather == TRIVET_OK ? of_copy : of_gather, TRIVET_ERROR_INDEX);
    EXPECT(out);
}

/* Under some limit the first piece would need no scratch memory, and a later one too much. */
START_TEST(a_conversion_that_runs_short_has_changed_nothing)
{
    trivet_context *usual = ctx;
    for (size_t limit = 128 << 10; limit <= 320 << 10; limit += 64 << 10) {
        OK(trivet_open_with(&ctx, &(trivet_options){sizeof(trivet_options), current->backend,
                                                    .memory_limit = limit}));
        sample *s = new_sample(TRIVET_U32, (size_t)3 * 6001, ALIGNED_ON_DEVICE);
        const trivet_tensor in =
            trivet_as_tensor(s->view, 2, (size_t[]){3, 6000}, (ptrdiff_t[]){6001, 1});
        const trivet_status status = trivet_convert_tensor(
            ctx, trivet_as_tensor(trivet_as_type(s->view, TRIVET_I32), 2, in.shape, in.strides), in,
            0);
        ck_assert(status == TRIVET_OK || status == TRIVET_ERROR_MEMORY);
        for (size_t i = 0; i < s->count && status == TRIVET_OK; i++) {
            if (i % 6001 < 6000 && get(s, i).whole > INT32_MAX)
                set(s, i, (number){INT32_MAX});
        }
        EXPECT(s);
        free_samples();
        trivet_close(ctx);
    }
    ctx = usual;
}

START_TEST(refuses_other_shapes_and_types)
{
    const tensor out = new_tensor(TRIVET_F32, (dimensions){2, {3, 4}}, ROW_MAJOR, ANYWHERE);
    const tensor wide = new_tensor(TRIVET_F32, (dimensions){2, {3, 5}}, ROW_MAJOR, ANYWHERE);
    const tensor deep = new_tensor(TRIVET_F32, (dimensions){3, {1, 3, 4}}, ROW_MAJOR, ANYWHERE);
    const trivet_tensor byte = trivet_scalar_tensor(TRIVET_U8, 1);
    REFUSED("in has shape (3, 5), which cannot be broadcast to out's shape (3, 4)",
            trivet_copy_tensor(ctx, out.view, wide.view, 0));
    REFUSED("(1, 3, 4)", trivet_convert_tensor(ctx, out.view, deep.view, 0));
    REFUSED("in has type u8", trivet_copy_tensor(ctx, out.view, byte, 0));
    REFUSED("TRIVET_TOWARD_ZERO", trivet_convert_tensor(ctx, out.view, byte, TRIVET_TOWARD_ZERO));
    REFUSED("flags", trivet_copy_tensor(ctx, out.view, out.view, TRIVET_TOWARD_ZERO));
    REFUSED("const", trivet_copy_tensor(ctx, byte, byte, 0));
    EXPECT(out.s);
}

void add_tensor_cases(TCase *cases)
{
    tcase_add_loop_test(cases, copies_between_drawn_layouts, TRIVET_I8, TRIVET_CF64 + 1);
    tcase_add_test(cases, copies_planes_to_pixels);
    tcase_add_test(cases, copies_complex_numbers_along_six_axes);
    tcase_add_test(cases, a_scalar_fills_a_view);
    tcase_add_loop_test(cases, converts_between_drawn_layouts, 0, 4);
    tcase_add_test(cases, converts_in_place);
    tcase_add_test(cases, a_copy_that_reports_a_bad_index_is_still_made);
    tcase_add_test(cases, a_conversion_that_runs_short_has_changed_nothing);
    tcase_add_test(cases, refuses_other_shapes_and_types);
    add_tensor_view_cases(cases);
    add_tensor_overlap_cases(cases);
}
