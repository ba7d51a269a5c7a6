/* Finding out what a user's kernel costs, before a GPU is started for it or a CPU is held up. */
#ifndef TRIVET_LIB_CALL_SAMPLE_H
#define TRIVET_LIB_CALL_SAMPLE_H

#include "lib/call/job.h"

/* The job's sample function, for a trivet_call on host arrays. */
double trivet_sample_kernel(trivet_context *ctx, const trivet_job *job);

#endif
