/* The operations of cpu_avx2.h in AVX-512. */
typedef __m512i vector;

HELPER vector splat(int64_t value, size_t size)
{
    if (size == 2)
        return _mm512_set1_epi16((short)value);
    return size == 4 ? _mm512_set1_epi32((int)value) : _mm512_set1_epi64(value);
}

HELPER vector min(vector a, vector b, size_t size)
{
    if (size == 2)
        return _mm512_min_epi16(a, b);
    return size == 4 ? _mm512_min_epi32(a, b) : _mm512_min_epi64(a, b);
}

/* a ^ b ^ least: Intel's CPUs have two ports for logic, but one for a maximum. */
HELPER vector max(vector a, vector b, size_t size)
{
    return _mm512_ternarylogic_epi32(a, b, min(a, b, size), 0x96);
}

HELPER vector swap_lanes(vector v, size_t pattern, size_t size)
{
    if (pattern * size % 4 != 0) {
        v = _mm512_shuffle_epi8(v, _mm512_broadcast_i32x4(swapping_halves(pattern)));
        pattern &= ~(size_t)7;
    }
    const int words = (int)(pattern * size / 4);
    const vector lanes = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    if (words == 0)
        return v;
    if (words == 1)
        return _mm512_shuffle_epi32(v, _MM_PERM_CDAB);
    if (words == 2)
        return _mm512_shuffle_epi32(v, _MM_PERM_BADC);
    return _mm512_permutexvar_epi32(lanes ^ _mm512_set1_epi32(words), v);
}

HELPER vector blend(vector a, vector b, size_t bit, size_t size)
{
    if (bit * size == 2)
        return _mm512_mask_blend_epi16(0xaaaaaaaa, a, b);
    const size_t words = bit * size / 4;
    const __mmask16 from_b = words == 1   ? 0xaaaa
                             : words == 2 ? 0xcccc
                             : words == 4 ? 0xf0f0
                                          : 0xff00;
    return _mm512_mask_blend_epi32(from_b, a, b);
}

HELPER void interleave(vector *out, vector a, vector b, size_t size)
{
    if (size == 2) {
        const vector lanes =
            _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
        const vector pairs = lanes | _mm512_slli_epi32(lanes | _mm512_set1_epi32(32), 16);
        out[0] = _mm512_permutex2var_epi16(a, pairs, b);
        out[1] = _mm512_permutex2var_epi16(a, pairs | _mm512_set1_epi16(16), b);
        return;
    }
    const vector low =
        size == 4 ? _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23)
                  : _mm512_setr_epi32(0, 1, 16, 17, 2, 3, 18, 19, 4, 5, 20, 21, 6, 7, 22, 23);
    out[0] = _mm512_permutex2var_epi32(a, low, b);
    out[1] = _mm512_permutex2var_epi32(a, low | _mm512_set1_epi32(8), b);
}

HELPER __mmask32 halves_within(size_t offset, size_t bytes)
{
    const size_t left = trivet_min(bytes - trivet_min(offset, bytes), sizeof(vector));
    return _bzhi_u32(UINT32_MAX, (unsigned)left / 2);
}

HELPER vector load_within(const char *base, size_t offset, size_t bytes, vector padding,
                          size_t size)
{
    (void)size;
    return _mm512_mask_loadu_epi16(padding, halves_within(offset, bytes),
                                   base + trivet_min(offset, bytes));
}

HELPER void store_rows(char *base, const vector *rows, size_t count, size_t bytes)
{
    FOR_UNROLLED (size_t r = 0; r < count; r++) {
        const size_t offset = r * sizeof(vector);
        _mm512_mask_storeu_epi16(base + trivet_min(offset, bytes), halves_within(offset, bytes),
                                 rows[r]);
    }
}

/* Compresses in registers: straight to memory is very slow on some of these CPUs. */
HELPER size_t store_apart(char *left, char *right, vector v, size_t bytes, vector pivot,
                          size_t size)
{
    const unsigned present = _bzhi_u32(UINT32_MAX, (unsigned)(bytes / size));
    if (size == 2) {
        const __m128i pieces[] = {_mm512_castsi512_si128(v), _mm512_extracti32x4_epi32(v, 1),
                                  _mm512_extracti32x4_epi32(v, 2), _mm512_extracti32x4_epi32(v, 3)};
        return store_pieces_apart(left, right, pieces, TRIVET_COUNT_OF(pieces),
                                  _mm512_mask_cmpgt_epi16_mask(present, v, pivot));
    }
    vector lower;
    vector upper;
    unsigned count;
    if (size == 4) {
        const __mmask16 above = _mm512_mask_cmpgt_epi32_mask((__mmask16)present, v, pivot);
        count = (unsigned)__builtin_popcount(above);
        lower = _mm512_mask_compress_epi32(v, _knot_mask16(above), v);
        upper = _mm512_mask_compress_epi32(v, above, v);
    } else {
        const __mmask8 above = _mm512_mask_cmpgt_epi64_mask((__mmask8)present, v, pivot);
        count = 2 * (unsigned)__builtin_popcount(above);
        lower = _mm512_mask_compress_epi64(v, _knot_mask8(above), v);
        upper = _mm512_mask_compress_epi64(v, above, v);
    }
    memcpy(left, &lower, sizeof lower);
    _mm512_mask_storeu_epi32(right - 4 * (size_t)count, (__mmask16)_bzhi_u32(0xffff, count), upper);
    return 4 * (size_t)count;
}
