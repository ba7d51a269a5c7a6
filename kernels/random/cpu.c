/* The streams of random.trv. Compilers do not find the widening products that make Philox quick,
   so its rounds are written for vectors; the distributions are the language's own. */
#include "language/launch.h"

/* Nothing here adds and subtracts products in turn, which is what gcc 12 would fuse. */
#define TRIVET_IS_PROVEN_UNFUSED 1
#include "language/cpu.h"

#include "language/bits.h"
#include "language/division.h"
#include "language/math.h"
#include "language/trigonometry.h"

#include "language/random.h"

#include "kernels/common/vector.h"
#include "kernels/random/cpu.h"

#define TYPED_SET TYPES_F64
#define TYPED_FILE "kernels/random/cpu_typed.h"
#include "kernels/common/each_type.h"

enum {
    ROUNDS = 10,
    BLOCKS_AT_ONCE = VECTOR_BYTES / sizeof(uint64_t),
    /* Independent vectors in flight, which hide a round's latency. */
    CHAINS = VECTOR_BYTES == 64 ? 4 : 3,
    CHAIN_BYTES = BLOCKS_AT_ONCE * BLOCK_BYTES,
    BATCH_BYTES = CHAINS * CHAIN_BYTES,
    /* Bits wait for their distribution in stretches of this size. */
    STRETCH_BYTES = CHAINS * 256
};

/* A lane has one block's word in its lower half, and anything in its upper half. */
typedef struct blocks {
    longs word[4];
} blocks;

HELPER blocks next_round(blocks in, longs key_0, longs key_1)
{
    const longs product_0 = multiply_halves(in.word[0], 0xd2511f53U);
    const longs product_1 = multiply_halves(in.word[2], 0xcd9e8d57U);
    return (blocks){{product_1 >> 32 ^ (in.word[1] ^ key_0), product_1,
                     product_0 >> 32 ^ (in.word[3] ^ key_1), product_0}};
}

#define LOWER_HALVES_IN_TURN(i, n) ((i) / 2 * 2 + (i) % 2 * VECTOR_WORDS)
#define LANE_NUMBER(i, n) ((i) % 2 ? 0 : (i) / 2)

HELPER void store_blocks(char *out, blocks made)
{
    const words first = SHUFFLE(made.word[0], made.word[1], LOWER_HALVES_IN_TURN, 1);
    const words second = SHUFFLE(made.word[2], made.word[3], LOWER_HALVES_IN_TURN, 1);
    store_words(out, SHUFFLE(first, second, FIRST_HALVES_IN_TURN, 2));
    store_words(out + VECTOR_BYTES, SHUFFLE(first, second, SECOND_HALVES_IN_TURN, 2));
}

/* Writes whole batches, of at least so many bytes. */
static void draw_bits(char *out, size_t bytes, uint64_t first_block, const request *r)
{
    const longs zeros = {0};
    const longs stream = zeros + r->stream;
    longs keys[ROUNDS][2];
    keys[0][0] = zeros + r->seed;
    keys[0][1] = keys[0][0] >> 32;
    for (size_t round = 1; round < ROUNDS; round++) {
        keys[round][0] = keys[round - 1][0] + 0x9e3779b9U;
        keys[round][1] = keys[round - 1][1] + 0xbb67ae85U;
    }
    longs counters = (longs)(words){EACH_WORD(LANE_NUMBER, 0)} + first_block;
    for (size_t done = 0; done < bytes; done += BATCH_BYTES) {
        blocks chains[CHAINS];
#pragma GCC unroll 4
        for (size_t k = 0; k < CHAINS; k++, counters += BLOCKS_AT_ONCE)
            chains[k] = (blocks){{counters, counters >> 32, stream, stream >> 32}};
#pragma GCC unroll 10
        for (size_t round = 0; round < ROUNDS; round++) {
#pragma GCC unroll 4
            for (size_t k = 0; k < CHAINS; k++)
                chains[k] = next_round(chains[k], keys[round][0], keys[round][1]);
        }
#pragma GCC unroll 4
        for (size_t k = 0; k < CHAINS; k++)
            store_blocks(out + done + k * CHAIN_BYTES, chains[k]);
    }
}

/* Exactly, and with no instruction for integers of 64 bits: as a high part and a low one. */
HELPER double uniform_of_long(uint64_t bits)
{
    const double high = with_last_bits(0x1p20, bits >> 32) - 0x1p20;
    const double low = with_last_bits(0.5, (bits & UINT32_MAX) >> 11) - 0.5;
    return high + low;
}

/* Whole blocks. */
static void distribute(char *restrict out, const char *restrict bits, size_t bytes,
                       trivet_type type, distribution wanted)
{
    float *floats = (float *)out;
    double *doubles = (double *)out;
    const uint32_t *word = (const uint32_t *)bits;
    const uint64_t *pair = (const uint64_t *)bits;
    if (type == TRIVET_F32 && wanted == UNIFORM) {
        for (size_t i = 0; i < bytes / sizeof *word; i++)
            floats[i] = trivet_uniform_of(word[i]);
    } else if (type == TRIVET_F32) {
        for (size_t i = 0; i < bytes / sizeof *pair; i++) {
            const trivet_pair normals = trivet_normals_of(word[2 * i], word[2 * i + 1]);
            floats[2 * i] = normals.first;
            floats[2 * i + 1] = normals.second;
        }
    } else if (wanted == UNIFORM) {
        for (size_t i = 0; i < bytes / sizeof *pair; i++)
            doubles[i] = uniform_of_long(pair[i]);
    } else {
        for (size_t i = 0; i < bytes / BLOCK_BYTES; i++)
            normals_of_f64(doubles + 2 * i, pair[2 * i], pair[2 * i + 1]);
    }
}

static void draw(char *out, size_t bytes, uint64_t block, size_t skipped, trivet_type type,
                 const request *r)
{
    _Alignas(TRIVET_CACHE_LINE) char bits[STRETCH_BYTES];
    _Alignas(TRIVET_CACHE_LINE) char numbers[STRETCH_BYTES];
    while (bytes > 0) {
        size_t taken = trivet_min(bytes, STRETCH_BYTES - skipped);
        if (r->distribution == BITS && skipped == 0 && bytes >= BATCH_BYTES) {
            taken = bytes / BATCH_BYTES * BATCH_BYTES;
            draw_bits(out, taken, block, r);
        } else {
            const size_t made = trivet_divide_up(skipped + taken, CHAIN_BYTES) * CHAIN_BYTES;
            draw_bits(bits, made, block, r);
            if (r->distribution != BITS)
                distribute(made == taken ? out : numbers, bits, made, type, r->distribution);
            if (r->distribution == BITS || made != taken)
                memcpy(out, (r->distribution == BITS ? bits : numbers) + skipped, taken);
        }
        block += (skipped + taken) / BLOCK_BYTES;
        skipped = 0;
        out += taken;
        bytes -= taken;
    }
}

const trivet_random_code TRIVET_THIS_ISA(trivet_random_cpu) = {draw};
