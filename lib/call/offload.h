/* Running a checked job on a GPU, with its host arrays brought there and back. */
#ifndef TRIVET_LIB_CALL_OFFLOAD_H
#define TRIVET_LIB_CALL_OFFLOAD_H

#include "lib/call/travel.h"

trivet_status trivet_offload(trivet_context *ctx, const trivet_job *job,
                             trivet_offloading *offloading);

#endif
