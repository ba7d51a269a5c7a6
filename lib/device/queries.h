/* What code outside the runtime may ask of a context. */
#ifndef TRIVET_LIB_DEVICE_QUERIES_H
#define TRIVET_LIB_DEVICE_QUERIES_H

#include "lib/backend/abilities.h"
#include "lib/backend/cpu/cpu.h"

/* Where the context works. A job's arrays are on the host if this is true, and on the GPU if not.
 */
bool trivet_is_cpu(const trivet_context *ctx);

const trivet_abilities *trivet_abilities_of(const trivet_context *ctx);

/* The bytes that the context may hold on its GPU. */
size_t trivet_memory_of(const trivet_context *ctx);
bool trivet_has_memory_limit(const trivet_context *ctx);

/* Every context can run code on the CPU, whatever its device. */
const trivet_cpu *trivet_cpu_of(const trivet_context *ctx);

#endif
