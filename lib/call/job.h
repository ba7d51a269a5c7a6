/* A computing call, as its family describes it: operands, a check, and two kinds of work. */
#ifndef TRIVET_LIB_CALL_JOB_H
#define TRIVET_LIB_CALL_JOB_H

#include "lib/call/operands.h"

/* The operands are the job's, where the context works: all on the host, or all on the GPU. Their
   strides may differ from the caller's. */
typedef trivet_status trivet_work(trivet_context *ctx, const trivet_operand *operands,
                                  const void *details);

/* One of the chunks, in order, in which long arrays pass through a GPU. All but the last have one
   length: a power of two, of 64 KiB or more in each array and at most 2^24 elements. */
typedef struct trivet_chunk {
    size_t first;         /* element */
    size_t total;         /* elements in all the chunks */
    trivet_array carried; /* device memory that lasts through the chunks, for the work's own use */
} trivet_chunk;

/* How a call is cut into chunks. Its operands have rank 0. */
typedef struct trivet_chunking {
    /* A bit for each operand that every chunk gets whole, as it does one of length 1. */
    unsigned whole_operands;
    size_t carried_bytes;
    /* NULL if each chunk is simply a call of its own. */
    trivet_status (*work)(trivet_context *ctx, const trivet_operand *operands, const void *details,
                          const trivet_chunk *chunk);
} trivet_chunking;

/* For calls in which element i of the output depends on element i of each input alone. */
extern const trivet_chunking trivet_elementwise;

struct trivet_remainder;

typedef struct trivet_job {
    const char *name; /* the public function */
    const trivet_operand *operands;
    size_t operand_count;
    unsigned flags;
    unsigned known_flags;
    const void *details; /* the call's other arguments */
    trivet_status (*check)(const trivet_operand *operands, const void *details); /* may be NULL */
    trivet_work *on_cpu;
    trivet_work *on_gpu;

    /* The rest is optional. */
    trivet_status (*prepare)(trivet_context *ctx, const void *details); /* before on_gpu */
    /* In the checking mode, once, with the context that owns the caller's arrays. */
    trivet_status (*rehearse)(trivet_context *ctx, const trivet_operand *operands,
                              const void *details);
    const trivet_chunking *chunking;
    /* A bit for each operand of length 1 that on_gpu gets as it is if it is a scalar. */
    unsigned scalar_operands;
    /* The work only stores its outputs, with no loads or atomics, so small ones may cross a bus. */
    bool only_stores;
    /* Roughly the nanoseconds of arithmetic that the call takes one AVX2 core, for a first choice
       of where to run it. Without this, it is taken to be as quick as its memory. */
    double (*effort)(const trivet_operand *operands, const void *details);
    bool effort_is_unknown; /* then effort gives the number of items */
    /* With an unknown effort: does the work on the CPU until the rest looks like taking more
       nanoseconds than its patience. */
    trivet_status (*sample)(trivet_context *ctx, const struct trivet_job *job, double patience,
                            struct trivet_remainder *rest);
    /* A call with an f32 operand is taken to need denormals, unless it only moves such floats or
       orders them by their bits. Users' kernels state their own TRIVET_NEEDS_ flags. */
    bool is_exact_anywhere;
    unsigned needs;
} trivet_job;

static inline bool trivet_uses_device(const trivet_job *job)
{
    for (size_t i = 0; i < job->operand_count; i++) {
        if (job->operands[i].array.buffer)
            return true;
    }
    return false;
}

static inline bool trivet_uses_host(const trivet_job *job)
{
    for (size_t i = 0; i < job->operand_count; i++) {
        if (trivet_is_host(job->operands[i].array))
            return true;
    }
    return false;
}

#endif
