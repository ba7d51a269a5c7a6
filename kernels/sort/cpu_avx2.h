/* The quicksort's vector operations in AVX2; cpu_avx512.h has the same. Size is a key's bytes.
   It and every lane pattern are constants once inlined. */
typedef __m256i vector;

HELPER vector splat(int64_t value, size_t size)
{
    return size == 4 ? _mm256_set1_epi32((int)value) : _mm256_set1_epi64x(value);
}

HELPER vector exceeds(vector a, vector b, size_t size)
{
    return size == 4 ? _mm256_cmpgt_epi32(a, b) : _mm256_cmpgt_epi64(a, b);
}

HELPER vector min(vector a, vector b, size_t size)
{
    if (size == 4)
        return _mm256_min_epi32(a, b);
    return a ^ ((a ^ b) & exceeds(a, b, size));
}

HELPER vector max(vector a, vector b, size_t size)
{
    if (size == 4)
        return _mm256_max_epi32(a, b);
    return b ^ ((a ^ b) & exceeds(a, b, size));
}

/* Lane i gets lane i ^ pattern. */
HELPER vector swap_lanes(vector v, size_t pattern, size_t size)
{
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
    if (bit * size == 4)
        return _mm256_blend_epi32(a, b, 0xaa);
    return bit * size == 8 ? _mm256_blend_epi32(a, b, 0xcc) : _mm256_blend_epi32(a, b, 0xf0);
}

/* out[0] and out[1] get a0 b0 a1 b1 ... */
HELPER void interleave(vector *out, vector a, vector b, size_t size)
{
    const vector low = size == 4 ? _mm256_unpacklo_epi32(a, b) : _mm256_unpacklo_epi64(a, b);
    const vector high = size == 4 ? _mm256_unpackhi_epi32(a, b) : _mm256_unpackhi_epi64(a, b);
    out[0] = _mm256_permute2x128_si256(low, high, 0x20);
    out[1] = _mm256_permute2x128_si256(low, high, 0x31);
}

/* The part of the vector at offset that lies within the first bytes of base, and then padding. */
HELPER vector load_within(const char *base, size_t offset, size_t bytes, vector padding)
{
    const vector ends = _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28);
    const vector within = _mm256_cmpgt_epi32(_mm256_set1_epi32((int)bytes - (int)offset), ends);
    const vector loaded =
        _mm256_maskload_epi32((const int *)(base + trivet_min(offset, bytes)), within);
    return loaded | _mm256_andnot_si256(within, padding);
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

/* For each set of lanes, four bits a lane: the lanes outside the set in order, then the others. */
#define SET_BELOW(set, lane) __builtin_popcount((set) & ((1U << (lane)) - 1))
#define PLACE_OF(set, lane)                                                                        \
    ((set) >> (lane)&1 ? 8 - SET_BELOW(set, 8) + SET_BELOW(set, lane) : (lane)-SET_BELOW(set, lane))
#define LANE(set, lane) ((uint32_t)(lane) << 4 * PLACE_OF(set, lane))
#define ORDERS_1(s)                                                                                \
    LANE(s, 1) | LANE(s, 2) | LANE(s, 3) | LANE(s, 4) | LANE(s, 5) | LANE(s, 6) | LANE(s, 7)
#define ORDERS_4(s) ORDERS_1(s), ORDERS_1((s) + 1), ORDERS_1((s) + 2), ORDERS_1((s) + 3)
#define ORDERS_16(s) ORDERS_4(s), ORDERS_4((s) + 4), ORDERS_4((s) + 8), ORDERS_4((s) + 12)
#define ORDERS_64(s) ORDERS_16(s), ORDERS_16((s) + 16), ORDERS_16((s) + 32), ORDERS_16((s) + 48)
static const uint32_t lane_orders[256] = {ORDERS_64(0U), ORDERS_64(64U), ORDERS_64(128U),
                                          ORDERS_64(192U)};

/* Of v's first bytes, writes the lanes up to the pivot from left on, and the others just before
   right. Returns the others' bytes. May overwrite a whole vector at each side. */
HELPER size_t store_apart(char *left, char *right, vector v, size_t bytes, vector pivot,
                          size_t size)
{
    const unsigned above =
        (unsigned)_mm256_movemask_ps((__m256)exceeds(v, pivot, size)) & ((1U << bytes / 4) - 1);
    const vector order = _mm256_srlv_epi32(_mm256_set1_epi32((int)lane_orders[above]),
                                           _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
    v = _mm256_permutevar8x32_epi32(v, order);
    memcpy(left, &v, sizeof v);
    memcpy(right - sizeof v, &v, sizeof v);
    return 4 * (size_t)__builtin_popcount(above);
}
