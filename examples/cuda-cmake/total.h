#ifndef TOTAL_H
#define TOTAL_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Adds up the values on a GPU. Returns NULL, or the reason why it could not. */
const char *total_on_gpu(uint32_t *total, const uint32_t *values, unsigned count);

#ifdef __cplusplus
}
#endif

#endif
