/* What the host and the kernels agree on. Strides are in bytes. */
#ifndef TRIVET_KERNELS_FFT_GPU_SHAPE_H
#define TRIVET_KERNELS_FFT_GPU_SHAPE_H

#include "kernels/common/divisor.h"
#include "kernels/fft/kinds.h"

#include <stdint.h>

/* Where a launch gives the local memory, a group has up to so many items, and else just so many. */
#define FFT_MAX_GROUP(part_bytes) (4096 / (part_bytes))
#define FFT_FIXED_GROUP 256
#define FFT_FIXED_BYTES(local_memory)                                                              \
    ((local_memory) >= 49152 ? 48128 : (local_memory) >= 32768 ? 32256 : 15872)

/* A device whose items can have so many gets code for each radix. */
#define FFT_MANY_REGISTERS 128

/* A packed side's numbers are aligned pairs. */
typedef struct {
    int64_t origin;
    int64_t stride;
    int64_t imaginary;
    int32_t is_packed;
} fft_side;

typedef struct {
    int64_t length;
    int64_t in_stride;
    int64_t out_stride;
} fft_axis;

typedef struct {
    int count;
    int numbered; /* the one whose index the kernel wants, or -1 */
    fft_axis at[FFT_MAX_AXES];
} fft_axes;

/* A tile's line l is l * stride + l / run * jump from its first. */
typedef struct {
    int64_t stride;
    int64_t jump;
} fft_line_steps;

/* A tile has width lines. They are a run along one axis; or several runs, which have all of it, and
   follow each other along a second. The first of the kernel's axes numbers the tiles there. */
typedef struct {
    fft_line_steps in;
    fft_line_steps out;
    int width;
    int last_width;
    int pitch;
    int items;
    uint32_t run_inverse;
    /* In the same way, a line's column, and what one in the numbered axis adds to it. */
    int column_stride;
    int column_jump;
    int numbered_columns;
} fft_tiling;

/* An instruction's flags, beyond a step's. */
#define FFT_LINES_FIRST 128 /* neighbouring items have neighbouring lines */
#define FFT_IS_SCALED 256
#define FFT_HAS_TWIDDLES 512
/* A stage may take in a move of Bluestein's method: the first, with the zeros after it; the one by
   the filter; or the last. */
#define FFT_OPENS 1024
#define FFT_FILTERS 2048
#define FFT_CLOSES 4096
#define FFT_IS_LAST 8192 /* of a step's stages */

typedef struct {
    uint32_t inverse; /* of the units, or the lines if they come first: see SMALL_QUOTIENT */
    uint32_t entries; /* where its own start */
    uint32_t factors; /* a move's place in the table, or that of a stage's twiddles */
    uint16_t flags;
    uint16_t units; /* in a line: butterflies, elements or pairs */
    uint16_t count; /* the step's; for a stage, its radix */
    uint16_t from;  /* a move's first; the places between a butterfly's points */
    uint16_t to;    /* a move's first; the pitch of a stage's twiddles, under 2^16 at 2^31 points */
    uint8_t kind;
    uint8_t low_bits; /* of a stage's twiddles */
} fft_instruction;

/* A padded line in a tile has two plans of four stages, and up to six moves. More would not fit the
   1,024 bytes of parameters that OpenCL promises. */
#define FFT_MAX_INSTRUCTIONS 15

typedef struct {
    int count;
    uint32_t columns; /* that the last stage leaves */
    /* Under Bluestein's method. */
    int core_length;
    uint32_t chirp;
    fft_instruction at[FFT_MAX_INSTRUCTIONS];
} fft_program;

/* A stage's entry for a butterfly has its place in the tile in the low bits, and above them the
   index of its first point. Any other instruction's entries give the place of each element. */
#define FFT_PLACE_BITS 16

#endif
