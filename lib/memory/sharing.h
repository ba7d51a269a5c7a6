/* Lending host arrays to a GPU that shares the host's memory, in place of copying them. */
#ifndef TRIVET_LIB_MEMORY_SHARING_H
#define TRIVET_LIB_MEMORY_SHARING_H

#include "lib/memory/buffer.h"

bool trivet_can_share(const trivet_context *ctx);

/* Sets shared to a device view of the host array. False if the array had better be copied. */
bool trivet_share_array(trivet_context *ctx, trivet_array *shared, trivet_array host,
                        bool is_written);

/* Makes what the device wrote visible in the host array. */
trivet_status trivet_reclaim(trivet_context *ctx, trivet_array shared);

/* The device must have finished with it. */
void trivet_end_sharing(trivet_context *ctx, trivet_array *shared);

#endif
