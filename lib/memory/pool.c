#include "lib/memory/pool.h"

#include "lib/memory/array_pool.h"
#include "lib/os/os.h"

#include <stdlib.h>

static void move_to_front(trivet_block **list, trivet_block **link)
{
    trivet_block *block = *link;
    *link = block->next;
    block->next = *list;
    *list = block;
}

void trivet_lend_block(trivet_pool *pool, trivet_block **link)
{
    move_to_front(&pool->lent, link);
    pool->lent->loan = ++pool->loan_count;
}

void trivet_free_block(trivet_block **link)
{
    trivet_block *block = *link;
    *link = block->next;
    trivet_os_release(block->bytes.data);
    trivet_free_buffer(&block->bytes);
    free(block);
}

bool trivet_trim_pool(trivet_context *ctx)
{
    trivet_pool *pool = ctx->pool;
    const bool has_idle = pool->idle_scratch || pool->idle_tables;
    while (pool->idle_scratch)
        trivet_free_block(&pool->idle_scratch);
    while (pool->idle_tables)
        trivet_free_block(&pool->idle_tables);
    return trivet_trim_array_pool(ctx) || has_idle;
}

/* Other contexts may be in use, so only their freed arrays can go. */
static bool relieve_pressure(trivet_context *ctx, size_t bytes)
{
    const bool has_own = trivet_trim_pool(ctx);
    const bool is_past_limit = ctx->memory_limit && bytes > ctx->memory_limit - ctx->held_bytes;
    return (!is_past_limit && trivet_trim_array_pools(ctx)) || has_own;
}

trivet_status trivet_new_array(trivet_context *ctx, trivet_array *array, trivet_type type,
                               size_t count)
{
    const size_t bytes = count * trivet_type_size(type);
    trivet_reason why;
    if (bytes > 0)
        trivet_make_way(ctx, bytes);
    trivet_status status = trivet_new_buffer(ctx, array, NULL, type, count, &why);
    if (status == TRIVET_ERROR_MEMORY && relieve_pressure(ctx, bytes))
        status = trivet_new_buffer(ctx, array, NULL, type, count, &why);
    if (status != TRIVET_OK)
        *trivet_why() = why;
    ctx->was_refused_memory = status == TRIVET_ERROR_MEMORY;
    return status;
}

static trivet_status new_host_bytes(trivet_context *ctx, trivet_array *array, size_t bytes)
{
    void *memory = trivet_os_allocate(bytes);
    if (!memory && relieve_pressure(ctx, bytes))
        memory = trivet_os_allocate(bytes);
    if (!memory)
        return TRIVET_FAIL(TRIVET_ERROR_MEMORY, "cannot allocate %zu bytes on the host", bytes);
    *array = trivet_view(memory, TRIVET_U8, bytes);
    ctx->setups++;
    return TRIVET_OK;
}

trivet_status trivet_lend_new_block(trivet_context *ctx, size_t bytes, bool on_host,
                                    size_t label_size)
{
    trivet_block *block = calloc(1, sizeof *block + label_size);
    if (!block)
        return TRIVET_OUT_OF_MEMORY();
    block->label_size = label_size;
    const trivet_status status = on_host ? new_host_bytes(ctx, &block->bytes, bytes)
                                         : trivet_new_array(ctx, &block->bytes, TRIVET_U8, bytes);
    if (status == TRIVET_OK)
        trivet_lend_block(ctx->pool, &block);
    else
        free(block);
    return status;
}

trivet_scratch_mark trivet_mark_scratch(const trivet_context *ctx)
{
    return ctx->pool->loan_count;
}

void trivet_release_scratch_between(trivet_context *ctx, trivet_scratch_mark since,
                                    trivet_scratch_mark until)
{
    trivet_pool *pool = ctx->pool;
    trivet_block **link = &pool->lent;
    while (*link && (*link)->loan > until)
        link = &(*link)->next;
    while (*link && (*link)->loan > since)
        move_to_front((*link)->label_size ? &pool->idle_tables : &pool->idle_scratch, link);
}

void trivet_release_scratch(trivet_context *ctx, trivet_scratch_mark since)
{
    trivet_release_scratch_between(ctx, since, trivet_mark_scratch(ctx));
}
