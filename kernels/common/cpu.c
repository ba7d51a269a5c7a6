#include "kernels/common/cpu.h"

#include "kernels/common/vector.h"

#include <float.h>

HELPER words pattern_of(const char *element, size_t size)
{
    uint64_t halves[2] = {0};
    if (size == sizeof halves) {
        memcpy(halves, element, sizeof halves);
        return SHUFFLE((longs){0} + halves[0], (longs){0} + halves[1], FIRST_HALVES_IN_TURN, 2);
    }
    if (size == sizeof(uint64_t)) {
        memcpy(halves, element, sizeof(uint64_t));
        return (words)((longs){0} + halves[0]);
    }
    uint32_t word;
    uint16_t half;
    if (size == sizeof word) {
        memcpy(&word, element, sizeof word);
    } else if (size == sizeof half) {
        memcpy(&half, element, sizeof half);
        word = half * 0x10001U;
    } else {
        word = (uint8_t)*element * 0x1010101U;
    }
    return (words){0} + word;
}

static void fill(char *out, const char *a, const char *b, size_t blocks,
                 const trivet_loop_call *call)
{
    (void)b;
    const words pattern = pattern_of(a, call->out_size);
    const size_t lines = blocks * call->out_size * (TRIVET_BLOCK_LENGTH / TRIVET_CACHE_LINE);
#pragma GCC unroll 2
    for (size_t line = 0; line < lines; line++) {
#pragma GCC unroll 4
        for (size_t i = 0; i < TRIVET_CACHE_LINE; i += VECTOR_BYTES)
            store_words(out + line * TRIVET_CACHE_LINE + i, pattern);
    }
}

#define TYPED_SET TRIVET_NUMBER_TYPES
#define TYPED_FILE "kernels/common/cpu_convert.h"
#include "kernels/common/each_type.h"

#undef TYPED_FILE
#define TYPED_FILE "kernels/common/cpu_iota.h"
#include "kernels/common/each_type.h"

/* Complex numbers pass through real ones in stretches of so many blocks. */
enum {
    PASSING_BLOCKS = 2
};

typedef struct passing {
    _Alignas(TRIVET_CACHE_LINE) char parts[sizeof(double) * PASSING_BLOCKS * TRIVET_BLOCK_LENGTH];
} passing;

HELPER void take_real_parts(char *parts, const char *pairs, size_t count, size_t part_size)
{
    for (size_t i = 0; i < count * part_size; i += VECTOR_BYTES) {
        const words first = load_words(pairs + 2 * i);
        const words second = load_words(pairs + 2 * i + VECTOR_BYTES);
        store_words(parts + i, part_size == sizeof(float) ? SHUFFLE(first, second, EVENS, 1)
                                                          : SHUFFLE(first, second, EVENS, 2));
    }
}

HELPER void add_zero_parts(char *pairs, const char *parts, size_t count, size_t part_size)
{
    const bool is_single = part_size == sizeof(float);
    const words zeros = {0};
    for (size_t i = 0; i < count * part_size; i += VECTOR_BYTES) {
        const words reals = load_words(parts + i);
        store_words(pairs + 2 * i, is_single ? SHUFFLE(reals, zeros, FIRST_HALVES_IN_TURN, 1)
                                             : SHUFFLE(reals, zeros, FIRST_HALVES_IN_TURN, 2));
        store_words(pairs + 2 * i + VECTOR_BYTES,
                    is_single ? SHUFFLE(reals, zeros, SECOND_HALVES_IN_TURN, 1)
                              : SHUFFLE(reals, zeros, SECOND_HALVES_IN_TURN, 2));
    }
}

static void from_complex(char *out, const char *a, const char *b, size_t blocks,
                         const trivet_loop_call *call)
{
    trivet_loop *const convert = *(trivet_loop *const *)call->details;
    const trivet_loop_call of_parts = {.how = call->how, .a.size = call->a.size / 2};
    passing p;
    for (size_t done = 0; done < blocks; done += PASSING_BLOCKS) {
        const size_t count = trivet_min(blocks - done, PASSING_BLOCKS) * TRIVET_BLOCK_LENGTH;
        char *parts = convert ? p.parts : out;
        if (of_parts.a.size == sizeof(float))
            take_real_parts(parts, a, count, sizeof(float));
        else
            take_real_parts(parts, a, count, sizeof(double));
        if (convert)
            convert(out, parts, b, count / TRIVET_BLOCK_LENGTH, &of_parts);
        out += count * call->out_size;
        a += count * call->a.size;
    }
}

static void to_complex(char *out, const char *a, const char *b, size_t blocks,
                       const trivet_loop_call *call)
{
    trivet_loop *const convert = *(trivet_loop *const *)call->details;
    passing p;
    for (size_t done = 0; done < blocks; done += PASSING_BLOCKS) {
        const size_t count = trivet_min(blocks - done, PASSING_BLOCKS) * TRIVET_BLOCK_LENGTH;
        const char *parts = convert ? p.parts : a;
        if (convert)
            convert(p.parts, a, b, count / TRIVET_BLOCK_LENGTH, call);
        if (call->out_size == 2 * sizeof(float))
            add_zero_parts(out, parts, count, sizeof(float));
        else
            add_zero_parts(out, parts, count, sizeof(double));
        out += count * call->out_size;
        a += count * call->a.size;
    }
}

const trivet_common_code TRIVET_THIS_ISA(trivet_common_cpu) = {
    fill, TYPED_TABLE(convert), from_complex, to_complex, TYPED_TABLE(count_up)};

/* For callers that are compiled only once. */
const trivet_stream_code TRIVET_THIS_ISA(trivet_stream_cpu) = {trivet_stream};
