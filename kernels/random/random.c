#include "kernels/random/cpu.h"
#include "kernels/random/random_kernels.h"
#include "kernels/random/shape.h"

#include <inttypes.h>
#include <trivet/random.h>

enum {
    CPU_PART_BYTES = 48 << 10,
    GROUPS_PER_UNIT = 8
};

static trivet_status draw(trivet_context *ctx, const trivet_operand *operand, const void *details)
{
    const request *r = details;
    const trivet_array out = operand->array;
    const size_t size = trivet_type_size(out.type);
    const size_t skip = r->first * size % BLOCK_BYTES;
    const size_t lines =
        trivet_divide_up(skip + out.count * size, (size_t)RANDOM_GROUP * BLOCK_BYTES);
    const size_t groups_at_once = (size_t)GROUPS_PER_UNIT * trivet_abilities_of(ctx)->units;
    const size_t rounds = trivet_min(1 + lines / groups_at_once, RANDOM_MAX_ROUNDS);
    return launch_draw_blocks(ctx, r->distribution == BITS ? TRIVET_U32 : out.type,
                              (trivet_grid){trivet_divide_up(lines, rounds), RANDOM_GROUP},
                              trivet_as_type(out, TRIVET_U8), r->seed, r->stream,
                              r->first / (BLOCK_BYTES / size), (int)skip, (int)rounds,
                              r->distribution == NORMAL);
}

static trivet_status draw_chunk(trivet_context *ctx, const trivet_operand *out, const void *details,
                                const trivet_chunk *chunk)
{
    request r = *(const request *)details;
    r.first += chunk->first;
    return draw(ctx, out, &r);
}

typedef struct cpu_job {
    trivet_drawer *draw;
    const trivet_array *out;
    const request *request;
} cpu_job;

static void draw_cpu_part(void *data, size_t first, size_t end, size_t thread)
{
    (void)thread;
    const cpu_job *job = data;
    const size_t size = trivet_type_size(job->out->type);
    const uint64_t place = job->request->first + first;
    job->draw((char *)job->out->data + first * size, (end - first) * size,
              place >> __builtin_ctzll(BLOCK_BYTES >> __builtin_ctzll(size)),
              place * size % BLOCK_BYTES, job->out->type, job->request);
}

static trivet_status draw_on_cpu(trivet_context *ctx, const trivet_operand *operand,
                                 const void *details)
{
    const trivet_cpu *cpu = trivet_cpu_of(ctx);
    const trivet_array *out = &operand->array;
    cpu_job job = {TRIVET_FOR_ISA(cpu, trivet_random_cpu)->draw, out, details};
    /* In the time of one byte, a thread could stream so many. */
    const size_t cost = job.request->distribution == NORMAL ? 8 : 2;
    const size_t threads = trivet_threads_for(cpu, cost * trivet_bytes_of(*out));
    trivet_parallel(threads, out->count,
                    threads > 1 ? CPU_PART_BYTES / trivet_type_size(out->type) : out->count,
                    draw_cpu_part, &job);
    return TRIVET_OK;
}

static double effort(const trivet_operand *out, const void *details)
{
    const double per_byte = ((const request *)details)->distribution == NORMAL ? 0.8 : 0.3;
    return per_byte * (double)trivet_bytes_of(out->array);
}

static trivet_status check(const trivet_operand *operand, const void *details)
{
    const request *r = details;
    const trivet_array out = operand->array;
    if (out.count > 0 && out.count - 1 > UINT64_MAX - r->first)
        return TRIVET_REFUSE("first is %" PRIu64 ", so out would pass the stream's end at 2^64",
                             r->first);
    return TRIVET_OK;
}

static trivet_status run(trivet_context *ctx, const char *name, trivet_array out, request r,
                         unsigned flags)
{
    const trivet_operand operand = {"out", out, TRIVET_PASS_OUT,
                                    r.distribution == BITS ? TRIVET_INTEGER_TYPES
                                                           : TRIVET_FLOAT_TYPES};
    return trivet_run(ctx, &(trivet_job){name, &operand, 1, flags, .details = &r, .check = check,
                                         .on_cpu = draw_on_cpu, .on_gpu = draw,
                                         .chunking = &(trivet_chunking){.work = draw_chunk},
                                         .effort = effort});
}

trivet_status trivet_random_bits(trivet_context *ctx, trivet_array out, uint64_t seed,
                                 uint64_t stream, uint64_t first, unsigned flags)
{
    return run(ctx, __func__, out, (request){BITS, seed, stream, first}, flags);
}

trivet_status trivet_random_uniform(trivet_context *ctx, trivet_array out, uint64_t seed,
                                    uint64_t stream, uint64_t first, unsigned flags)
{
    return run(ctx, __func__, out, (request){UNIFORM, seed, stream, first}, flags);
}

trivet_status trivet_random_normal(trivet_context *ctx, trivet_array out, uint64_t seed,
                                   uint64_t stream, uint64_t first, unsigned flags)
{
    return run(ctx, __func__, out, (request){NORMAL, seed, stream, first}, flags);
}
