/* The one road that every computing call takes: check, bring the arrays to the device, work,
   and bring the results back. A family supplies only its own check and its two kinds of work. */
#ifndef TRIVET_LIB_JOB_H
#define TRIVET_LIB_JOB_H

#include "lib/operands.h"

/* The arrays are in the order of the operands: all on the host, or all on the GPU. */
typedef trivet_status trivet_work(trivet_context *ctx, const trivet_array *arrays,
                                  const void *details);

typedef struct trivet_job {
    const char *name; /* the public function */
    const trivet_operand *operands;
    size_t operand_count;
    unsigned flags;
    unsigned known_flags;
    const void *details; /* the call's other arguments */
    trivet_status (*check)(const trivet_operand *operands, const void *details);
    trivet_work *on_cpu;
    trivet_work *on_gpu;
    trivet_status (*prepare)(trivet_context *ctx,
                             const void *details); /* before either; optional */
} trivet_job;

/* Does no work if every written operand is empty. */
trivet_status trivet_run(trivet_context *ctx, const trivet_job *job);

/* For work on a GPU: a copy of host data in scratch memory, and a queued copy on the device. */
trivet_status trivet_upload(trivet_context *ctx, trivet_array *copy, trivet_array host);
trivet_status trivet_copy_on_device(trivet_context *ctx, trivet_array out, trivet_array in);

#endif
