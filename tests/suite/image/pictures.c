#include "tests/suite/image/image.h"

#include <math.h>

double as_sample(trivet_type type, double value)
{
    return is_float(type) ? (float)value
                          : rint(fmin(value > 0 ? value : 0, type == TRIVET_U8 ? 255 : 65535));
}

void set_sample(grid g, size_t row, size_t column, double value)
{
    set_value(g, row, column, as_sample(g.s->type, value));
}

long inside(long i, long count, trivet_border border)
{
    while (i < 0 || i >= count) {
        if (border == TRIVET_BORDER_CONSTANT)
            return -1;
        if (border == TRIVET_BORDER_CLAMP || count == 1)
            return i < 0 ? 0 : count - 1;
        i = i < 0 ? -i : 2 * (count - 1) - i;
    }
    return i;
}

double sample_beside(grid g, size_t channels, size_t row, size_t column, long dy, long dx,
                     trivet_border border, double fill)
{
    const long y = inside((long)row + dy, (long)g.rows, border);
    const long x = inside((long)(column / channels) + dx, (long)(g.columns / channels), border);
    return x < 0 || y < 0 ? fill : value_at(g, (size_t)y, (size_t)x * channels + column % channels);
}

grid new_picture(trivet_type type, size_t width, size_t height, size_t channels)
{
    const grid g =
        new_grid(type, height, width * channels, random_below(2) ? ANYWHERE : ALIGNED_ON_DEVICE);
    if (random_below(3) == 0)
        sprinkle_awkward(g.s);
    return g;
}

trivet_image wanted_image(grid g, size_t channels)
{
    trivet_image image = image_of(g, channels);
    image.array = trivet_view(g.s->mirror, g.s->type, g.s->count);
    return image;
}
