#ifndef TRIVET_KERNELS_SORT_CPU_UNIFORM_H
#define TRIVET_KERNELS_SORT_CPU_UNIFORM_H

#include "kernels/common/stream.h"

/* Whether there is only one value among at least one key. Size is a constant. The middle is read
   in aligned words, and compared with the first of them. */
HELPER bool trivet_is_uniform(const void *keys, size_t count, size_t size)
{
    typedef uint64_t word __attribute__((may_alias));
    enum {
        BLOCK_WORDS = 128,
        BLOCK_BYTES = BLOCK_WORDS * sizeof(word)
    };
    const char *first = keys;
    const char *last = first + (count - 1) * size;
    if (memcmp(first, last, size) != 0 || memcmp(first, first + count / 2 * size, size) != 0)
        return false;
    if (count * size > 2 * (size_t)BLOCK_BYTES) {
        const size_t lead = trivet_bytes_to_line(first);
        if (memcmp(first, first + size, lead + sizeof(word)) != 0)
            return false;
        first += lead;
        for (const word model = *(const word *)first; last - first >= BLOCK_BYTES;
             first += BLOCK_BYTES) {
            word differences = 0;
            for (size_t i = 0; i < BLOCK_WORDS; i++)
                differences |= ((const word *)first)[i] ^ model;
            if (differences)
                return false;
        }
    }
    return memcmp(first, first + size, (size_t)(last - first)) == 0;
}

#endif
