/* Down each patch goes a ring of rows: as floats with their border, or for a separable filter,
   already filtered across. Each row of the output is weighed from the ring. */
#include "kernels/image/filter.h"
#include "kernels/image/patches.h"

#include "kernels/image/border.h"
#include "kernels/image/gaussian.h"

enum {
    ROWS_AHEAD = 2,
    /* A patch is this many times as high as the rows that it shares with its neighbours. */
    HEIGHT_PER_TAP = 16
};

typedef struct job {
    const trivet_filtering *f;
    const trivet_image_code *code;
    size_t pitch; /* floats in a row with its border */
} job;

static void fill_border(const job *j, float *samples, int first, int end, int line)
{
    const trivet_image *in = &j->f->in;
    for (int i = first; i < end; i++, samples++) {
        const int source = sample_for(i, (int)in->width, (int)in->channels, (int)j->f->border);
        if (source < 0 || line < 0)
            *samples = j->f->fill;
        else
            j->code->widen(samples, trivet_sample_at(in, (size_t)source, (size_t)line),
                           in->array.type, 1);
    }
}

/* What the patch's windows cover of row y, which may lie outside the image. */
static void read_row(const job *j, float *samples, const trivet_patch *patch, int y)
{
    const trivet_filtering *f = j->f;
    const int line = pixel_for(y, (int)f->in.height, (int)f->border);
    const int first = (int)patch->left - (int)(f->taps_across / 2 * f->in.channels);
    const int end = first + (int)(patch->length + (f->taps_across - 1) * f->in.channels);
    if (line < 0) {
        fill_border(j, samples, first, end, line);
        return;
    }
    const int inside = first > 0 ? first : 0;
    const size_t count = trivet_least((size_t)end, f->in.width * f->in.channels) - (size_t)inside;
    const int beyond = inside + (int)count;
    trivet_expect_row(&f->in, (size_t)inside, count, (size_t)line + ROWS_AHEAD);
    fill_border(j, samples, first, inside, line);
    j->code->widen(samples + (inside - first),
                   trivet_sample_at(&f->in, (size_t)inside, (size_t)line), f->in.array.type, count);
    fill_border(j, samples + (beyond - first), beyond, end, line);
}

static void filter_patch(const void *data, trivet_patch patch)
{
    const job *j = data;
    const trivet_filtering *f = j->f;
    const size_t taps = f->taps_down;
    const bool is_separable = f->is_separable;
    const trivet_window across = {f->weights.data, 0, f->taps_across, 1, f->in.channels};
    const trivet_window down = is_separable ? (trivet_window){f->down.data, 1, 1, taps, 0}
                                            : (trivet_window){f->weights.data, f->stride,
                                                              across.across, taps, across.step};
    float *spare = patch.room;
    float *ring = spare + j->pitch;
    /* Twice round, so that every run of taps rows is in order somewhere. */
    const float *rows[2 * MOST_TAPS];
    for (size_t i = 0; i < taps; i++)
        rows[i] = rows[i + taps] = ring + i * j->pitch;
    size_t slot = 0;
    for (size_t done = 0; done < patch.bottom - patch.top + taps - 1; done++) {
        slot = slot + 1 < taps ? slot + 1 : 0;
        float *newest = ring + slot * j->pitch;
        read_row(j, is_separable ? spare : newest, &patch,
                 (int)(patch.top + done) - (int)(taps / 2));
        if (is_separable)
            j->code->weigh(newest, (const float *const[]){spare}, &across, patch.length);
        if (done + 1 < taps)
            continue;
        const size_t y = patch.top + done + 1 - taps;
        trivet_expect_row(&f->out, patch.left, patch.length, y + ROWS_AHEAD);
        j->code->weigh(spare, rows + slot + 1, &down, patch.length);
        j->code->narrow(trivet_sample_at(&f->out, patch.left, y), f->out.array.type, spare,
                        patch.length, f->scale);
    }
}

trivet_status trivet_filter_on_cpu(trivet_context *ctx, const trivet_filtering *f)
{
    const size_t length = f->in.width * f->in.channels;
    const size_t taps =
        f->is_separable ? f->taps_across + f->taps_down : f->taps_across * f->taps_down;
    const job j = {f, TRIVET_FOR_ISA(&ctx->cpu, trivet_image_cpu),
                   trivet_whole_runs(trivet_least(length, TRIVET_PATCH_WIDTH)) +
                       trivet_whole_runs((f->taps_across - 1) * f->in.channels)};
    return trivet_make_patches(ctx,
                               (trivet_patchwork){&f->out, length * f->in.height * taps,
                                                  HEIGHT_PER_TAP * f->taps_down,
                                                  (f->taps_down + 1) * j.pitch, filter_patch, &j});
}
