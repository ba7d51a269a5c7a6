/* The CPU does a GPU context's call. Arrays on the GPU come down for it, and go back. */
#ifndef TRIVET_LIB_CALL_STAND_IN_H
#define TRIVET_LIB_CALL_STAND_IN_H

#include "lib/call/job.h"

/* For any context, if the job's arrays are all within the host's reach. */
trivet_status trivet_run_on_cpu(trivet_context *ctx, const trivet_job *job);

/* For a GPU context with a fallback, and a job with arrays on the GPU. */
trivet_status trivet_stand_in(trivet_context *ctx, const trivet_job *job);

#endif
