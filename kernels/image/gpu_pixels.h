/* For kernels that take a pixel at a time, on the grid of trivet_grid_of_pixels. */
#include "kernels/image/gpu_samples.h"
#include "kernels/image/tuning.h"

HELPER int groups_across(int columns)
{
    return (columns + PIXEL_GROUP_WIDTH - 1) / PIXEL_GROUP_WIDTH;
}

/* The item's column, and the first of its PIXEL_ROWS rows. Either may lie outside. */
#define OWN_COLUMN(columns)                                                                        \
    ((int)((uint32_t)GROUP % groups_across(columns)) * PIXEL_GROUP_WIDTH + ITEM % PIXEL_GROUP_WIDTH)
#define OWN_TOP(columns)                                                                           \
    ((int)((uint32_t)GROUP / groups_across(columns)) * PIXEL_GROUP_HEIGHT +                        \
     ITEM / PIXEL_GROUP_WIDTH * PIXEL_ROWS)

HELPER quad quad_of(float value)
{
    quad q;
    FOR_UNROLLED (int c = 0; c < 4; c++)
        LANE(q, c) = value;
    return q;
}

/* The channels that the pixel lacks are 0. A quad is an aligned pixel of four. */
HELPER quad read_pixel(GLOBAL const uint8_t *row, int x, int type, int channels, bool as_quad)
{
    GLOBAL const uint8_t *place = row + x * channels * size_of(type);
    if (as_quad)
        return load_quad(place, type);
    quad q;
    FOR_UNROLLED (int c = 0; c < 4; c++)
        LANE(q, c) = c < channels ? load_sample(place + c * size_of(type), type) : 0;
    return q;
}

HELPER void write_pixel(GLOBAL uint8_t *row, int x, int type, int channels, bool as_quad, quad q)
{
    GLOBAL uint8_t *place = row + x * channels * size_of(type);
    if (as_quad) {
        store_quad(place, type, q);
        return;
    }
    FOR_UNROLLED (int c = 0; c < 4; c++) {
        if (c < channels)
            store_sample(place + c * size_of(type), type, LANE(q, c));
    }
}

/* A sample's bits, with no arithmetic. */
HELPER uint32_t load_bits(GLOBAL const uint8_t *row, int sample, int type)
{
    return type == TYPE_U8    ? row[sample]
           : type == TYPE_U16 ? ((GLOBAL const uint16_t *)row)[sample]
                              : ((GLOBAL const uint32_t *)row)[sample];
}

HELPER void store_bits(GLOBAL uint8_t *row, int sample, int type, uint32_t bits)
{
    if (type == TYPE_U8)
        row[sample] = (uint8_t)bits;
    else if (type == TYPE_U16)
        ((GLOBAL uint16_t *)row)[sample] = (uint16_t)bits;
    else
        ((GLOBAL uint32_t *)row)[sample] = bits;
}

/* The nearest whole number to a quotient below 2^16, with ties to even. The estimate is wrong
   only beside a whole number, which is then the result either way. */
HELPER uint32_t nearest_quotient(uint64_t sum, uint64_t divisor, float inverse)
{
    const uint32_t low = (uint32_t)((float)sum * inverse);
    const int64_t excess = (int64_t)(2 * sum) - (int64_t)((2 * low + 1) * divisor);
    return low + (excess > 0 || (excess == 0 && low % 2 == 1));
}
