/* Counter-based random numbers: the same counter gives the same numbers on every back end. */

typedef struct {
    uint32_t word[4];
} trivet_random_words;

TRIVET_INLINE trivet_random_words trivet_philox_round(trivet_random_words in, uint64_t key,
                                                      uint32_t round)
{
    const uint32_t multiplier_0 = 0xd2511f53u;
    const uint32_t multiplier_1 = 0xcd9e8d57u;
    const uint32_t key_0 = (uint32_t)key + round * 0x9e3779b9u;
    const uint32_t key_1 = (uint32_t)(key >> 32) + round * 0xbb67ae85u;
    const uint64_t product_0 = (uint64_t)multiplier_0 * in.word[0];
    const uint64_t product_1 = (uint64_t)multiplier_1 * in.word[2];
    trivet_random_words out;
    out.word[0] = (uint32_t)(product_1 >> 32) ^ in.word[1] ^ key_0;
    out.word[1] = (uint32_t)product_1;
    out.word[2] = (uint32_t)(product_0 >> 32) ^ in.word[3] ^ key_1;
    out.word[3] = (uint32_t)product_0;
    return out;
}

/* Philox4x32-10 (Salmon, Moraes, Dror and Shaw). The counter and the stream are the low and high
   halves of its 128-bit counter. The rounds are written out, so that a loop around them vectorises.
 */
TRIVET_INLINE trivet_random_words trivet_philox(uint64_t seed, uint64_t counter, uint64_t stream)
{
    trivet_random_words words;
    words.word[0] = (uint32_t)counter;
    words.word[1] = (uint32_t)(counter >> 32);
    words.word[2] = (uint32_t)stream;
    words.word[3] = (uint32_t)(stream >> 32);
    words = trivet_philox_round(trivet_philox_round(words, seed, 0), seed, 1);
    words = trivet_philox_round(trivet_philox_round(words, seed, 2), seed, 3);
    words = trivet_philox_round(trivet_philox_round(words, seed, 4), seed, 5);
    words = trivet_philox_round(trivet_philox_round(words, seed, 6), seed, 7);
    return trivet_philox_round(trivet_philox_round(words, seed, 8), seed, 9);
}

/* In [0, 1), from the top 24 bits. */
TRIVET_INLINE float trivet_uniform_of(uint32_t word)
{
    return (float)(int32_t)(word >> 8) * 0x1p-24f;
}

/* Two independent standard normal numbers (Box and Muller), of size at most 6.7. */
TRIVET_INLINE trivet_pair trivet_normals_of(uint32_t radius_word, uint32_t angle_word)
{
    const float uniform = ((float)(int32_t)(radius_word >> 1) + 0.5f) * 0x1p-31f;
    const float radius = sqrtf(-2.0f * trivet_log_of_positive(uniform));
    const trivet_angle angle = {angle_word, (float)(int32_t)(angle_word | 3) * 0x1.921fb6p-32f};
    const trivet_pair direction = trivet_sine_and_cosine(angle);
    const trivet_pair normals = {radius * direction.first, radius * direction.second};
    return normals;
}
