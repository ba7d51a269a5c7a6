/* Between LANES samples or pixels in memory, and registers of 32 bits a lane. An integer sample is
   held as its value, and a float as its bits. Types and channels are meant to be constants. */
#ifndef TRIVET_KERNELS_IMAGE_CPU_PIXELS_H
#define TRIVET_KERNELS_IMAGE_CPU_PIXELS_H

#include "kernels/common/unrolled.h"
#include "kernels/image/cpu_block.h"
#include "kernels/image/specialise.h"

#if defined(__AVX512F__)
#define X86(name) _mm512_##name
typedef __m512i words;
#elif defined(__AVX2__)
#define X86(name) _mm256_##name
typedef __m256i words;
#elif defined(__SSE2__)
#define X86(name) _mm_##name
#endif

typedef uint32_t naturals __attribute__((vector_size(4 * LANES), aligned(4), may_alias));

HELPER size_t size_of(trivet_type type)
{
    return type == TRIVET_U8 ? 1 : type == TRIVET_F32 ? 4 : 2;
}

HELPER ints lane_numbers(void)
{
    ints numbers = {0};
    EACH_OF (lane, LANES)
        numbers[lane] = (int32_t)lane;
    return numbers;
}

HELPER floats splat(float value)
{
    return value - (floats){0};
}

HELPER ints choose(ints holds, ints yes, ints no)
{
    return (yes & holds) | (no & ~holds);
}

HELPER floats choose_floats(ints holds, floats yes, floats no)
{
    return (floats)choose(holds, (ints)yes, (ints)no);
}

/* Lane i is that lane of a and b together which places[i] names. They wrap. */
HELPER ints shuffle(ints a, ints b, ints places)
{
#ifdef __clang__
    ints picked = a;
    EACH_OF (lane, LANES)
        picked[lane] = (places[lane] & (int)LANES ? b : a)[places[lane] & ((int)LANES - 1)];
    return picked;
#else
    return __builtin_shuffle(a, b, places);
#endif
}

HELPER ints load_ints(const void *from)
{
    ints loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

HELPER void store_ints(void *to, ints stored)
{
    memcpy(to, &stored, sizeof stored);
}

/* Of fewer bytes than a register has. The others are 0. */
HELPER ints load_part(const void *from, size_t bytes)
{
#ifdef __AVX512F__
    return (ints)_mm512_maskz_loadu_epi8(((uint64_t)1 << bytes) - 1, from);
#else
    ints loaded = {0};
    memcpy(&loaded, from, bytes);
    return loaded;
#endif
}

HELPER void store_part(void *to, size_t bytes, ints stored)
{
#ifdef __AVX512F__
    _mm512_mask_storeu_epi8(to, ((uint64_t)1 << bytes) - 1, (words)stored);
#else
    memcpy(to, &stored, bytes);
#endif
}

/* Each register of a row of so many bytes. The last overlaps the one before, if there is one. */
#define EACH_REGISTER(i, bytes)                                                                    \
    for (size_t i = 0, last_ = (bytes) > sizeof(ints) ? (bytes) - sizeof(ints) : 0; (i) <= last_;  \
         (i) = (i) == last_ ? SIZE_MAX : trivet_min((i) + sizeof(ints), last_))

/* A bit for each lane that is negative. */
HELPER unsigned signs_of(ints values)
{
#if defined(__AVX512F__)
    return _mm512_cmplt_epi32_mask((words)values, _mm512_setzero_si512());
#elif defined(X86)
    return (unsigned)X86(movemask_ps)((floats)values);
#else
    unsigned signs = 0;
    EACH_OF (lane, LANES)
        signs |= (unsigned)(values[lane] < 0) << lane;
    return signs;
#endif
}

HELPER ints load_samples(const void *from, size_t size)
{
    return size == 1 ? load_u8(from) : size == 2 ? load_u16(from) : load_ints(from);
}

/* Keeps each lane's low bytes. */
HELPER void store_samples(void *to, size_t size, ints samples)
{
    if (size == 4) {
        store_ints(to, samples);
        return;
    }
#if defined(__AVX512F__)
    if (size == 1)
        _mm_storeu_si128(to, _mm512_cvtepi32_epi8((__m512i)samples));
    else
        _mm256_storeu_si256(to, _mm512_cvtepi32_epi16((__m512i)samples));
#elif defined(__AVX2__)
    const __m128i low_halves = _mm_setr_epi8(0, 1, 4, 5, 8, 9, 12, 13, 0, 4, 8, 12, 0, 0, 0, 0);
    const __m256i packed =
        _mm256_shuffle_epi8((__m256i)samples, _mm256_broadcastsi128_si256(low_halves));
    if (size == 1)
        _mm_storel_epi64(to, _mm256_castsi256_si128(_mm256_permutevar8x32_epi32(
                                 packed, _mm256_setr_epi32(2, 6, 0, 0, 0, 0, 0, 0))));
    else
        _mm_storeu_si128(to, _mm256_castsi256_si128(_mm256_permute4x64_epi64(packed, 0x08)));
#else
    EACH_OF (lane, LANES) {
        if (size == 1)
            ((uint8_t *)to)[lane] = (uint8_t)samples[lane];
        else
            ((any_u16 *)to)[lane] = (uint16_t)samples[lane];
    }
#endif
}

HELPER floats to_floats(ints samples, trivet_type type)
{
    return type == TRIVET_F32 ? (floats)samples : __builtin_convertvector(samples, floats);
}

HELPER floats load_floats(const void *from, trivet_type type)
{
    return to_floats(load_samples(from, size_of(type)), type);
}

/* NaN gives low. */
HELPER floats clamp_floats(floats values, float low, float high)
{
#ifdef X86
    return X86(min_ps)(X86(max_ps)(values, splat(low)), splat(high));
#else
    values = choose_floats(values > low, values, splat(low));
    return choose_floats(values < high, values, splat(high));
#endif
}

/* Of numbers below 2^22 in size, with ties to even. */
HELPER ints round_floats(floats values)
{
#ifdef X86
    return (ints)X86(cvtps_epi32)(values);
#else
    return (ints)(values + 0x1.8p23F) - (ints)splat(0x1.8p23F);
#endif
}

HELPER ints to_samples(floats values, trivet_type type)
{
    if (type == TRIVET_F32)
        return (ints)values;
    if (type == TRIVET_I16)
        return round_floats(clamp_floats(choose_floats(values >= -INFINITY, values, splat(0)),
                                         INT16_MIN, INT16_MAX));
    return round_floats(clamp_floats(values, 0, type == TRIVET_U8 ? UINT8_MAX : UINT16_MAX));
}

/* From registers that hold so many channels in turn, to a register for each. */
HELPER void deinterleave(ints *planes, const ints *mixed, size_t channels)
{
    const ints lane = lane_numbers();
    const int lanes = (int)LANES;
    EACH_OF (c, channels) {
        const ints place = lane * (int)channels + (int)c;
        if (channels == 1)
            planes[c] = mixed[0];
        else if (channels == 2)
            planes[c] = shuffle(mixed[0], mixed[1], place);
        else if (channels == 3)
            planes[c] = shuffle(shuffle(mixed[0], mixed[1], place), mixed[2],
                                choose(place < 2 * lanes, lane, place - lanes));
        else
            planes[c] = shuffle(shuffle(mixed[0], mixed[1], 2 * lane + (int)(c % 2)),
                                shuffle(mixed[2], mixed[3], 2 * lane + (int)(c % 2)),
                                2 * lane + (int)(c / 2));
    }
}

/* The first or the second half of a and b, taken in turn. */
HELPER ints zip(ints a, ints b, size_t half)
{
    const ints lane = lane_numbers();
    return shuffle(a, b, (lane >> 1) + (lane & 1) * (int)LANES + (int)(half * LANES / 2));
}

HELPER void interleave(ints *mixed, const ints *planes, size_t channels)
{
    const ints lane = lane_numbers();
    const int lanes = (int)LANES;
    EACH_OF (v, channels) {
        const ints pixel = (lane + (int)(v * LANES)) / 3;
        const ints channel = (lane + (int)(v * LANES)) % 3;
        if (channels == 1)
            mixed[v] = planes[0];
        else if (channels == 2)
            mixed[v] = zip(planes[0], planes[1], v);
        else if (channels == 3)
            mixed[v] = shuffle(shuffle(planes[0], planes[1], pixel + ((channel == 1) & lanes)),
                               planes[2], choose(channel == 2, pixel + lanes, lane));
        else
            mixed[v] =
                zip(zip(planes[0], planes[2], v / 2), zip(planes[1], planes[3], v / 2), v % 2);
    }
}

/* A pixel of up to four bytes in each lane. After a pixel of three, the last byte is 0. */
HELPER ints load_packed(const void *from, size_t size)
{
    if (size != 3)
        return load_samples(from, size);
#if defined(__AVX512F__)
    const __m512i quarters = _mm512_permutexvar_epi32(
        _mm512_setr_epi32(0, 1, 2, 0, 3, 4, 5, 0, 6, 7, 8, 0, 9, 10, 11, 0),
        _mm512_inserti32x4(_mm512_castsi256_si512(_mm256_loadu_si256(from)),
                           _mm_loadu_si128((const void *)((const char *)from + 32)), 2));
    return (ints)_mm512_shuffle_epi8(
        quarters, _mm512_broadcast_i32x4(
                      _mm_setr_epi8(0, 1, 2, -1, 3, 4, 5, -1, 6, 7, 8, -1, 9, 10, 11, -1)));
#elif defined(__AVX2__)
    const __m256i halves = _mm256_set_m128i(_mm_loadu_si128((const void *)((const char *)from + 8)),
                                            _mm_loadu_si128(from));
    return (ints)_mm256_shuffle_epi8(halves, _mm256_setr_epi8(0, 1, 2, -1, 3, 4, 5, -1, 6, 7, 8, -1,
                                                              9, 10, 11, -1, 4, 5, 6, -1, 7, 8, 9,
                                                              -1, 10, 11, 12, -1, 13, 14, 15, -1));
#else
    const uint8_t *bytes = from;
    ints pixels = {0};
    EACH_OF (lane, LANES)
        pixels[lane] = bytes[3 * lane] | bytes[3 * lane + 1] << 8 | bytes[3 * lane + 2] << 16;
    return pixels;
#endif
}

HELPER void store_packed(void *to, size_t size, ints pixels)
{
    if (size != 3) {
        store_samples(to, size, pixels);
        return;
    }
#if defined(__AVX2__)
    const __m128i threes = _mm_setr_epi8(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0);
#endif
#if defined(__AVX512F__)
    const __m512i quarters = _mm512_shuffle_epi8((__m512i)pixels, _mm512_broadcast_i32x4(threes));
    _mm512_mask_storeu_epi32(
        to, 0xfff,
        _mm512_permutexvar_epi32(
            _mm512_setr_epi32(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0), quarters));
#elif defined(__AVX2__)
    const __m256i halves =
        _mm256_shuffle_epi8((__m256i)pixels, _mm256_broadcastsi128_si256(threes));
    const __m256i all =
        _mm256_permutevar8x32_epi32(halves, _mm256_setr_epi32(0, 1, 2, 4, 5, 6, 0, 0));
    _mm_storeu_si128(to, _mm256_castsi256_si128(all));
    _mm_storel_epi64((void *)((char *)to + 16), _mm256_extracti128_si256(all, 1));
#else
    EACH_OF (byte, 3 * LANES)
        ((uint8_t *)to)[byte] = (uint8_t)(pixels[byte / 3] >> byte % 3 * 8);
#endif
}

/* Sample i of those that a lane's word holds. */
HELPER ints sample_in(ints word, size_t i, size_t size)
{
    return size == 4 ? word : (ints)((naturals)word >> 8 * size * i & ((1U << 8 * size % 32) - 1));
}

/* A register for each channel. */
HELPER void load_pixels(ints *planes, const void *from, size_t size, size_t channels)
{
    ints mixed[4];
    if (size * channels <= 4) {
        mixed[0] = load_packed(from, size * channels);
        EACH_OF (c, channels)
            planes[c] = channels == 1 ? mixed[0] : sample_in(mixed[0], c, size);
        return;
    }
    EACH_OF (v, channels)
        mixed[v] = load_samples((const char *)from + v * LANES * size, size);
#ifdef __AVX2__
    /* Else gcc loads a register again for each use, which is slow across cache lines. */
    EACH_OF (v, channels)
        __asm__("" : "+v"(mixed[v]));
#endif
    deinterleave(planes, mixed, channels);
}

/* The samples must fit their size. */
HELPER void store_pixels(void *to, const ints *planes, size_t size, size_t channels)
{
    ints mixed[4] = {{0}};
    if (size * channels <= 4) {
        EACH_OF (c, channels)
            mixed[0] |= (ints)((naturals)planes[c] << 8 * size * c);
        store_packed(to, size * channels, mixed[0]);
        return;
    }
    interleave(mixed, planes, channels);
    EACH_OF (v, channels)
        store_samples((char *)to + v * LANES * size, size, mixed[v]);
}

/* Rounds and saturates. For an integer type, they must be numbers below 2^15 times its greatest. */
HELPER void store_near_floats(void *to, const floats *planes, trivet_type type, size_t channels)
{
    ints samples[4];
#ifdef __AVX2__
    if (type == TRIVET_U8 && channels > 1) {
        EACH_OF (c, 4)
            samples[c] = round_floats(planes[c % channels]);
        const words bytes =
            X86(packus_epi16)(X86(packs_epi32)((words)samples[0], (words)samples[1]),
                              X86(packs_epi32)((words)samples[2], (words)samples[3]));
        const ints places = 0x0c080400 + (lane_numbers() & 3) * 0x01010101;
        store_packed(to, channels, (ints)X86(shuffle_epi8)(bytes, (words)places));
        return;
    }
#endif
    EACH_OF (c, channels)
        samples[c] = to_samples(planes[c], type);
    store_pixels(to, samples, size_of(type), channels);
}

/* Each lane becomes the sum of itself, those before it with its channel, and its carry. That starts
   as 0, and becomes the next register's. */
HELPER naturals running_sums(naturals values, naturals *carry, size_t channels)
{
    const ints lane = lane_numbers();
    const ints lasts = lane % (int)channels + (int)(LANES - channels);
    EACH_OF (step, 4) {
        if (channels << step < LANES)
            values += (naturals)shuffle((ints){0}, (ints)values,
                                        lane + (int)(LANES - (channels << step)));
    }
    const naturals sums = values + *carry;
    /* Where each register starts with one channel, the carries need not wait for a shuffle. */
    if (LANES % channels == 0)
        *carry += (naturals)shuffle((ints)values, (ints)values, lasts);
    else
        *carry = (naturals)shuffle((ints)sums, (ints)sums, lasts);
    return sums;
}

#endif
