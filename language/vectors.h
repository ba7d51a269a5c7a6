/* Moving up to 16 bytes at once on a GPU, as the words of a uint4. Sizes are constants. */

/* A load of narrow elements that is not aligned reads this many bytes past its end. */
#define TRIVET_OVERREACH(element_size) ((element_size) < 4 ? 4 : 0)

TRIVET_INLINE uint4 trivet_vector_of(uint32_t x, uint32_t y, uint32_t z, uint32_t w)
{
    uint4 vector;
    vector.x = x;
    vector.y = y;
    vector.z = z;
    vector.w = w;
    return vector;
}

/* An element's bits, again and again. */
TRIVET_INLINE uint4 trivet_repeated(uint64_t bits, int size)
{
    const uint32_t low = (uint32_t)bits * (size == 1 ? 0x01010101u : size == 2 ? 0x10001u : 1u);
    const uint32_t high = size == 8 ? (uint32_t)(bits >> 32) : low;
    return trivet_vector_of(low, high, low, high);
}

/* The word that starts 0 to 3 bytes into low. */
TRIVET_INLINE uint32_t trivet_word_across(uint32_t low, uint32_t high, int skew)
{
    return (uint32_t)(((uint64_t)high << 32 | low) >> 8 * skew);
}

/* 4, 8 or 16 bytes from any element on, by aligned words. The cache serves all but the first. */
TRIVET_INLINE uint4 trivet_load_skewed(GLOBAL const uint8_t *from, int bytes, int element_size)
{
    const int skew = element_size < 4 ? (int)((size_t)from % 4) : 0;
    const int reach = bytes + TRIVET_OVERREACH(element_size);
    GLOBAL const uint32_t *words = (GLOBAL const uint32_t *)(from - skew);
    const uint32_t a = words[0];
    const uint32_t b = reach > 4 ? words[1] : 0;
    const uint32_t c = reach > 8 ? words[2] : 0;
    const uint32_t d = reach > 12 ? words[3] : 0;
    const uint32_t e = reach > 16 ? words[4] : 0;
    return trivet_vector_of(trivet_word_across(a, b, skew), trivet_word_across(b, c, skew),
                            trivet_word_across(c, d, skew), trivet_word_across(d, e, skew));
}
