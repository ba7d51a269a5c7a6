/* The one road that every computing call takes: check, choose a side, bring the arrays there,
   work, and bring the results back. */
#ifndef TRIVET_LIB_CALL_RUN_H
#define TRIVET_LIB_CALL_RUN_H

#include "lib/call/job.h"

/* Does no work if every written operand is empty. */
trivet_status trivet_run(trivet_context *ctx, const trivet_job *job);

#endif
