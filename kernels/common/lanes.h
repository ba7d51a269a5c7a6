/* Shuffles of eight narrow lanes, for CPU code that is built for AVX2 or more. */
#ifndef TRIVET_KERNELS_COMMON_LANES_H
#define TRIVET_KERNELS_COMMON_LANES_H

#include "kernels/common/isa.h"
#include "kernels/common/lane_orders.h"

#include <immintrin.h>

/* In the low bytes, the numbers of the lanes that are outside the set, and then of the others. */
HELPER __m128i trivet_lane_order(uint8_t set)
{
    static const uint64_t orders[256] = {LANE_ORDERS(uint64_t)};
    return _mm_loadl_epi64((const __m128i *)&orders[set]);
}

HELPER __m128i trivet_partition_16(__m128i v, uint8_t set)
{
    const __m128i order = trivet_lane_order(set);
    const __m128i low_bytes = _mm_add_epi8(order, order);
    const __m128i high_bytes = _mm_add_epi8(low_bytes, _mm_set1_epi8(1));
    return _mm_shuffle_epi8(v, _mm_unpacklo_epi8(low_bytes, high_bytes));
}

#endif
