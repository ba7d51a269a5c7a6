/* Reaching complex numbers in global memory, and the steps that work on one or two at a time. */
#include "language/simt.h"

#include "kernels/common/gpu_quotient.h"

/* A vector and not a struct, which Mesa 25 keeps in memory, and miscompiles in unrolled loops. */
#if T_BITS == 32
#define COMPLEX float2
#else
#define COMPLEX double2
#endif
#define re x
#define im y
#define PART T
#define EACH_POINT(i, count) FOR_UNROLLED (int i = 0; i < (count); i++)
#include "kernels/fft/arithmetic.h"

typedef struct {
    uint32_t first;
    uint32_t pitch;
    uint32_t low_bits;
    uint32_t high_offset;
} fft_twiddles;

HELPER COMPLEX load_point(GLOBAL const uint8_t *from, const fft_side *side)
{
    if (side->is_packed)
        return *(GLOBAL const COMPLEX *)from;
    return TYPED(complex_of)(*(GLOBAL const T *)from, *(GLOBAL const T *)(from + side->imaginary));
}

HELPER void store_point(GLOBAL uint8_t *to, const fft_side *side, COMPLEX z)
{
    if (side->is_packed) {
        *(GLOBAL COMPLEX *)to = z;
        return;
    }
    if (side->imaginary != 0)
        *(GLOBAL T *)(to + side->imaginary) = z.im;
    *(GLOBAL T *)to = z.re;
}

HELPER COMPLEX as_read(COMPLEX z, int flags, bool is_real)
{
    return TYPED(complex_of)(z.re, is_real ? 0 : flags & FFT_CONJUGATES_FIRST ? -z.im : z.im);
}

HELPER COMPLEX as_written(COMPLEX z, int flags, T scale)
{
    return TYPED(scaled)(z, scale, flags & FFT_CONJUGATES_LAST ? -scale : scale);
}

/* Row points to the twiddles of one k. */
HELPER COMPLEX twiddle_of(GLOBAL const COMPLEX *row, const fft_twiddles at, uint32_t column)
{
    if (at.low_bits == 0)
        return row[column];
    return TYPED(times)(row[column & ((1u << at.low_bits) - 1)],
                        row[at.high_offset + (column >> at.low_bits)]);
}

HELPER void mix(COMPLEX *low, COMPLEX *high, COMPLEX twiddle, int flags, bool are_real, T scale)
{
    *low = as_read(*low, flags, are_real);
    *high = as_read(*high, flags, are_real);
    TYPED(mix_pair)(low, high, twiddle);
    *low = as_written(*low, flags, scale);
    *high = as_written(*high, flags, scale);
}
