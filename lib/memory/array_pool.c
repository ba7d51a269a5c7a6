/* Each buffer is one whole allocation of the driver's, as the application may expect of an array's
   pointer or cl_mem. Idle ones lie in bins by size, and in one list by age. The handles' lock
   guards every pool, and is never held while a driver is called. */
#include "lib/memory/array_pool.h"

#include <stdlib.h>

enum {
    BIN_BITS = 2,
    BINS_PER_DOUBLING = 1 << BIN_BITS,
    BIN_COUNT = 64 * BINS_PER_DOUBLING,
    MIN_BYTES = 256,
    /* A buffer serves arrays down to this fraction of its size. */
    SIZE_SPREAD = 4,
    /* What arrays leave unused of their buffers cannot give way, so all of it together stays under
       this fraction of the memory. */
    SLACK_FRACTION = 32,
    /* Any pool may hold this much, however small its arrays have been. */
    BASE_BYTES = 64 << 20
};

typedef struct bounds {
    unsigned peak_factor;   /* a pool holds at most this times the most that was in use at once */
    unsigned idle_fraction; /* of the memory */
    uint64_t max_idle_bytes;
} bounds;

/* The host gives no warning when it runs short, and a process may have only a little of it, so its
   pools keep about what malloc would. */
static const bounds device_bounds = {4, 2, UINT64_MAX};
static const bounds host_bounds = {2, 8, BASE_BYTES};

typedef struct buffer_list {
    trivet_buffer *newest;
    trivet_buffer *oldest;
} buffer_list;

typedef struct trivet_array_pool {
    trivet_context *ctx;
    struct trivet_array_pool *next;
    uint64_t idle_bytes;
    uint64_t used_bytes; /* with their slack */
    uint64_t peak_used_bytes;
    uint64_t slack_bytes;
    buffer_list by_age;
    buffer_list bins[BIN_COUNT];
} pool;

static pool *pools;

static bounds bounds_of(const trivet_context *ctx)
{
    return trivet_is_cpu(ctx) || trivet_abilities_of(ctx)->shares_memory ? host_bounds
                                                                         : device_bounds;
}

static unsigned step_bits_of(size_t bytes)
{
    return 63 - (unsigned)__builtin_clzll(bytes) - BIN_BITS;
}

static size_t bin_of(size_t bytes)
{
    const size_t size = trivet_max(bytes, MIN_BYTES);
    const size_t step_bits = step_bits_of(size);
    return step_bits * BINS_PER_DOUBLING + (size >> step_bits) % BINS_PER_DOUBLING;
}

/* To the least size of a bin. */
static size_t size_class_of(size_t bytes)
{
    const size_t size = trivet_max(bytes, MIN_BYTES);
    const size_t step = (size_t)1 << step_bits_of(size);
    return trivet_divide_up(size, step) * step;
}

static void push(buffer_list *list, trivet_buffer *buffer, trivet_buffer_order order)
{
    buffer->links[order] = (trivet_buffer_links){.older = list->newest};
    *(list->newest ? &list->newest->links[order].newer : &list->oldest) = buffer;
    list->newest = buffer;
}

static void drop(buffer_list *list, const trivet_buffer *buffer, trivet_buffer_order order)
{
    const trivet_buffer_links links = buffer->links[order];
    *(links.newer ? &links.newer->links[order].older : &list->newest) = links.older;
    *(links.older ? &links.older->links[order].newer : &list->oldest) = links.newer;
}

static void take(pool *p, const trivet_buffer *buffer)
{
    drop(&p->by_age, buffer, TRIVET_BY_AGE);
    drop(&p->bins[bin_of(buffer->capacity)], buffer, TRIVET_IN_BIN);
    p->idle_bytes -= buffer->capacity;
}

static uint64_t excess(uint64_t amount, uint64_t allowed)
{
    return amount > allowed ? amount - allowed : 0;
}

/* Moves the oldest buffers to the evicted ones, until they make up so many bytes or there are no
   more. Returns what is still wanted. */
static uint64_t evict(pool *p, uint64_t wanted, trivet_buffer **evicted)
{
    while (wanted > 0 && p->by_age.oldest) {
        trivet_buffer *buffer = p->by_age.oldest;
        take(p, buffer);
        wanted = excess(wanted, buffer->capacity);
        buffer->next_spare = *evicted;
        *evicted = buffer;
    }
    return wanted;
}

static bool unlock_and_release(trivet_buffer *evicted)
{
    trivet_unlock_handles();
    const bool has_any = evicted != NULL;
    while (evicted) {
        trivet_buffer *next = evicted->next_spare;
        trivet_release_buffer(evicted);
        evicted = next;
    }
    return has_any;
}

bool trivet_open_array_pool(trivet_context *ctx)
{
    if (ctx->array_pool)
        return true;
    pool *p = calloc(1, sizeof *p);
    if (!p)
        return false;
    p->ctx = ctx;
    trivet_lock_handles();
    p->next = pools;
    pools = p;
    ctx->array_pool = p;
    trivet_unlock_handles();
    return true;
}

/* Under a limit there is no slack, since the application counts on every byte. */
static size_t max_size_for(const pool *p, size_t bytes)
{
    const trivet_context *ctx = p->ctx;
    const uint64_t left =
        ctx->memory_limit ? 0 : excess(ctx->entry.facts.memory / SLACK_FRACTION, p->slack_bytes);
    const size_t most = trivet_min(trivet_max(bytes, MIN_BYTES), PTRDIFF_MAX / SIZE_SPREAD);
    const uint64_t slack = excess(most * SIZE_SPREAD, bytes);
    return bytes + (size_t)(slack < left ? slack : left);
}

static void start_using(pool *p, trivet_buffer *buffer, size_t bytes)
{
    buffer->bytes = bytes;
    buffer->is_pooled = true;
    p->slack_bytes += buffer->capacity - bytes;
    p->used_bytes += buffer->capacity;
    if (p->used_bytes > p->peak_used_bytes)
        p->peak_used_bytes = p->used_bytes;
}

static trivet_buffer *find(const pool *p, size_t bytes)
{
    const size_t max_size = max_size_for(p, bytes);
    for (size_t bin = bin_of(bytes); bin <= bin_of(max_size); bin++) {
        for (trivet_buffer *b = p->bins[bin].newest; b; b = b->links[TRIVET_IN_BIN].older) {
            if (b->capacity >= bytes && b->capacity <= max_size)
                return b;
            /* A bin may have very many of its least size, all of them too small. */
            if (b->capacity < bytes && size_class_of(bytes) <= max_size)
                break;
        }
    }
    return NULL;
}

trivet_buffer *trivet_reuse_buffer(trivet_context *ctx, size_t bytes)
{
    pool *p = ctx->array_pool;
    trivet_lock_handles();
    trivet_buffer *buffer = find(p, bytes);
    if (buffer) {
        take(p, buffer);
        start_using(p, buffer, bytes);
        buffer->is_reused = true;
    }
    trivet_unlock_handles();
    return buffer;
}

size_t trivet_plan_buffer(trivet_context *ctx, size_t bytes)
{
    pool *p = ctx->array_pool;
    trivet_buffer *evicted = NULL;
    trivet_lock_handles();
    const size_t size =
        size_class_of(bytes) <= max_size_for(p, bytes) ? size_class_of(bytes) : bytes;
    const uint64_t used = p->used_bytes + size;
    const uint64_t peak = used > p->peak_used_bytes ? used : p->peak_used_bytes;
    evict(p, excess(used + p->idle_bytes, BASE_BYTES + bounds_of(ctx).peak_factor * peak),
          &evicted);
    unlock_and_release(evicted);
    trivet_make_way(ctx, size);
    return size;
}

void trivet_adopt_buffer(trivet_buffer *buffer, size_t bytes)
{
    trivet_lock_handles();
    start_using(buffer->ctx->array_pool, buffer, bytes);
    trivet_unlock_handles();
}

void trivet_retire_buffer(trivet_buffer *buffer, bool may_be_kept)
{
    const trivet_context *ctx = buffer->ctx;
    const bounds b = bounds_of(ctx);
    const uint64_t share = ctx->entry.facts.memory / b.idle_fraction;
    const uint64_t max_idle = share < b.max_idle_bytes ? share : b.max_idle_bytes;
    trivet_buffer *evicted = NULL;
    trivet_lock_handles();
    pool *p = buffer->is_pooled ? ctx->array_pool : NULL;
    if (p) {
        p->slack_bytes -= buffer->capacity - buffer->bytes;
        p->used_bytes -= buffer->capacity;
    }
    if (p && may_be_kept && buffer->capacity <= max_idle) {
        push(&p->by_age, buffer, TRIVET_BY_AGE);
        push(&p->bins[bin_of(buffer->capacity)], buffer, TRIVET_IN_BIN);
        p->idle_bytes += buffer->capacity;
        evict(p, excess(p->idle_bytes, max_idle), &evicted);
    } else {
        buffer->next_spare = NULL;
        evicted = buffer;
    }
    unlock_and_release(evicted);
}

static bool has_same_device(const pool *p, const trivet_context *ctx)
{
    const trivet_entry *a = &p->ctx->entry;
    const trivet_entry *b = &ctx->entry;
    return (a->backend == b->backend && a->number == b->number) ||
           trivet_is_same_card(&a->facts, &b->facts);
}

/* OpenCL drivers may allocate on first use, and launches need memory of their own. Both would fail
   too late for a pool to give way, so an eighth is kept clear. */
static uint64_t crowding_of(const trivet_context *ctx, size_t bytes)
{
    uint64_t held = (uint64_t)ctx->held_bytes + bytes;
    for (const pool *p = pools; p; p = p->next)
        held += p->ctx != ctx && has_same_device(p, ctx) ? p->ctx->held_bytes : 0;
    return excess(held, ctx->entry.facts.memory / 8 * 7);
}

size_t trivet_idle_array_bytes(const trivet_context *ctx)
{
    trivet_lock_handles();
    const size_t bytes = ctx->array_pool ? (size_t)ctx->array_pool->idle_bytes : 0;
    trivet_unlock_handles();
    return bytes;
}

void trivet_make_way(trivet_context *ctx, size_t bytes)
{
    trivet_buffer *evicted = NULL;
    trivet_lock_handles();
    if (ctx->array_pool && ctx->memory_limit)
        evict(ctx->array_pool, excess((uint64_t)ctx->held_bytes + bytes, ctx->memory_limit),
              &evicted);
    uint64_t wanted = crowding_of(ctx, bytes);
    for (pool *p = pools; p; p = p->next) {
        /* Releasing waits for the queue, which its owner may be about to capture. */
        if (has_same_device(p, ctx) && (p->ctx == ctx || !p->ctx->is_exposed))
            wanted = evict(p, wanted, &evicted);
    }
    unlock_and_release(evicted);
}

bool trivet_trim_array_pool(trivet_context *ctx)
{
    pool *p = ctx->array_pool;
    trivet_buffer *evicted = NULL;
    if (!p)
        return false;
    trivet_lock_handles();
    evict(p, UINT64_MAX, &evicted);
    p->peak_used_bytes = p->used_bytes;
    return unlock_and_release(evicted);
}

bool trivet_trim_array_pools(const trivet_context *ctx)
{
    trivet_buffer *evicted = NULL;
    trivet_lock_handles();
    for (pool *p = pools; p; p = p->next) {
        if (has_same_device(p, ctx))
            evict(p, UINT64_MAX, &evicted);
    }
    return unlock_and_release(evicted);
}

void trivet_close_array_pool(trivet_context *ctx)
{
    pool *p = ctx->array_pool;
    trivet_buffer *evicted = NULL;
    if (!p)
        return;
    trivet_lock_handles();
    pool **link = &pools;
    while (*link != p)
        link = &(*link)->next;
    *link = p->next;
    ctx->array_pool = NULL;
    evict(p, UINT64_MAX, &evicted);
    unlock_and_release(evicted);
    free(p);
}
