#include "kernels/image/patches.h"

#include "kernels/common/stream.h"
#include "lib/cpu/pool.h"

typedef struct sharing {
    trivet_patchwork work;
    size_t across;
    float *rooms;
} sharing;

static void make_some(void *data, size_t first, size_t end, size_t thread)
{
    const sharing *s = data;
    const trivet_image *out = s->work.out;
    for (size_t i = first; i < end; i++) {
        const size_t left = i % s->across * TRIVET_PATCH_WIDTH;
        const size_t top = i / s->across * s->work.height;
        const size_t length = trivet_least(out->width * out->channels - left, TRIVET_PATCH_WIDTH);
        const size_t bottom = trivet_least(top + s->work.height, out->height);
        s->work.make(s->work.job,
                     (trivet_patch){left, length, top, bottom, s->rooms + thread * s->work.room});
    }
}

trivet_status trivet_make_patches(trivet_context *ctx, trivet_patchwork work)
{
    const size_t threads = trivet_threads_for(&ctx->cpu, work.bytes);
    const size_t across =
        trivet_divide_up(work.out->width * work.out->channels, TRIVET_PATCH_WIDTH);
    const size_t least_down = trivet_divide_up(threads, across);
    work.height = trivet_least(work.height, trivet_divide_up(work.out->height, least_down));
    trivet_array rooms;
    TRIVET_TRY(trivet_host_scratch(ctx, &rooms, TRIVET_F32, threads * work.room));
    /* Steps run past the samples that matter, and stray denormals there would slow them. */
    sharing s = {work, across, memset(rooms.data, 0, trivet_bytes_of(rooms))};
    trivet_parallel(threads, across * trivet_divide_up(work.out->height, work.height), 1, make_some,
                    &s);
    return TRIVET_OK;
}

void trivet_expect_row(const trivet_image *image, size_t first, size_t count, size_t row)
{
    if (row < image->height)
        trivet_prefetch(trivet_sample_at(image, first, row), 0,
                        count * trivet_type_size(image->array.type));
}
