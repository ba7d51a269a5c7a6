/* The quicksort's vector operations in AVX2; cpu_avx512.h has the same. Size is a key's bytes.
   It and every lane pattern are constants once inlined. */
typedef __m256i vector;

HELPER vector splat(int64_t value, size_t size)
{
    if (size == 2)
        return _mm256_set1_epi16((short)value);
    return size == 4 ? _mm256_set1_epi32((int)value) : _mm256_set1_epi64x(value);
}

HELPER vector exceeds(vector a, vector b, size_t size)
{
    return size == 4 ? _mm256_cmpgt_epi32(a, b) : _mm256_cmpgt_epi64(a, b);
}

HELPER vector min(vector a, vector b, size_t size)
{
    if (size == 2)
        return _mm256_min_epi16(a, b);
    if (size == 4)
        return _mm256_min_epi32(a, b);
    return a ^ ((a ^ b) & exceeds(a, b, size));
}

HELPER vector max(vector a, vector b, size_t size)
{
    if (size == 2)
        return _mm256_max_epi16(a, b);
    if (size == 4)
        return _mm256_max_epi32(a, b);
    return b ^ ((a ^ b) & exceeds(a, b, size));
}

/* Lane i gets lane i ^ pattern. */
HELPER vector swap_lanes(vector v, size_t pattern, size_t size)
{
    if (pattern * size % 4 != 0) {
        v = _mm256_shuffle_epi8(v, _mm256_broadcastsi128_si256(swapping_halves(pattern)));
        pattern &= ~(size_t)7;
    }
    const size_t words = pattern * size / 4;
    if (words & 4)
        v = _mm256_permute2x128_si256(v, v, 1);
    if (words % 4 == 1)
        return _mm256_shuffle_epi32(v, 0xb1);
    if (words % 4 == 2)
        return _mm256_shuffle_epi32(v, 0x4e);
    return words % 4 == 3 ? _mm256_shuffle_epi32(v, 0x1b) : v;
}

/* From b in the lanes whose number has this bit, else from a. */
HELPER vector blend(vector a, vector b, size_t bit, size_t size)
{
    if (bit * size == 2)
        return _mm256_blend_epi16(a, b, 0xaa);
    if (bit * size == 4)
        return _mm256_blend_epi32(a, b, 0xaa);
    return bit * size == 8 ? _mm256_blend_epi32(a, b, 0xcc) : _mm256_blend_epi32(a, b, 0xf0);
}

/* out[0] and out[1] get a0 b0 a1 b1 ... */
HELPER void interleave(vector *out, vector a, vector b, size_t size)
{
    const vector low = size == 2   ? _mm256_unpacklo_epi16(a, b)
                       : size == 4 ? _mm256_unpacklo_epi32(a, b)
                                   : _mm256_unpacklo_epi64(a, b);
    const vector high = size == 2   ? _mm256_unpackhi_epi16(a, b)
                        : size == 4 ? _mm256_unpackhi_epi32(a, b)
                                    : _mm256_unpackhi_epi64(a, b);
    out[0] = _mm256_permute2x128_si256(low, high, 0x20);
    out[1] = _mm256_permute2x128_si256(low, high, 0x31);
}

/* The part of the vector at offset that lies within the first bytes of base, and then padding. */
HELPER vector load_within(const char *base, size_t offset, size_t bytes, vector padding,
                          size_t size)
{
    const vector ends = _mm256_setr_epi32(3, 7, 11, 15, 19, 23, 27, 31);
    const vector within = _mm256_cmpgt_epi32(_mm256_set1_epi32((int)bytes - (int)offset), ends);
    const vector loaded =
        _mm256_maskload_epi32((const int *)(base + trivet_min(offset, bytes)), within);
    const vector padded = loaded | _mm256_andnot_si256(within, padding);
    if (size > 2)
        return padded;
    /* The last key may be half of a word. */
    int16_t last;
    memcpy(&last, base + bytes - size, trivet_min(size, sizeof last));
    const vector lanes = _mm256_setr_epi16(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16);
    const vector is_last = _mm256_cmpeq_epi16(lanes, splat(((int)bytes - (int)offset) / 2, size));
    return _mm256_blendv_epi8(padded, splat(last, size), is_last);
}

/* Through memory, since masked stores are slow on some of these CPUs. */
HELPER void store_rows(char *base, const vector *rows, size_t count, size_t bytes)
{
    vector held[16];
    FOR_UNROLLED (size_t r = 0; r < count; r++) {
        held[r] = rows[r];
    }
    memcpy(base, held, bytes);
}

static const uint32_t lane_orders[256] = {LANE_ORDERS(uint32_t)};

/* Of v's first bytes, writes the lanes up to the pivot from left on, and the others just before
   right. Returns the others' bytes. May overwrite a whole vector at each side. */
HELPER size_t store_apart(char *left, char *right, vector v, size_t bytes, vector pivot,
                          size_t size)
{
    if (size == 2) {
        const unsigned gapped = (unsigned)_mm256_movemask_epi8(
            _mm256_packs_epi16(_mm256_cmpgt_epi16(v, pivot), _mm256_setzero_si256()));
        const unsigned set = ((gapped & 0xff) | gapped >> 8) & ((1U << bytes / 2) - 1);
        const __m128i pieces[] = {_mm256_castsi256_si128(v), _mm256_extracti128_si256(v, 1)};
        return store_pieces_apart(left, right, pieces, TRIVET_COUNT_OF(pieces), set);
    }
    const unsigned above =
        (unsigned)_mm256_movemask_ps((__m256)exceeds(v, pivot, size)) & ((1U << bytes / 4) - 1);
    const vector order = _mm256_srlv_epi32(_mm256_set1_epi32((int)lane_orders[above]),
                                           _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
    v = _mm256_permutevar8x32_epi32(v, order);
    memcpy(left, &v, sizeof v);
    memcpy(right - sizeof v, &v, sizeof v);
    return 4 * (size_t)__builtin_popcount(above);
}
