#include "kernels/image/cpu.h"

#include <stdbool.h>
#include <string.h>

#ifdef __AVX2__
#include <immintrin.h>
#endif

#if defined(__AVX512F__)
#define LANES 16
#elif defined(__AVX2__)
#define LANES 8
#else
#define LANES 4
#endif

enum {
    /* Independent sums, to hide an add's latency and share each weight's load. */
    SUMS_AT_ONCE = 8
};

typedef float floats __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef int32_t ints __attribute__((vector_size(4 * LANES), aligned(4), may_alias));

HELPER floats load(const float *from)
{
    return *(const floats *)from;
}

/* Adding 2^23 moves a small number into a float's low bits, and rounds it to even. */
HELPER uint32_t to_whole(float value, float highest)
{
    value = value > 0 ? value : 0;
    value = (value < highest ? value : highest) + 0x1p23F;
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

#define T uint8_t
#define TYPED(name) name##_u8
#include "kernels/image/cpu_typed.h"
#define T uint16_t
#define TYPED(name) name##_u16
#include "kernels/image/cpu_typed.h"
#define T float
#define TYPED(name) name##_f32
#include "kernels/image/cpu_typed.h"

#define FOR_TYPE(name)                                                                             \
    (type == TRIVET_U8 ? name##_u8 : type == TRIVET_U16 ? name##_u16 : name##_f32)

static void widen(float *out, const void *in, trivet_type type, size_t count)
{
    FOR_TYPE(widen)(out, in, count);
}

static void blend(float *out, const void *first, const void *second, trivet_type type,
                  const float *weights, size_t count)
{
    FOR_TYPE(blend)(out, first, second, weights, count);
}

static void add(float *out, const void *in, trivet_type type, float weight, size_t count)
{
    FOR_TYPE(add)(out, in, weight, count);
}

static void narrow_to_bytes(uint8_t *restrict out, const float *in, size_t count, float scale)
{
    size_t i = 0;
    /* NaN passes the minimum and converts to the least integer, which packing saturates to 0. */
#if defined(__AVX512F__)
    const __m512i order = _mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
    for (; count - i >= sizeof order; i += sizeof order) {
        __m512i w[4];
#pragma GCC unroll 16
        for (size_t v = 0; v < 4; v++)
            w[v] = _mm512_cvtps_epi32(
                _mm512_min_ps(_mm512_set1_ps(255), load(in + i + v * LANES) * scale));
        const __m512i bytes =
            _mm512_packus_epi16(_mm512_packs_epi32(w[0], w[1]), _mm512_packs_epi32(w[2], w[3]));
        _mm512_storeu_si512(out + i, _mm512_permutexvar_epi32(order, bytes));
    }
#elif defined(__AVX2__)
    const __m256i order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
    for (; count - i >= sizeof order; i += sizeof order) {
        __m256i w[4];
#pragma GCC unroll 16
        for (size_t v = 0; v < 4; v++)
            w[v] = _mm256_cvtps_epi32(
                _mm256_min_ps(_mm256_set1_ps(255), load(in + i + v * LANES) * scale));
        const __m256i bytes =
            _mm256_packus_epi16(_mm256_packs_epi32(w[0], w[1]), _mm256_packs_epi32(w[2], w[3]));
        _mm256_storeu_si256((void *)(out + i), _mm256_permutevar8x32_epi32(bytes, order));
    }
#endif
    for (; i < count; i++)
        out[i] = (uint8_t)to_whole(in[i] * scale, UINT8_MAX);
}

static void narrow(void *restrict out, trivet_type type, const float *in, size_t count, float scale)
{
    if (type == TRIVET_U8) {
        narrow_to_bytes(out, in, count, scale);
    } else if (type == TRIVET_U16) {
        for (size_t i = 0; i < count; i++)
            ((uint16_t *)out)[i] = (uint16_t)to_whole(in[i] * scale, UINT16_MAX);
    } else {
        for (size_t i = 0; i < count; i++)
            ((float *)out)[i] = in[i] * scale;
    }
}

static void scale_samples(float *samples, size_t count, float scale, float offset)
{
    for (size_t i = 0; i < count; i++)
        samples[i] = samples[i] * scale + offset;
}

HELPER void sum_taps(float *out, const float *const *rows, trivet_window w, size_t count,
                     bool is_box)
{
    for (size_t i = 0; i < count; i += (size_t)SUMS_AT_ONCE * LANES) {
        floats sums[SUMS_AT_ONCE];
#pragma GCC unroll 16
        for (size_t v = 0; v < SUMS_AT_ONCE; v++)
            sums[v] = (is_box ? 1 : w.weights[0]) * load(rows[0] + i + v * LANES);
        for (size_t y = 0; y < w.down; y++) {
            for (size_t x = y == 0; x < w.across; x++) {
                const float weight = is_box ? 1 : w.weights[y * w.stride + x];
                const float *from = rows[y] + i + x * w.step;
#pragma GCC unroll 16
                for (size_t v = 0; v < SUMS_AT_ONCE; v++)
                    sums[v] += weight * load(from + v * LANES);
            }
        }
#pragma GCC unroll 16
        for (size_t v = 0; v < SUMS_AT_ONCE; v++)
            *(floats *)(out + i + v * LANES) = sums[v];
    }
}

static void weigh(float *out, const float *const *rows, const trivet_window *window, size_t count)
{
    /* A box has its own copy, in which only the adds are left. */
    if (window->weights)
        sum_taps(out, rows, *window, count, false);
    else
        sum_taps(out, rows, *window, count, true);
}

/* Near samples lie in two registers, and shuffling those is far quicker than gathering. */
HELPER floats gather(const float *base, const int32_t *offsets, bool is_near)
{
#if defined(__AVX512F__)
    if (is_near)
        return _mm512_permutex2var_ps(load(base), _mm512_loadu_si512(offsets), load(base + LANES));
#elif defined(__AVX2__)
    const __m256i places = _mm256_loadu_si256((const void *)offsets);
    if (is_near)
        return _mm256_blendv_ps(_mm256_permutevar8x32_ps(load(base), places),
                                _mm256_permutevar8x32_ps(load(base + LANES), places),
                                _mm256_castsi256_ps(_mm256_slli_epi32(places, 28)));
#endif
    (void)is_near;
    floats samples = {0};
#pragma GCC unroll 16
    for (size_t lane = 0; lane < LANES; lane++)
        samples[lane] = base[offsets[lane]];
    return samples;
}

HELPER floats pick_block(const float *base, const int32_t *offsets, const float *weights,
                         size_t taps, size_t step, bool is_near)
{
    floats sum = load(weights) * gather(base, offsets, is_near);
    for (size_t tap = 1; tap < taps; tap++) {
        const floats weight = load(weights + tap * LANES);
        const floats more = sum + weight * gather(base + tap * step, offsets, is_near);
        /* A missing tap is left out, since 0 times an infinity is not 0. */
        const ints is_present = weight > 0;
        sum = (floats)(((ints)more & is_present) | ((ints)sum & ~is_present));
    }
    return sum;
}

static void pick(float *out, const float *row, size_t origin, const trivet_picks *picks,
                 size_t first, size_t count)
{
    const trivet_picks p = *picks;
    for (size_t i = first; i < first + count; i += LANES, out += LANES) {
        const float *base = row + ((size_t)p.bases[i / LANES] - origin);
        const float *weights = p.weights + i * p.taps;
        if (p.taps == 2 && p.is_near[i / LANES])
            *(floats *)out = pick_block(base, p.offsets + i, weights, 2, p.step, true);
        else
            *(floats *)out =
                pick_block(base, p.offsets + i, weights, p.taps, p.step, p.is_near[i / LANES]);
    }
}

const trivet_image_code TRIVET_THIS_ISA(trivet_image_cpu) = {LANES, widen, narrow, scale_samples,
                                                             weigh, blend, add,    pick};
