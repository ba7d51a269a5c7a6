/* Shares an output image among threads, in patches narrow enough to be worked on in the
   first-level cache. */
#ifndef TRIVET_KERNELS_IMAGE_PATCHES_H
#define TRIVET_KERNELS_IMAGE_PATCHES_H

#include "kernels/image/cpu.h"
#include "kernels/image/image.h"

enum {
    TRIVET_PATCH_WIDTH = 8 * TRIVET_IMAGE_RUN
};

typedef struct trivet_patch {
    size_t left;   /* in samples; a multiple of TRIVET_PATCH_WIDTH */
    size_t length; /* at most TRIVET_PATCH_WIDTH */
    size_t top;
    size_t bottom;
    float *room; /* this thread's, aligned to a cache line, and zeros at first */
} trivet_patch;

typedef struct trivet_patchwork {
    const trivet_image *out;
    size_t bytes;  /* a measure of the work, as for trivet_threads_for */
    size_t height; /* of a patch, unless the threads need lower ones */
    size_t room;   /* floats for each thread; a multiple of TRIVET_IMAGE_RUN */
    void (*make)(const void *job, trivet_patch patch);
    const void *job;
} trivet_patchwork;

trivet_status trivet_make_patches(trivet_context *ctx, trivet_patchwork work);

/* Asks for part of a row ahead of its use, if there is such a row: hardware does not follow the
   jumps between a patch's rows. */
void trivet_expect_row(const trivet_image *image, size_t first, size_t count, size_t row);

static inline size_t trivet_whole_runs(size_t count)
{
    return trivet_divide_up(count, TRIVET_IMAGE_RUN) * TRIVET_IMAGE_RUN;
}

#endif
