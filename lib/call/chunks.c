/* Two chunks are on the device at a time: the host sends one while the device works on the other.
 */
#include "lib/call/chunks.h"

#include "lib/call/queue.h"
#include "lib/memory/pool.h"
#include "lib/memory/scratch.h"

enum {
    MIN_CHUNK_BYTES = 64 << 10,
    MAX_CHUNK_LENGTH = 1 << 24,
    /* Of one chunk's host arrays together. Larger chunks would gain nothing. */
    MAX_CHUNK_BYTES = 128 << 20,
    /* A memory limit leaves room for two chunks and the work's scratch. */
    CHUNKS_PER_LIMIT = 4
};

const trivet_chunking trivet_elementwise = {0};

/* The arrays that are cut. */
typedef struct shape {
    size_t length;
    size_t host_size; /* of one element of each that is on the host */
    size_t min_size;
} shape;

static bool is_chunked(const trivet_job *job, size_t i)
{
    return !(job->chunking->whole_operands >> i & 1) && job->operands[i].array.count > 1;
}

static shape shape_of(const trivet_job *job)
{
    shape s = {.min_size = sizeof(uint64_t)};
    for (size_t i = 0; i < job->operand_count; i++) {
        const trivet_array *array = &job->operands[i].array;
        if (!is_chunked(job, i))
            continue;
        s.length = array->count;
        s.host_size += array->data ? trivet_type_size(array->type) : 0;
        s.min_size = trivet_min(s.min_size, trivet_type_size(array->type));
    }
    return s;
}

static size_t max_chunk_bytes(const trivet_context *ctx)
{
    return trivet_min(ctx->memory_limit ? ctx->memory_limit / CHUNKS_PER_LIMIT : SIZE_MAX,
                      MAX_CHUNK_BYTES);
}

/* A chunk's results replace its inputs for good. So a call in place is not cut if those are to be
   kept, nor if they are on the device, where a try with smaller chunks would need them again. */
bool trivet_can_be_chunked(const trivet_job *job, const trivet_offloading *offloading)
{
    if (!job->chunking)
        return false;
    const shape s = shape_of(job);
    if (s.host_size == 0 || s.length * s.min_size <= MIN_CHUNK_BYTES)
        return false;
    for (size_t i = 0; i < job->operand_count; i++) {
        if ((offloading->keeps_inputs || job->operands[i].array.buffer) &&
            trivet_is_in_place(job, i))
            return false;
    }
    return true;
}

bool trivet_is_worth_chunking(const trivet_context *ctx, const trivet_job *job)
{
    const shape s = shape_of(job);
    return s.length > 3 * max_chunk_bytes(ctx) / s.host_size;
}

/* One chunk's operands, and where they lie on the device. */
typedef struct slot {
    trivet_operand operands[TRIVET_MAX_PARAMETERS];
    trivet_operand placed[TRIVET_MAX_PARAMETERS];
    trivet_journey journey;
} slot;

typedef struct stream {
    trivet_context *ctx;
    const trivet_job *job;
    size_t chunk_length;
    trivet_chunk chunk;
    slot whole; /* the operands that are cut are empty here */
} stream;

static trivet_status send(const stream *s, slot *to)
{
    to->journey = (trivet_journey){s->job, to->operands, to->placed};
    return trivet_send_operands(s->ctx, &to->journey);
}

static trivet_status send_whole(stream *s)
{
    const trivet_job *job = s->job;
    for (size_t i = 0; i < job->operand_count; i++)
        s->whole.operands[i] = is_chunked(job, i) ? (trivet_operand){0} : job->operands[i];
    if (job->chunking->carried_bytes > 0)
        TRIVET_TRY(
            trivet_scratch(s->ctx, &s->chunk.carried, TRIVET_U8, job->chunking->carried_bytes));
    return send(s, &s->whole);
}

static trivet_status send_chunk(const stream *s, slot *to, size_t first)
{
    const trivet_job *job = s->job;
    const size_t length = trivet_min(s->chunk_length, s->chunk.total - first);
    for (size_t i = 0; i < job->operand_count; i++) {
        to->operands[i] = job->operands[i];
        to->operands[i].array = is_chunked(job, i)
                                    ? trivet_slice(job->operands[i].array, first, length)
                                    : s->whole.placed[i].array;
    }
    return send(s, to);
}

static trivet_status work(const stream *s, const slot *on)
{
    const trivet_job *job = s->job;
    return job->chunking->work ? job->chunking->work(s->ctx, on->placed, job->details, &s->chunk)
                               : job->on_gpu(s->ctx, on->placed, job->details);
}

static trivet_status run_stream(stream *s, trivet_offloading *offloading)
{
    slot slots[2];
    TRIVET_TRY(send_whole(s));
    const trivet_scratch_mark after_whole = trivet_mark_scratch(s->ctx);
    TRIVET_TRY(send_chunk(s, &slots[0], 0));
    for (size_t k = 0; s->chunk.first < s->chunk.total; k++, s->chunk.first += s->chunk_length) {
        slot *now = &slots[k % 2];
        slot *next = &slots[(k + 1) % 2];
        const size_t next_first = s->chunk.first + s->chunk_length;
        offloading->chunks = k + 1;
        TRIVET_TRY(work(s, now));
        const trivet_scratch_mark before_next = trivet_mark_scratch(s->ctx);
        if (next_first < s->chunk.total)
            TRIVET_TRY(send_chunk(s, next, next_first));
        offloading->has_fetched = true;
        TRIVET_TRY(trivet_fetch_outputs(s->ctx, &now->journey));
        trivet_release_scratch_between(s->ctx, after_whole, before_next);
    }
    return trivet_fetch_outputs(s->ctx, &s->whole.journey);
}

/* What the work will borrow is not known, so the chunks are halved until it all fits. */
trivet_status trivet_run_in_chunks(trivet_context *ctx, const trivet_job *job,
                                   trivet_offloading *offloading)
{
    const shape cut = shape_of(job);
    const size_t min_length = MIN_CHUNK_BYTES / cut.min_size;
    size_t length = MAX_CHUNK_LENGTH;
    while (length > min_length &&
           (length * cut.host_size > max_chunk_bytes(ctx) || length >= cut.length))
        length /= 2;
    for (;; length /= 2) {
        stream s = {ctx, job, length, {.total = cut.length}};
        trivet_release_scratch(ctx, 0);
        const trivet_status status = run_stream(&s, offloading);
        if (status == TRIVET_OK)
            return trivet_finish(ctx);
        if (!trivet_may_start_over(ctx, offloading, status) || length == min_length)
            return status;
        /* Idle blocks may be far larger than the chunks that would get them. */
        trivet_release_scratch(ctx, 0);
        trivet_trim_pool(ctx);
    }
}
