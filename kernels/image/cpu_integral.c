/* Each row's running sums are added to the row above. */
#include "kernels/image/integral.h"

#include "kernels/image/cpu_pixels.h"

enum {
    /* A float's sums go in order, so several rows go side by side to hide each add's latency. */
    FLOAT_CHAINS = 4
};

typedef uint64_t wide_sums __attribute__((vector_size(8 * LANES), aligned(8), may_alias));

HELPER uint32_t sample_of(const void *row, size_t i, size_t size)
{
    return size == 1 ? ((const uint8_t *)row)[i] : ((const uint16_t *)row)[i];
}

/* Both rows of sums start after their pixel of zeros. A row's running sum must fit 32 bits, or else
 * wrap. */
HELPER size_t add_vectors(char *sums, const char *above, const char *samples, size_t count,
                          size_t size, size_t sum_size, size_t channels)
{
    naturals carry = {0};
    size_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        const naturals running =
            running_sums((naturals)load_samples(samples + i * size, size), &carry, channels);
        if (sum_size == sizeof(uint32_t))
            ((naturals *)sums)[i / LANES] = ((const naturals *)above)[i / LANES] + running;
        else
            ((wide_sums *)sums)[i / LANES] =
                ((const wide_sums *)above)[i / LANES] + __builtin_convertvector(running, wide_sums);
    }
    return i;
}

HELPER void add_integers(const trivet_image *out, const trivet_image *in, size_t size,
                         size_t sum_size, size_t channels)
{
    /* A row is far shorter than 2^32. Unless it knows that, gcc 13 warns of an overflow. */
    const size_t count = (uint32_t)(in->width * channels);
    const bool fits = sum_size == sizeof(uint32_t) ||
                      in->width <= UINT32_MAX / (size == 1 ? UINT8_MAX : UINT16_MAX);
    for (size_t y = 0; y < in->height; y++) {
        char *row = memset(trivet_pixel_at(out, 0, y + 1), 0, channels * sum_size);
        const char *above = row - out->row_bytes;
        const void *samples = trivet_pixel_at(in, 0, y);
        size_t i = fits ? add_vectors(row + channels * sum_size, above + channels * sum_size,
                                      samples, count, size, sum_size, channels)
                        : 0;
        for (; i < count; i++) {
            if (sum_size == sizeof(uint32_t))
                ((uint32_t *)row)[i + channels] =
                    ((uint32_t *)row)[i] + sample_of(samples, i, size) +
                    ((const uint32_t *)above)[i + channels] - ((const uint32_t *)above)[i];
            else
                ((uint64_t *)row)[i + channels] =
                    ((uint64_t *)row)[i] + sample_of(samples, i, size) +
                    ((const uint64_t *)above)[i + channels] - ((const uint64_t *)above)[i];
        }
    }
}

#define TYPED_SET (TYPES_F32 | TYPES_F64)
#define TYPED_FILE "kernels/image/cpu_integral_typed.h"
#include "kernels/common/each_type.h"

HELPER void integrate_with(const trivet_image *out, const trivet_image *in, size_t channels)
{
    const bool is_wide = trivet_type_size(out->array.type) == sizeof(uint64_t);
    if (in->array.type == TRIVET_F32 && is_wide)
        add_floats_f64(out, in, channels);
    else if (in->array.type == TRIVET_F32)
        add_floats_f32(out, in, channels);
    else if (in->array.type == TRIVET_U8 && is_wide)
        add_integers(out, in, 1, sizeof(uint64_t), channels);
    else if (in->array.type == TRIVET_U8)
        add_integers(out, in, 1, sizeof(uint32_t), channels);
    else if (is_wide)
        add_integers(out, in, 2, sizeof(uint64_t), channels);
    else
        add_integers(out, in, 2, sizeof(uint32_t), channels);
}

static void integrate(const trivet_image *out, const trivet_image *in)
{
    FOR_CHANNELS(channels, in->channels, integrate_with(out, in, channels));
}

const trivet_integral_code TRIVET_THIS_ISA(trivet_integral_cpu) = {integrate};
