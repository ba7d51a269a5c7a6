#ifndef TRIVET_KERNELS_HISTOGRAM_COUNT_BYTES_H
#define TRIVET_KERNELS_HISTOGRAM_COUNT_BYTES_H

#include <stddef.h>
#include <stdint.h>

/* Adds to 256 counts, on this thread. */
void trivet_count_bytes(uint64_t *counts, const uint8_t *in, size_t count);

#endif
