/* The kinds and the flags of steps, which device code reads too. */
#ifndef TRIVET_KERNELS_FFT_KINDS_H
#define TRIVET_KERNELS_FFT_KINDS_H

#define FFT_MOVE 0
#define FFT_ZERO 1
#define FFT_STAGES 2
#define FFT_PAIRS 3 /* mixes them, as a real transform needs: see arithmetic.h */

#define FFT_READS_IN 1
#define FFT_WRITES_OUT 2
#define FFT_CONJUGATES_FIRST 4
#define FFT_CONJUGATES_LAST 8
#define FFT_HAS_FACTORS 16
#define FFT_GOES_BACKWARDS 32
/* What is read is taken to be real. Of pairs that is only the first, whose partner is then one past
   the length, and is not written. Without this flag that partner is written, and not read. */
#define FFT_READS_REAL 64
#define FFT_READING_FLAGS (FFT_READS_IN | FFT_CONJUGATES_FIRST | FFT_READS_REAL)

#define FFT_MAX_RADIX 16

/* Those of the batch, and one for each pass. */
#define FFT_MAX_AXES 12

/* Rows of twiddles go on for so many more, so that a vector can start anywhere in one. */
#define FFT_OVERHANG 16

#endif
