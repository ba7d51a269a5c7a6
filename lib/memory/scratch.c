#include "lib/memory/scratch.h"

#include "lib/memory/array_pool.h"
#include "lib/memory/pool.h"

enum {
    GRANULE = 64 << 10,
    /* A block serves requests down to this fraction of its size, so that a small request does
       not take the block that a large one is about to need. */
    SIZE_SPREAD = 16,
    /* With so many idle, a new block replaces the one that has been idle longest. */
    MAX_IDLE_BLOCKS = 32,
    MAX_SPARE_BYTES = 256 << 20,
    SPARE_SHARE_OF_MEMORY = 16,
    /* A call may borrow for several purposes. */
    SPARE_SHARE_OF_FREE = 4
};

static bool is_on_host(const trivet_block *block)
{
    return block->bytes.data != NULL;
}

static trivet_block **best_fit(trivet_context *ctx, size_t bytes, bool on_host)
{
    /* Under a limit, the excess could be what the call's other requests need. */
    const size_t spread = ctx->memory_limit ? 1 : SIZE_SPREAD;
    trivet_block **best = NULL;
    for (trivet_block **link = &ctx->pool->idle_scratch; *link; link = &(*link)->next) {
        const size_t size = (*link)->bytes.count;
        if (is_on_host(*link) == on_host && size >= bytes && size / spread <= bytes &&
            (!best || size < (*best)->bytes.count))
            best = link;
    }
    return best;
}

/* Frees the idle blocks whose requests a new one of this size will serve, and any surplus. */
static void make_room(trivet_pool *pool, size_t bytes, bool on_host)
{
    size_t kept = 0;
    for (trivet_block **link = &pool->idle_scratch; *link;) {
        const size_t size = (*link)->bytes.count;
        const bool is_replaced =
            is_on_host(*link) == on_host && size < bytes && size >= bytes / SIZE_SPREAD;
        if (is_replaced || ++kept >= MAX_IDLE_BLOCKS)
            trivet_free_block(link);
        else
            link = &(*link)->next;
    }
}

static trivet_status borrow(trivet_context *ctx, trivet_array *array, trivet_type type,
                            size_t count, bool on_host)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, trivet_type_size(type), &bytes) || bytes > PTRDIFF_MAX / 2)
        return TRIVET_FAIL(TRIVET_ERROR_MEMORY, "%zu elements are too many for scratch", count);
    const size_t rounded = trivet_divide_up(trivet_max(bytes, 1), GRANULE) * GRANULE;
    trivet_block **fit = best_fit(ctx, rounded, on_host);
    if (fit) {
        trivet_lend_block(ctx->pool, fit);
    } else {
        make_room(ctx->pool, rounded, on_host);
        TRIVET_TRY(trivet_lend_new_block(ctx, rounded, on_host, 0));
    }
    *array = trivet_retype(trivet_slice(ctx->pool->lent->bytes, 0, bytes), type);
    return TRIVET_OK;
}

trivet_status trivet_scratch(trivet_context *ctx, trivet_array *array, trivet_type type,
                             size_t count)
{
    return borrow(ctx, array, type, count, trivet_is_cpu(ctx));
}

trivet_status trivet_host_scratch(trivet_context *ctx, trivet_array *array, trivet_type type,
                                  size_t count)
{
    return borrow(ctx, array, type, count, true);
}

size_t trivet_spare_bytes(const trivet_context *ctx)
{
    const size_t most = trivet_min(MAX_SPARE_BYTES, trivet_memory_of(ctx) / SPARE_SHARE_OF_MEMORY);
    if (!ctx->memory_limit)
        return most;
    size_t free_bytes = ctx->memory_limit - ctx->held_bytes + trivet_idle_array_bytes(ctx);
    for (const trivet_block *block = ctx->pool->idle_scratch; block; block = block->next)
        free_bytes += is_on_host(block) ? 0 : block->bytes.count;
    return trivet_max(trivet_min(most, free_bytes / SPARE_SHARE_OF_FREE), GRANULE);
}
