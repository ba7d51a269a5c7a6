#include "kernels/histogram/count_bytes.h"

#include "kernels/common/isa.h"

#include <string.h>

enum {
    VALUES = 256,
    /* A copy for each byte of a word, so that equal bytes do not wait on one counter. */
    COPIES = 8,
    /* Counters between copies: they would otherwise share address bits. */
    PADDING = 16,
    MAX_AT_ONCE = 1 << 30
};

static void count_in_copies(uint64_t *restrict counts, const uint8_t *in, size_t count)
{
    uint32_t copies[COPIES][VALUES + PADDING] = {{0}};
    for (size_t i = 0; i < count; i += COPIES) {
        uint64_t word;
        memcpy(&word, in + i, sizeof word);
#pragma GCC unroll 8
        for (size_t c = 0; c < COPIES; c++)
            copies[c][word >> 8 * c & 0xff]++;
    }
    for (size_t value = 0; value < VALUES; value++) {
#pragma GCC unroll 8
        for (size_t c = 1; c < COPIES; c++)
            copies[0][value] += copies[c][value];
    }
    for (size_t value = 0; value < VALUES; value++)
        counts[value] += copies[0][value];
}

void trivet_count_bytes(uint64_t *counts, const uint8_t *in, size_t count)
{
    while (count >= (size_t)COPIES * VALUES) {
        const size_t some = trivet_min(count, MAX_AT_ONCE) / COPIES * COPIES;
        count_in_copies(counts, in, some);
        in += some;
        count -= some;
    }
    for (uint64_t word; count >= sizeof word; count -= sizeof word, in += sizeof word) {
        memcpy(&word, in, sizeof word);
#pragma GCC unroll 8
        for (size_t c = 0; c < sizeof word; c++)
            counts[word >> 8 * c & 0xff]++;
    }
    for (size_t i = 0; i < count; i++)
        counts[in[i]]++;
}
