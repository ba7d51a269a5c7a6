/* Finding out what a user's kernel costs, before a GPU is started for it or a CPU is held up. */
#ifndef TRIVET_LIB_CALL_SAMPLE_H
#define TRIVET_LIB_CALL_SAMPLE_H

#include "lib/call/binding.h"
#include "lib/call/job.h"

/* What is left of a call, as a job that may run anywhere. */
typedef struct trivet_remainder {
    bool has_work;
    trivet_job job;
    trivet_call call;
    trivet_operand operands[TRIVET_MAX_PARAMETERS];
} trivet_remainder;

/* The job's sample function, for a trivet_call on host arrays. */
trivet_status trivet_sample_kernel(trivet_context *ctx, const trivet_job *job, double patience,
                                   trivet_remainder *rest);

#endif
