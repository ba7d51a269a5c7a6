/* From lanes to marks and back, in AVX2 and AVX-512. Size is an element's bytes, and a constant. */
#include "kernels/common/lanes.h"

#ifdef __AVX512F__

typedef __m512i vector;

/* Each lane is all ones or all zeros. */
HELPER uint64_t marks_of(vector v, size_t size)
{
    if (size == 1)
        return _mm512_movepi8_mask(v);
    if (size == 2)
        return _mm512_movepi16_mask(v);
    return size == 4 ? _mm512_movepi32_mask(v) : _mm512_movepi64_mask(v);
}

/* Compresses in registers: straight to memory is very slow on some of these CPUs. */
HELPER void pack_wide(void *out, const void *in, unsigned marks, size_t size)
{
    const vector v = _mm512_loadu_si512(in);
    _mm512_storeu_si512(out, size == 4 ? _mm512_mask_compress_epi32(v, (__mmask16)marks, v)
                                       : _mm512_mask_compress_epi64(v, (__mmask8)marks, v));
}

#else

typedef __m256i vector;

HELPER uint64_t marks_of(vector v, size_t size)
{
    if (size == 1)
        return (unsigned)_mm256_movemask_epi8(v);
    if (size == 2)
        return (unsigned)_mm_movemask_epi8(
            _mm_packs_epi16(_mm256_castsi256_si128(v), _mm256_extracti128_si256(v, 1)));
    return (unsigned)(size == 4 ? _mm256_movemask_ps((__m256)v) : _mm256_movemask_pd((__m256d)v));
}

HELPER void pack_wide(void *out, const void *in, unsigned marks, size_t size)
{
    static const uint8_t doubled[16] = {0x00, 0x03, 0x0c, 0x0f, 0x30, 0x33, 0x3c, 0x3f,
                                        0xc0, 0xc3, 0xcc, 0xcf, 0xf0, 0xf3, 0xfc, 0xff};
    const __m128i order = trivet_lane_order((uint8_t) ~(size == 4 ? marks : doubled[marks]));
    _mm256_storeu_si256(
        out, _mm256_permutevar8x32_epi32(_mm256_loadu_si256(in), _mm256_cvtepu8_epi32(order)));
}

#endif

HELPER size_t packed_lanes(size_t size)
{
    return size < 4 ? 8 : sizeof(vector) / size;
}

/* Writes packed_lanes elements, with the marked ones first. */
HELPER void pack_lanes(void *out, const void *in, unsigned marks, size_t size)
{
    if (size == 1)
        _mm_storel_epi64(out,
                         _mm_shuffle_epi8(_mm_loadl_epi64(in), trivet_lane_order((uint8_t)~marks)));
    else if (size == 2)
        _mm_storeu_si128(out, trivet_partition_16(_mm_loadu_si128(in), (uint8_t)~marks));
    else
        pack_wide(out, in, marks, size);
}
