#include "lib/memory/tables.h"

#include "lib/base/hash.h"
#include "lib/memory/pool.h"
#include "lib/memory/scratch.h"

#include <string.h>

/* A block's label is the request, and then its key. */
static bool holds(const trivet_block *block, const trivet_table_request *wanted)
{
    trivet_table_request held;
    if (block->label_size != sizeof held + wanted->key_size)
        return false;
    memcpy(&held, block->label, sizeof held);
    return held.fill == wanted->fill && held.type == wanted->type && held.count == wanted->count &&
           memcmp(block->label + sizeof held, wanted->key, wanted->key_size) == 0;
}

static trivet_block **find(trivet_block **link, const trivet_table_request *request)
{
    while (*link && !holds(*link, request))
        link = &(*link)->next;
    return link;
}

static size_t largest_table_in(const trivet_block *list)
{
    size_t largest = 0;
    for (const trivet_block *block = list; block; block = block->next)
        largest = trivet_max(largest, block->label_size > 0 ? block->bytes.count : 0);
    return largest;
}

/* The largest table does not count, since it would otherwise take as much scratch memory. */
static size_t budget_of(const trivet_context *ctx, size_t new_bytes)
{
    const size_t share = ctx->memory_limit ? ctx->memory_limit / TRIVET_TABLES_PER_LIMIT : SIZE_MAX;
    const size_t largest =
        trivet_max(largest_table_in(ctx->pool->lent), largest_table_in(ctx->pool->idle_tables));
    return trivet_min(share, TRIVET_MAX_TABLE_BYTES + trivet_max(largest, new_bytes));
}

static bool is_worth_keeping(trivet_pool *pool, const trivet_table_request *request)
{
    if (!request->may_not_recur)
        return true;
    uint64_t hash = TRIVET_EMPTY_HASH;
    trivet_hash_bytes(&hash, request->key, request->key_size);
    uint64_t *slot = &pool->asked_once[(hash >> 32) % TRIVET_REMEMBERED_REQUESTS];
    const bool is_repeat = *slot == hash;
    *slot = hash;
    return is_repeat;
}

static bool has_same_sizes(const trivet_block *block, const trivet_table_request *request)
{
    return block->bytes.count == request->count * trivet_type_size(request->type) &&
           block->label_size == sizeof *request + request->key_size;
}

/* Evicts the oldest idle tables until one more fits. False if it cannot, beside those in use.
   A block of the right sizes is lent and not freed, since freeing on a GPU waits for its queue. */
static bool make_room(trivet_context *ctx, const trivet_table_request *request, bool *has_block)
{
    size_t count = 1;
    size_t bytes = request->count * trivet_type_size(request->type);
    const size_t budget = budget_of(ctx, bytes);
    for (const trivet_block *block = ctx->pool->lent; block; block = block->next) {
        count += block->label_size > 0;
        bytes += block->label_size > 0 ? block->bytes.count : 0;
    }
    if (count > TRIVET_MAX_TABLES || bytes > budget)
        return false;
    for (trivet_block **link = &ctx->pool->idle_tables; *link;) {
        bytes += (*link)->bytes.count;
        if (++count <= TRIVET_MAX_TABLES && bytes <= budget) {
            link = &(*link)->next;
        } else if (!*has_block && has_same_sizes(*link, request)) {
            trivet_lend_block(ctx->pool, link);
            *has_block = true;
        } else {
            trivet_free_block(link);
        }
    }
    return true;
}

static trivet_status fill(trivet_context *ctx, trivet_array table,
                          const trivet_table_request *request)
{
    const trivet_scratch_mark mark = trivet_mark_scratch(ctx);
    const trivet_status status = request->fill(ctx, table, request->key);
    trivet_release_scratch(ctx, mark);
    ctx->counters.tables_made += status == TRIVET_OK;
    return status;
}

static trivet_array table_in(const trivet_block *block, trivet_type type)
{
    return trivet_retype(trivet_slice(block->bytes, 0, block->bytes.count), type);
}

static trivet_status make_table(trivet_context *ctx, trivet_array *table,
                                const trivet_table_request *request)
{
    bool has_block = false;
    /* A captured call's table needs a block of its own, since a replay does not upload it again. */
    if (!ctx->capture &&
        (!is_worth_keeping(ctx->pool, request) || !make_room(ctx, request, &has_block))) {
        TRIVET_TRY(trivet_scratch(ctx, table, request->type, request->count));
        return fill(ctx, *table, request);
    }
    if (!has_block)
        TRIVET_TRY(trivet_lend_new_block(ctx, request->count * trivet_type_size(request->type),
                                         trivet_is_cpu(ctx), sizeof *request + request->key_size));
    trivet_block *block = ctx->pool->lent;
    memcpy(block->label, request, sizeof *request);
    memcpy(block->label + sizeof *request, request->key, request->key_size);
    *table = table_in(block, request->type);
    const trivet_status status = fill(ctx, *table, request);
    if (status != TRIVET_OK)
        trivet_free_block(&ctx->pool->lent);
    return status;
}

trivet_status trivet_borrow_table(trivet_context *ctx, trivet_array *table,
                                  const trivet_table_request *request)
{
    trivet_pool *pool = ctx->pool;
    if (ctx->capture)
        return make_table(ctx, table, request);
    /* The work that was to fill a table may be what failed. */
    while (pool->failures != ctx->failures && pool->idle_tables)
        trivet_free_block(&pool->idle_tables);
    pool->failures = ctx->failures;
    trivet_block **idle = find(&pool->idle_tables, request);
    /* One that is in use keeps its earlier loan, which outlasts this one. */
    if (*idle)
        trivet_lend_block(pool, idle);
    else
        pool->loan_count++;
    const trivet_block *found = *find(&pool->lent, request);
    if (!found)
        return make_table(ctx, table, request);
    *table = table_in(found, request->type);
    return TRIVET_OK;
}
