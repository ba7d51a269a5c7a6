/* Host arrays that a device copies directly. */
#ifndef TRIVET_LIB_MEMORY_PINNED_H
#define TRIVET_LIB_MEMORY_PINNED_H

#include "lib/memory/buffer.h"

/* By its address, since the application may have made a view of its own. */
bool trivet_is_pinned(const trivet_context *ctx, const void *host);

/* For an owning view from trivet_alloc_pinned. One that has been freed is ignored. */
void trivet_free_pinned(trivet_array array);

#endif
