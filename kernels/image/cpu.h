/* The steps on rows of floats that are compiled per instruction set. */
#ifndef TRIVET_KERNELS_IMAGE_CPU_H
#define TRIVET_KERNELS_IMAGE_CPU_H

#include "kernels/common/isa.h"

enum {
    /* Weigh and pick work in whole runs of this many floats, so their rows need room for that. */
    TRIVET_IMAGE_RUN = 128
};

/* Weights in rows, and how many samples lie between the taps of a row. */
typedef struct trivet_window {
    const float *weights; /* NULL if they are all 1 */
    size_t stride;
    size_t across;
    size_t down;
    size_t step;
} trivet_window;

/* The taps of resized samples, in blocks of as many as there are lanes. */
typedef struct trivet_picks {
    const int32_t *bases;   /* for each block, the least place of a first tap */
    const uint8_t *is_near; /* for each block, whether its offsets are all below twice the lanes */
    const int32_t *offsets; /* for each sample, from its block's base */
    const float *weights;   /* for each block, tap and lane; 0 where a sample has no such tap */
    size_t taps;
    size_t step;
} trivet_picks;

typedef struct trivet_image_code {
    size_t lanes;

    void (*widen)(float *out, const void *in, trivet_type type, size_t count);

    /* out[i] = in[i] * scale, rounded and saturated. */
    void (*narrow)(void *out, trivet_type type, const float *in, size_t count, float scale);

    void (*scale)(float *samples, size_t count, float scale, float offset);

    /* Out[i] is the sum of the window's taps, row by row, where row y starts at rows[y][i]. */
    void (*weigh)(float *out, const float *const *rows, const trivet_window *window, size_t count);

    /* out[i] = weights[0] * first[i] + weights[1] * second[i] */
    void (*blend)(float *out, const void *first, const void *second, trivet_type type,
                  const float *weights, size_t count);

    /* out[i] += weight * in[i] */
    void (*add)(float *out, const void *in, trivet_type type, float weight, size_t count);

    /* Makes count resized samples from first on. The row starts at the place origin. */
    void (*pick)(float *out, const float *row, size_t origin, const trivet_picks *picks,
                 size_t first, size_t count);
} trivet_image_code;

TRIVET_DECLARE_PER_ISA(trivet_image_code, trivet_image_cpu);

#endif
