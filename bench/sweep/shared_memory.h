/* The host memory of the sweep, which the NumPy peer maps too. */
#ifndef TRIVET_BENCH_SWEEP_SHARED_MEMORY_H
#define TRIVET_BENCH_SWEEP_SHARED_MEMORY_H

#include <stddef.h>

/* A descriptor that a child inherits. */
int shared_memory_file(void);

/* Aligned to a page. */
void *take_shared_memory(size_t bytes);
size_t offset_in_shared_memory(const void *address);

/* Takes all of it back. The pages stay, so that a later row is not timed faulting them in. */
void reset_shared_memory(void);

#endif
