/* Where a line's points are in a GPU's tile. It is an array with a dimension for each stage. The
   first has an odd pitch, and the others are dense. An index in order has its highest digit in the
   first. After the stages it has its lowest there, and stages that are reversed bring it back. */
#ifndef TRIVET_KERNELS_FFT_PLACES_H
#define TRIVET_KERNELS_FFT_PLACES_H

#include "kernels/fft/steps.h"

enum {
    TRIVET_FFT_MAX_DIGITS = 8
};

typedef struct trivet_fft_digits {
    uint32_t count;
    uint32_t radices[TRIVET_FFT_MAX_DIGITS];
} trivet_fft_digits;

/* A step that is not of stages has none. */
trivet_fft_digits trivet_digits_of(const trivet_fft_step *stages);

uint32_t trivet_digit_pitch(const trivet_fft_digits *d, uint32_t digit);

/* The places that a line takes. */
size_t trivet_line_span(const trivet_fft_digits *d);

/* Where the entries of gpu_shape.h start: those of a digit's butterflies, or, for a digit one past
   the last, those of the elements. The order is that before the instruction. */
uint32_t trivet_first_entry(const trivet_fft_digits *d, uint32_t digit, bool is_reversed);

trivet_status trivet_borrow_entries(trivet_context *ctx, trivet_array *entries,
                                    const trivet_fft_digits *d);

#endif
