/* Resizes a row of floats by a table. */
#include "kernels/image/cpu_block.h"

/* Shuffling one register or two is far quicker than gathering. */
HELPER floats gather(const float *base, const int32_t *offsets, trivet_reach reach)
{
#if defined(__AVX512F__)
    const __m512i places = _mm512_loadu_si512(offsets);
    if (reach == TRIVET_ONE_REGISTER)
        return _mm512_permutexvar_ps(places, load(base));
    if (reach == TRIVET_TWO_REGISTERS)
        return _mm512_permutex2var_ps(load(base), places, load(base + LANES));
#elif defined(__AVX2__)
    const __m256i places = _mm256_loadu_si256((const void *)offsets);
    if (reach == TRIVET_ONE_REGISTER)
        return _mm256_permutevar8x32_ps(load(base), places);
    if (reach == TRIVET_TWO_REGISTERS)
        return _mm256_blendv_ps(_mm256_permutevar8x32_ps(load(base), places),
                                _mm256_permutevar8x32_ps(load(base + LANES), places),
                                _mm256_castsi256_ps(_mm256_slli_epi32(places, 28)));
#elif defined(__aarch64__)
    /* NEON picks bytes, so each offset becomes four. */
    const uint8x16_t places =
        (uint8x16_t)(vld1q_u32((const void *)offsets) * 0x04040404 + 0x03020100);
    if (reach == TRIVET_ONE_REGISTER)
        return (floats)vqtbl1q_u8(vld1q_u8((const void *)base), places);
    if (reach == TRIVET_TWO_REGISTERS)
        return (floats)vqtbl2q_u8(vld1q_u8_x2((const void *)base), places);
#endif
    (void)reach;
    floats samples = {0};
#pragma GCC unroll 16
    for (size_t lane = 0; lane < LANES; lane++)
        samples[lane] = base[offsets[lane]];
    return samples;
}

/* A missing tap has a weight of 0, and must be left out where it could meet an infinity. */
HELPER floats add_tap(floats sum, floats weight, floats sample, bool is_finite)
{
    const floats more = sum + weight * sample;
    if (is_finite)
        return more;
    const ints is_present = weight > 0;
    return (floats)(((ints)more & is_present) | ((ints)sum & ~is_present));
}

HELPER void pick_block(floats *block, const float *row, size_t origin, const trivet_picks *p,
                       size_t first, size_t taps, trivet_reach reach, bool is_finite)
{
#pragma GCC unroll 16
    for (size_t v = 0; v < TRIVET_BLOCK_REGISTERS; v++) {
        const size_t i = first + v * LANES;
        const float *base = row + ((size_t)p->bases[first / LANES + v] - origin);
        const float *weights = p->weights + i * taps;
        block[v] = load(weights) * gather(base, p->offsets + i, reach);
        for (size_t tap = 1; tap < taps; tap++)
            block[v] = add_tap(block[v], load(weights + tap * LANES),
                               gather(base + tap * p->step, p->offsets + i, reach), is_finite);
    }
}

HELPER void pick_blocks(trivet_sink out, const float *row, size_t origin, trivet_picks p,
                        size_t first, size_t taps, bool is_finite)
{
    for (size_t i = 0; i < out.count; i += BLOCK_LENGTH) {
        floats block[TRIVET_BLOCK_REGISTERS];
        const trivet_reach reach = p.reaches[(first + i) / BLOCK_LENGTH];
        if (reach == TRIVET_ONE_REGISTER)
            pick_block(block, row, origin, &p, first + i, taps, TRIVET_ONE_REGISTER, is_finite);
        else if (reach == TRIVET_TWO_REGISTERS)
            pick_block(block, row, origin, &p, first + i, taps, TRIVET_TWO_REGISTERS, is_finite);
        else
            pick_block(block, row, origin, &p, first + i, taps, TRIVET_ANYWHERE, is_finite);
        put(&out, i, block);
    }
}

static void pick(trivet_sink out, const float *row, size_t origin, const trivet_picks *picks,
                 size_t first)
{
    if (picks->taps != 2)
        pick_blocks(out, row, origin, *picks, first, picks->taps, false);
    else if (out.type == TRIVET_F32)
        pick_blocks(out, row, origin, *picks, first, 2, false);
    else
        pick_blocks(out, row, origin, *picks, first, 2, true);
}
