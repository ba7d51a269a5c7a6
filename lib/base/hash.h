/* FNV-1a. */
#ifndef TRIVET_LIB_BASE_HASH_H
#define TRIVET_LIB_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

#define TRIVET_EMPTY_HASH UINT64_C(0xcbf29ce484222325)

static inline void trivet_hash_bytes(uint64_t *hash, const void *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        /* The analyser cannot follow the bytes of a wider number. */
        /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult) */
        *hash = (*hash ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
    }
}

#endif
