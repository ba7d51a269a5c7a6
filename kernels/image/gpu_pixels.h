/* Pixels and samples in global memory, one at a time. */
#include "kernels/image/gpu_samples.h"
#include "kernels/image/tuning.h"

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

/* The nearest whole number to a quotient below 2^16, with ties to even. The estimate is wrong
   only beside a whole number, which is then the result either way. */
HELPER uint32_t nearest_quotient(uint64_t sum, uint64_t divisor, float inverse)
{
    const uint32_t low = (uint32_t)((float)sum * inverse);
    const int64_t excess = (int64_t)(2 * sum) - (int64_t)((2 * low + 1) * divisor);
    return low + (excess > 0 || (excess == 0 && low % 2 == 1));
}
