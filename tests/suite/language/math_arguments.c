#include "tests/suite/language/math_arguments.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define QUARTER_TURN 1.57079632679489661923132169163975144L

static double special(trivet_type type, size_t i)
{
    const bool is_f32 = type == TRIVET_F32;
    const double epsilon = is_f32 ? FLT_EPSILON : DBL_EPSILON;
    const double smallest = is_f32 ? FLT_MIN : DBL_MIN;
    const double largest = is_f32 ? FLT_MAX : DBL_MAX;
    /* Of all numbers of its type, this is nearest to a multiple of pi / 2. */
    const double hardest_angle = is_f32 ? 16367173 * 0x1p72 : 6381956970095103 * 0x1p797;
    /* clang-format off */
    const double sizes[SPECIAL_COUNT / 2] = {
        0, smallest * epsilon, 3 * smallest * epsilon, smallest, 1e-20, 0.5 - epsilon / 4, 0.5,
        1 - epsilon / 2, 1, 1 + epsilon, 1.5, 2, 2.5, 3, 200, 1 / epsilon - 0.5, 2 / epsilon - 1,
        0x1p63 * (1 - epsilon / 2), 0x1p63, hardest_angle, largest * 0.75, largest, INFINITY, NAN};
    /* clang-format on */
    return copysign(sizes[i / 2], i % 2 ? -1 : 1);
}

static double any_bits(trivet_type type)
{
    const uint64_t bits = random_bits();
    float single;
    double twin;
    memcpy(&single, &bits, sizeof single);
    memcpy(&twin, &bits, sizeof twin);
    const double value = type == TRIVET_F32 ? single : twin;
    return isnan(value) ? NAN : value;
}

static double drawn(trivet_type type)
{
    const double sign = random_below(2) ? -1 : 1;
    switch (random_below(8)) {
    case 0:
        return any_bits(type);
    case 1:
        return sign * (1 + ldexp(random_unit() - 0.5, -(int)random_below(54)));
    case 2:
        return sign *
               (double)(QUARTER_TURN * (long double)(random_bits() >> (30 + random_below(33))));
    case 3:
        return sign * (double)(random_bits() >> (40 + random_below(24))) / 2;
    case 4:
        return sign * ldexp(1 + random_unit(), (int)random_below(128) - 64);
    case 5:
        return sign * ldexp(1 + random_unit(), (int)random_below(11));
    default:
        return sign * ldexp(1 + random_unit(), (int)random_below(5) - 3);
    }
}

void draw_arguments(sample *x, sample *y)
{
    for (size_t i = 0; i < x->count; i++) {
        const bool is_special = i < SPECIAL_PAIRS;
        const double a = is_special ? special(x->type, i % SPECIAL_COUNT) : drawn(x->type);
        const double b = is_special ? special(x->type, i / SPECIAL_COUNT)
                         : i % 2    ? drawn(x->type)
                                    : a * (random_unit() * 6 - 3);
        set(x, i, number_from(x->type, a));
        set(y, i, number_from(x->type, b));
    }
}

trivet_array mirror_of(const sample *s)
{
    return trivet_view(s->mirror, s->type, s->count);
}

trivet_context *open_baseline(void)
{
    trivet_context *baseline;
    OK(open_target(&baseline, &(target){"baseline", "cpu", "baseline", 1}));
    return baseline;
}
