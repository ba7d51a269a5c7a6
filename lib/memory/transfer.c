/* A driver copies ordinary memory into a pinned buffer of its own, on one thread, which is several
   times slower than the bus. Large transfers do that here instead, on many threads. Only the
   caller's thread talks to the driver, whose locks would cost the others more than they gained. */
#include "lib/memory/transfer.h"

#include "lib/memory/pinned.h"
#include "lib/memory/rows.h"

enum {
    /* Waking threads is slow, so each has much to copy in a part. */
    HALF_BYTES_PER_THREAD = 2 << 20,
    MAX_HALF_BYTES = 16 << 20,
    MIN_THREADS = 2
};

/* Some of an extent's rows, or some of its only row. It lies in a half with no gaps. */
typedef struct part {
    size_t rows;
    size_t row_bytes;
    size_t host_offset;
    size_t device_offset;
    size_t packed_offset;
} part;

static size_t length_of(trivet_extent whole)
{
    return whole.rows == 1 ? whole.row_bytes : whole.rows;
}

/* First and end count as length_of does. */
static part part_of(trivet_extent whole, size_t first, size_t end)
{
    const size_t length = trivet_min(end, length_of(whole)) - first;
    if (whole.rows == 1)
        return (part){1, length, first, first, first};
    return (part){length, whole.row_bytes, first * whole.host_stride, first * whole.device_stride,
                  first * whole.row_bytes};
}

static trivet_place place_of(trivet_place whole, part p)
{
    return (trivet_place){whole.memory, whole.offset + p.device_offset};
}

/* The part's way between a half and the device. */
static trivet_extent staged_extent(trivet_extent whole, part p)
{
    if (p.rows == 1 || whole.device_stride == p.row_bytes)
        return trivet_one_row(p.rows * p.row_bytes);
    return (trivet_extent){p.row_bytes, p.rows, p.row_bytes, whole.device_stride};
}

static trivet_row_copy packing(char *packed, const char *host, trivet_extent whole, part p)
{
    return (trivet_row_copy){packed,      p.row_bytes, host + p.host_offset, whole.host_stride,
                             p.row_bytes, p.rows};
}

static trivet_row_copy unpacking(char *host, const char *packed, trivet_extent whole, part p)
{
    return (trivet_row_copy){host + p.host_offset, whole.host_stride, packed,
                             p.row_bytes,          p.row_bytes,       p.rows};
}

static char *half_of(const trivet_staging *s, size_t half)
{
    return (char *)s->memory.data + half * s->half_bytes;
}

void trivet_trim_staging(trivet_context *ctx)
{
    trivet_reason ignored;
    if (ctx->staging->half_bytes == 0 || trivet_is_inherited(ctx))
        return;
    trivet_drain_copies(ctx);
    ctx->backend->unpin(ctx->queue, ctx->staging->memory, &ignored);
    ctx->staging->half_bytes = 0;
}

/* The length of a part, or 0 if the transfer is better left plain. Pins the halves on first use. */
static size_t plan(trivet_context *ctx, const void *host, trivet_extent extent)
{
    const size_t half_bytes = trivet_min(ctx->cpu.threads * HALF_BYTES_PER_THREAD, MAX_HALF_BYTES);
    const size_t length = extent.rows == 1 ? half_bytes : half_bytes / extent.row_bytes;
    if (extent.rows * extent.row_bytes < half_bytes / 2 || length == 0 ||
        ctx->cpu.threads < MIN_THREADS || ctx->capture || trivet_abilities_of(ctx)->shares_memory ||
        trivet_is_pinned(ctx, host))
        return 0;
    trivet_staging *s = ctx->staging;
    trivet_reason ignored;
    if (s->half_bytes == 0) {
        if (ctx->backend->pin(ctx->queue, &s->memory, 2 * half_bytes, &ignored) != TRIVET_OK)
            return 0;
        s->half_bytes = half_bytes;
        ctx->setups++;
    }
    return length;
}

trivet_status trivet_write_and_keep(trivet_context *ctx, trivet_place to, const void *from,
                                    trivet_extent extent, trivet_backup *backup)
{
    trivet_staging *s = ctx->staging;
    const size_t step = plan(ctx, from, extent);
    ctx->counters.bytes_to_device += extent.rows * extent.row_bytes;
    if (step == 0)
        return ctx->backend->write(ctx->queue, to, from, extent, NULL, trivet_why());
    for (size_t first = 0; first < length_of(extent); first += step, s->next_half ^= 1) {
        const part p = part_of(extent, first, first + step);
        trivet_row_copy copy = packing(half_of(s, s->next_half), from, extent, p);
        /* The last quarter can wait for the time when the device works and the host is idle. */
        if (backup && backup->data && first + step <= length_of(extent) / 4 * 3) {
            copy.second = (char *)backup->data + p.packed_offset;
            backup->length_done = first + step;
        }
        TRIVET_TRY(trivet_await_copy(ctx, s->next_half, trivet_why()));
        trivet_copy_rows(&ctx->cpu, copy);
        TRIVET_TRY(ctx->backend->write(ctx->queue, place_of(to, p), copy.to,
                                       staged_extent(extent, p), &ctx->copy_events[s->next_half],
                                       trivet_why()));
    }
    return TRIVET_OK;
}

void trivet_finish_backup(const trivet_context *ctx, trivet_backup backup, const void *from,
                          trivet_extent extent)
{
    const part rest = part_of(extent, backup.length_done, SIZE_MAX);
    trivet_copy_rows(&ctx->cpu,
                     packing((char *)backup.data + rest.packed_offset, from, extent, rest));
}

void trivet_restore_backup(const trivet_context *ctx, trivet_backup backup, void *to,
                           trivet_extent extent)
{
    trivet_copy_rows(&ctx->cpu, unpacking(to, backup.data, extent, part_of(extent, 0, SIZE_MAX)));
}

trivet_status trivet_write(trivet_context *ctx, trivet_place to, const void *from,
                           trivet_extent extent)
{
    return trivet_write_and_keep(ctx, to, from, extent, NULL);
}

static trivet_status ask_for(trivet_context *ctx, size_t half, trivet_place from,
                             trivet_extent whole, part p)
{
    TRIVET_TRY(trivet_await_copy(ctx, half, trivet_why()));
    return ctx->backend->read(ctx->queue, half_of(ctx->staging, half), place_of(from, p),
                              staged_extent(whole, p), &ctx->copy_events[half], trivet_why());
}

trivet_status trivet_read(trivet_context *ctx, void *to, trivet_place from, trivet_extent extent)
{
    trivet_staging *s = ctx->staging;
    const size_t step = plan(ctx, to, extent);
    ctx->counters.bytes_from_device += extent.rows * extent.row_bytes;
    if (step == 0)
        return ctx->backend->read(ctx->queue, to, from, extent, NULL, trivet_why());
    TRIVET_TRY(ask_for(ctx, s->next_half, from, extent, part_of(extent, 0, step)));
    for (size_t first = 0; first < length_of(extent); first += step, s->next_half ^= 1) {
        if (first + step < length_of(extent))
            TRIVET_TRY(ask_for(ctx, s->next_half ^ 1, from, extent,
                               part_of(extent, first + step, first + 2 * step)));
        TRIVET_TRY(trivet_await_copy(ctx, s->next_half, trivet_why()));
        trivet_copy_rows(&ctx->cpu, unpacking(to, half_of(s, s->next_half), extent,
                                              part_of(extent, first, first + step)));
    }
    return TRIVET_OK;
}
