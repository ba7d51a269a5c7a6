/* What AVX2 and AVX-512 share for 16-bit keys, which neither can compress: pieces of 8 lanes. */
#include "kernels/common/lanes.h"

/* The shuffle of bytes by which lane i of a piece gets lane i ^ pattern. */
HELPER __m128i swapping_halves(size_t pattern)
{
    return _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15) ^
           _mm_set1_epi8((char)(pattern % 8 * 2));
}

/* As store_apart, with a bit in above for each lane that goes to the right. */
HELPER size_t store_pieces_apart(char *left, char *right, const __m128i *pieces, size_t count,
                                 uint32_t above)
{
    size_t bytes_above = 0;
    FOR_UNROLLED (size_t i = 0; i < count; i++) {
        const uint8_t set = (uint8_t)(above >> 8 * i);
        const __m128i v = trivet_partition_16(pieces[i], set);
        memcpy(left + (i * sizeof v - bytes_above), &v, sizeof v);
        memcpy(right - (sizeof v + bytes_above), &v, sizeof v);
        bytes_above += 2 * (size_t)__builtin_popcount(set);
    }
    return bytes_above;
}
