/* Uninitialised memory that a call borrows from its context: see mark.h for how long. */
#ifndef TRIVET_LIB_MEMORY_SCRATCH_H
#define TRIVET_LIB_MEMORY_SCRATCH_H

#include <trivet/array.h>

/* Where the context works: on its GPU, or on the host for the CPU. */
trivet_status trivet_scratch(trivet_context *ctx, trivet_array *array, trivet_type type,
                             size_t count);
trivet_status trivet_host_scratch(trivet_context *ctx, trivet_array *array, trivet_type type,
                                  size_t count);

/* How much a GPU's call should borrow for one purpose, if it can work in pieces. */
size_t trivet_spare_bytes(const trivet_context *ctx);

#endif
