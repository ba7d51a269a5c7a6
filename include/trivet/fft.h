/**
 * @file
 * Fourier transforms of any length. There is no plan to make: the context keeps the tables.
 */
#ifndef TRIVET_FFT_H
#define TRIVET_FFT_H

#include <trivet/tensor.h>

TRIVET_BEGIN_DECLARATIONS

enum {
    TRIVET_INVERSE = 64 /**< trivet_fft: use exp(+2 pi i jk / n) */
};

/**
 * Gives the discrete Fourier transform along one to three axes, of any length.
 *
 * Result k is scale times the sum of `in[j] * exp(-2 pi i jk / n)`. Nothing else normalises it, so
 * an inverse with a scale of `1.0 / n` undoes a forward transform with a scale of 1.
 *
 * Both tensors are cf32, or both cf64, with one shape. Or else a forward in, or an inverse out, is
 * f32 or f64 to match. The complex side then has `n / 2 + 1` elements along the highest of the
 * axes, where the real side has n. A real inverse ignores the imaginary parts that must be 0, as
 * NumPy does.
 *
 * @context
 * @param out The result, with any strides.
 * @param in The data, with any strides. It is never changed, unless the call is in place.
 * @param axes It has the bit `1u << axis` for each axis to transform, whose length is from 1 to
 *     2^31. The other axes are a batch.
 * @param scale A factor for every result.
 * @param flags 0, or TRIVET_INVERSE.
 * @overlap A call in place takes identical complex views. Or it takes real and complex views with
 *     one first address, a stride of 1 along the halved axis, equal strides in bytes along the
 *     others, and room for `2 * (n / 2 + 1)` numbers in each real line.
 * @statuses
 */
TRIVET_API trivet_status trivet_fft(trivet_context *ctx, trivet_tensor out, trivet_tensor in,
                                    unsigned axes, double scale, unsigned flags);

/**
 * Convolves signals with taps along an axis, by Fourier transforms.
 *
 * For n samples and m taps, the whole result has `n + m - 1` elements. Both n and m are at least 1,
 * and one of them is at most 2^28. NumPy's "same" has a first of `(m - 1) / 2` and a length of n,
 * and its "valid" has `m - 1` and `n - m + 1`.
 *
 * @context
 * @param out Of f32, f64, cf32 or cf64. It gets as many results as its length along the axis.
 * @param signal It has out's type and rank. Along the other axes it has out's length, or is
 *     broadcast from 1.
 * @param taps The same.
 * @axis
 * @param first The place of out's first element in the whole result. Out must not pass the end of
 *     that.
 * @noflags @apart @statuses
 */
TRIVET_API trivet_status trivet_fft_convolve(trivet_context *ctx, trivet_tensor out,
                                             trivet_tensor signal, trivet_tensor taps, size_t axis,
                                             size_t first, unsigned flags);

/**
 * Gives a length that transforms quickly, as real or as complex numbers.
 *
 * @param length The least that will do.
 * @return The least such length from that one on, which is 1 or an even number with no prime factor
 *     above 7; or 0 for a length above 2^31.
 */
TRIVET_API size_t trivet_next_fast_length(size_t length);

TRIVET_END_DECLARATIONS

#endif
