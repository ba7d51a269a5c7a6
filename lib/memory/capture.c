#include "lib/memory/capture.h"

#include "lib/memory/pool.h"

static uint64_t capture_of(const trivet_context *ctx)
{
    return ctx->is_exposed && ctx->backend->capture ? ctx->backend->capture(ctx->queue) : 0;
}

bool trivet_is_capturing(const trivet_context *ctx)
{
    return capture_of(ctx) != 0;
}

static void swap(trivet_block **a, trivet_block **b)
{
    trivet_block *held = *a;
    *a = *b;
    *b = held;
}

static void keep_for_good(trivet_pool *pool, trivet_block **list)
{
    while (*list) {
        trivet_block *block = *list;
        *list = block->next;
        block->next = pool->captured;
        pool->captured = block;
    }
}

/* The calls of one capture run in order, and may share their scratch. */
bool trivet_begin_captured_call(trivet_context *ctx)
{
    trivet_pool *pool = ctx->pool;
    ctx->capture = capture_of(ctx);
    if (ctx->capture == 0)
        return false;
    if (pool->capture != ctx->capture)
        keep_for_good(pool, &pool->other_scratch);
    pool->capture = ctx->capture;
    swap(&pool->idle_scratch, &pool->other_scratch);
    swap(&pool->idle_tables, &pool->other_tables);
    return true;
}

/* Each call makes its tables afresh, since a replay must find look-back words cleared. */
void trivet_end_captured_call(trivet_context *ctx)
{
    trivet_pool *pool = ctx->pool;
    keep_for_good(pool, &pool->idle_tables);
    swap(&pool->idle_scratch, &pool->other_scratch);
    swap(&pool->idle_tables, &pool->other_tables);
    ctx->has_graphs |= ctx->index_fault_possible;
    ctx->capture = 0;
}

trivet_status trivet_refuse_capture(const char *what)
{
    return TRIVET_FAIL(TRIVET_ERROR_UNSUPPORTED,
                       "the stream is being captured into a graph, of which %s cannot be part; do "
                       "this before the capture or after it",
                       what);
}

void trivet_free_captured(trivet_context *ctx)
{
    keep_for_good(ctx->pool, &ctx->pool->other_scratch);
    while (ctx->pool->captured)
        trivet_free_block(&ctx->pool->captured);
}
