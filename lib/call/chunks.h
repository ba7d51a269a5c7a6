/* Streaming host arrays through a bounded amount of device memory. */
#ifndef TRIVET_LIB_CALL_CHUNKS_H
#define TRIVET_LIB_CALL_CHUNKS_H

#include "lib/call/travel.h"

bool trivet_can_be_chunked(const trivet_job *job, const trivet_offloading *offloading);

/* Whether to cut without first seeing if the arrays fit whole. */
bool trivet_is_worth_chunking(const trivet_context *ctx, const trivet_job *job);

trivet_status trivet_run_in_chunks(trivet_context *ctx, const trivet_job *job,
                                   trivet_offloading *offloading);

#endif
