/* READ_PIXEL and SAMPLE_BILINEAR, on images whose sizes have nothing to do with the range's. */
#include "tests/suite/language/borders_trv.h"
#include "tests/suite/support/sample.h"

#include <math.h>

enum {
    ROUNDS = 60,
    POINTS = 203
};

typedef struct plane {
    sample *elements;
    trivet_image view;
    size_t stride;
} plane;

static size_t random_side(void)
{
    return random_below(3) == 0 ? random_below(8) : random_below(90);
}

static plane new_plane(trivet_type type, size_t width, size_t height, size_t channels)
{
    const size_t stride = width * channels + random_below(3);
    sample *elements = new_sample(type, height * stride, ANYWHERE);
    return (plane){
        elements,
        trivet_as_image(elements->view, width, height, channels, stride * trivet_type_size(type)),
        stride};
}

static plane random_plane(trivet_type type, size_t channels)
{
    const size_t width = random_side();
    return new_plane(type, width, random_side(), channels);
}

static trivet_border random_border(void)
{
    return (trivet_border)(TRIVET_BORDER_CLAMP + random_below(3));
}

/* Negative for the fill. */
static int64_t fold(int64_t i, size_t size, trivet_border border)
{
    const int64_t last = (int64_t)size - 1;
    if (i >= 0 && i <= last)
        return i;
    if (size == 0 || border == TRIVET_BORDER_CONSTANT)
        return -1;
    if (border == TRIVET_BORDER_CLAMP || last == 0)
        return i < 0 ? 0 : last;
    const int64_t phase = (i % (2 * last) + 2 * last) % (2 * last);
    return phase <= last ? phase : 2 * last - phase;
}

static double pixel(const plane *p, int64_t x, int64_t y, size_t c, trivet_border border,
                    double fill)
{
    x = fold(x, p->view.width, border);
    y = fold(y, p->view.height, border);
    if (x < 0 || y < 0)
        return fill;
    const size_t index = (size_t)y * p->stride + (size_t)x * p->view.channels + c;
    return (double)value_of(p->elements->type, get(p->elements, index));
}

static void want(const plane *p, int64_t x, int64_t y, size_t c, double value)
{
    set(p->elements, (size_t)y * p->stride + (size_t)x * p->view.channels + c,
        number_from(p->elements->type, value));
}

static trivet_range range_of(const plane *p)
{
    return trivet_range2(p->view.width, p->view.height);
}

static size_t area_of(const plane *p)
{
    return p->view.width * p->view.height;
}

START_TEST(neighbours_follow_the_border_rule)
{
    for (size_t round = 0; round < ROUNDS; round++) {
        const size_t channels = round % 4 + 1;
        const trivet_border border = random_border();
        const plane in = random_plane(TRIVET_U8, channels);
        const plane out = round % 3 ? new_plane(TRIVET_U32, in.view.width, in.view.height, channels)
                                    : random_plane(TRIVET_U32, channels);
        OK(weigh_neighbours(ctx, range_of(&out), out.view, in.view, (int32_t)border));
        for (size_t k = 0; k < area_of(&out) * channels; k++) {
            const size_t i = k / channels;
            const size_t c = k % channels;
            const int64_t x = (int64_t)(i % out.view.width);
            const int64_t y = (int64_t)(i / out.view.width);
            want(&out, x, y, c,
                 pixel(&in, x - 4, y + 4, c, border, 9) +
                     300 * pixel(&in, x + 4, y - 4, c, border, 9) +
                     90000 * pixel(&in, x + 1, y, c, border, 9));
        }
        EXPECT(out.elements);
        free_samples();
    }
}
END_TEST

static int64_t random_offset(void)
{
    static const int64_t reaches[] = {5, 5, 6, 200, INT64_C(1) << 62};
    const int64_t reach = reaches[random_below(COUNT_OF(reaches))];
    return (int64_t)(random_bits() % (2 * (uint64_t)reach + 1) - (uint64_t)reach);
}

START_TEST(any_offset_suits_images_of_any_sizes)
{
    for (size_t round = 0; round < 3 * (size_t)ROUNDS; round++) {
        const trivet_border border = random_border();
        const plane a = random_plane(TRIVET_F32, 1);
        const plane b = random_plane(TRIVET_F32, 1);
        const plane out = random_plane(TRIVET_F32, 1);
        const int64_t dx = random_offset();
        const int64_t dy = random_offset();
        OK(shift_two(ctx, range_of(&out), out.view, a.view, b.view, dx, dy, (int32_t)border));
        for (size_t i = 0; i < area_of(&out); i++) {
            const int64_t x = (int64_t)(i % out.view.width);
            const int64_t y = (int64_t)(i / out.view.width);
            want(&out, x, y, 0,
                 (float)pixel(&a, x + dx, y + dy, 0, border, 0.5) -
                     (float)pixel(&b, x + dx, y + dy, 0, border, 2));
        }
        EXPECT(out.elements);
        free_samples();
    }
}
END_TEST

static trivet_matrix matrix_of(const plane *p)
{
    return trivet_as_matrix(p->view.array, p->view.height, p->view.width, p->stride);
}

/* Large enough for threads to share it, and for a GPU to take it in batches. */
START_TEST(a_matrix_has_borders_too)
{
    const plane in = _i ? new_plane(TRIVET_I16, 2051, 2049, 1) : new_plane(TRIVET_I16, 300, 7, 1);
    const plane out = new_plane(TRIVET_I32, in.view.width, in.view.height, 1);
    OK(sum_window(ctx, range_of(&out), matrix_of(&out), matrix_of(&in)));
    const int16_t *given = in.elements->mirror;
    for (size_t i = 0; i < area_of(&out); i++) {
        const int64_t x = (int64_t)(i % out.view.width);
        const int64_t y = (int64_t)(i / out.view.width);
        int32_t sum = 0;
        for (int k = 0; k < 6; k++)
            sum +=
                given[fold(y - k / 3, in.view.height, TRIVET_BORDER_MIRROR) * (int64_t)in.stride +
                      fold(x + k % 3 - 1, in.view.width, TRIVET_BORDER_MIRROR)];
        ((int32_t *)out.elements->mirror)[y * (int64_t)out.stride + x] = sum;
    }
    EXPECT(out.elements);
}
END_TEST

static sample *new_coordinates(void)
{
    static const float awkward[] = {0, 0.5F, NAN, INFINITY, -INFINITY, 1e30F, -1e30F, 8388607.5F};
    static const double reaches[] = {4, 100, 100, 1e4, 1e7};
    sample *s = new_sample(TRIVET_F32, POINTS, ANYWHERE);
    float *at = s->mirror;
    for (size_t i = 0; i < POINTS; i++) {
        const double reach = reaches[random_below(COUNT_OF(reaches))];
        at[i] = random_below(16) ? (float)((1.3 * random_unit() - 0.3) * reach)
                                 : awkward[random_below(COUNT_OF(awkward))];
    }
    send(s);
    return s;
}

static float between(double first, double second, float weight)
{
    const volatile float left = (float)first * (1 - weight);
    const volatile float right = (float)second * weight;
    return left + right;
}

static float bilinear(const plane *p, float x, float y, trivet_border border, float fill)
{
    if (!isfinite(x) || !isfinite(y) || p->view.width == 0 || p->view.height == 0)
        return fill;
    const float u = fminf(fmaxf(x, -0x1p23F), 0x1p23F) - 0.5F;
    const float v = fminf(fmaxf(y, -0x1p23F), 0x1p23F) - 0.5F;
    const int64_t left = (int64_t)floorf(u);
    const size_t c = p->view.channels - 1;
    float rows[2];
    for (int r = 0; r < 2; r++)
        rows[r] =
            between(pixel(p, left, (int64_t)floorf(v) + r, c, border, fill),
                    pixel(p, left + 1, (int64_t)floorf(v) + r, c, border, fill), u - floorf(u));
    return between(rows[0], rows[1], v - floorf(v));
}

START_TEST(samples_weigh_the_four_nearest_pixels)
{
    static const trivet_type types[] = {TRIVET_U8, TRIVET_I16, TRIVET_F32};
    for (size_t round = 0; round < ROUNDS; round++) {
        const size_t channels[] = {round % 4 + 1, 2, 1};
        const trivet_border border = random_border();
        const plane in = round < 8 ? new_plane(types[_i], round % 3 + 1, 1, channels[_i])
                                   : random_plane(types[_i], channels[_i]);
        const sample *xs = new_coordinates();
        const sample *ys = new_coordinates();
        sample *out = new_sample(TRIVET_F32, POINTS, ANYWHERE);
        OK((_i == 0   ? sample_bytes
            : _i == 1 ? sample_shorts
                      : sample_floats)(ctx, trivet_range1(POINTS), out->view, in.view, xs->view,
                                       ys->view, (int32_t)border));
        for (size_t i = 0; i < POINTS; i++)
            ((float *)out->mirror)[i] =
                bilinear(&in, (float)get(xs, i).real, (float)get(ys, i).real, border, 7.5F);
        EXPECT(out);
        free_samples();
    }
}
END_TEST

START_TEST(stated_channels_are_checked)
{
    const plane grey = new_plane(TRIVET_F32, 5, 5, 1);
    const plane colour = new_plane(TRIVET_F32, 5, 5, 3);
    REFUSED("shift_two: b has 3 channels, but the kernel was written for 1",
            shift_two(ctx, range_of(&grey), grey.view, grey.view, colour.view, 0, 0, 1));
    EXPECT(grey.elements);
}
END_TEST

void add_border_cases(TCase *cases)
{
    tcase_add_test(cases, neighbours_follow_the_border_rule);
    tcase_add_test(cases, any_offset_suits_images_of_any_sizes);
    tcase_add_loop_test(cases, a_matrix_has_borders_too, 0, 2);
    tcase_add_loop_test(cases, samples_weigh_the_four_nearest_pixels, 0, 3);
    tcase_add_test(cases, stated_channels_are_checked);
}
