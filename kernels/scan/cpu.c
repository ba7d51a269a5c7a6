#include "kernels/scan/cpu.h"

#include "kernels/common/stream.h"
#include "kernels/scan/shape.h"

/* Neighbouring runs are independent, and scanning several at once hides an add's latency. */
enum {
    RUNS_AT_ONCE = 4
};

#ifdef __AVX2__
#define HAS_VECTOR_SUM_32 1

/* The running sums of a block of 32-bit integers, in registers. Returns the last. */
static uint32_t sum_block_32(void *block, const void *in, uint32_t before)
{
    const __m256i last_lane = _mm256_set1_epi32(7);
    __m256i running = _mm256_set1_epi32((int)before);
    for (size_t i = 0; i < SCAN_BLOCK_BYTES / sizeof(__m256i); i++) {
        __m256i sums = _mm256_loadu_si256((const __m256i *)in + i);
        sums = _mm256_add_epi32(sums, _mm256_slli_epi64(sums, 32));
        sums = _mm256_add_epi32(sums, _mm256_blend_epi32(_mm256_setzero_si256(),
                                                         _mm256_shuffle_epi32(sums, 0x55), 0xcc));
        const __m256i half_totals = _mm256_shuffle_epi32(sums, 0xff);
        sums = _mm256_add_epi32(sums, _mm256_permute2x128_si256(half_totals, half_totals, 0x08));
        _mm256_storeu_si256((__m256i *)block + i, _mm256_add_epi32(sums, running));
        running = _mm256_add_epi32(running, _mm256_permutevar8x32_epi32(sums, last_lane));
    }
    return (uint32_t)_mm256_cvtsi256_si32(running);
}
#elif defined(__aarch64__)
#define HAS_VECTOR_SUM_32 1

static uint32_t sum_block_32(void *block, const void *in, uint32_t before)
{
    const uint32x4_t zeros = vdupq_n_u32(0);
    uint32x4_t running = vdupq_n_u32(before);
    for (size_t i = 0; i < SCAN_BLOCK_BYTES / sizeof(uint32_t); i += 4) {
        uint32x4_t sums = vld1q_u32((const uint32_t *)in + i);
        sums = vaddq_u32(sums, vextq_u32(zeros, sums, 3));
        sums = vaddq_u32(sums, vextq_u32(zeros, sums, 2));
        vst1q_u32((uint32_t *)block + i, vaddq_u32(sums, running));
        running = vaddq_u32(running, vdupq_laneq_u32(sums, 3));
    }
    return vgetq_lane_u32(running, 0);
}
#else
#define HAS_VECTOR_SUM_32 0
#endif

#define TYPED_SET TRIVET_NUMBER_TYPES
#define TYPED_FILE "kernels/scan/cpu_typed.h"
#include "kernels/common/each_type.h"

const trivet_scan_code TRIVET_THIS_ISA(trivet_scan_cpu) = {TYPED_TABLE(&steps)};
