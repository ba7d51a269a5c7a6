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
    float *room;   /* this thread's, aligned to a cache line, and zeros at first */
    void *staging; /* for its sink */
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

/* The way to row y of a patch. A row that ends inside a run goes to the patch's staging first, and
   trivet_close_sink copies it from there. */
trivet_sink trivet_open_sink(const trivet_image *out, const trivet_patch *patch, size_t y);
void trivet_close_sink(const trivet_image *out, const trivet_patch *patch, size_t y);

/* Has a sink ask for count samples of the first two of these rows of in. */
void trivet_expect_rows(trivet_sink *o, const trivet_image_code *code, const trivet_image *in,
                        size_t first, size_t count, size_t top, size_t rows);

static inline size_t trivet_whole_runs(size_t count)
{
    return trivet_divide_up(count, TRIVET_IMAGE_RUN) * TRIVET_IMAGE_RUN;
}

#endif
