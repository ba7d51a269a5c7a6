/* The steps of scanning one section: a run for each thread of the group, staged in local memory
   so that global memory is read and written in order. */

#define RUN_VECTORS (SCAN_RUN_BYTES / VECTOR_BYTES)
#define SECTION_VECTORS (SCAN_GROUP * RUN_VECTORS)
#define SECTION_LENGTH (SECTION_VECTORS * VECTOR_LENGTH)
#define SECTION_BLOCKS (SCAN_GROUP / SCAN_BLOCK_RUNS)

/* Permuted within each run, so that neither way of walking the stage meets a bank conflict. */
#define STAGED_SLOT(vector) ((vector) ^ ((vector) / RUN_VECTORS % RUN_VECTORS))
#include "language/tiles.h"

#include "kernels/common/gpu_ops.h"

typedef struct {
    uint4 vectors[SECTION_VECTORS];
    T run_totals[SCAN_GROUP];
    T block_totals[SECTION_BLOCKS];
    T before_tile;
} stage;

/* What comes before this thread's run in its block and in its tile, and the tile's total so far. */
typedef struct {
    T runs;
    T blocks;
    T total;
} offsets;

/* The input, whose elements may be narrower than T. */
typedef struct {
    GLOBAL const uint8_t *bytes;
    int size;
    uint64_t sign;
} source;

HELPER IN_LOCAL uint4 *own_vector(IN_LOCAL stage *s, int v)
{
    return &s->vectors[ITEM * RUN_VECTORS + (v ^ ITEM % RUN_VECTORS)];
}

/* A run's input lies at its end, and so is read before it is overwritten. */
HELPER void widen_run(IN_LOCAL stage *s, int size, uint64_t sign)
{
    const int growth = sizeof(T) / size;
    FOR_ROLLED (int v = 0; growth > 1 && v < RUN_VECTORS / growth; v++) {
        const uint4 narrow = *own_vector(s, RUN_VECTORS - RUN_VECTORS / growth + v);
        const uint32_t words[4] = {narrow.x, narrow.y, narrow.z, narrow.w};
        FOR_UNROLLED (int part = 0; part < growth; part++) {
            vector wide;
            FOR_UNROLLED (int i = 0; i < VECTOR_LENGTH; i++) {
                const int byte = (part * VECTOR_LENGTH + i) * size;
                const uint32_t bits =
                    words[byte / 4] >> 8 * (byte % 4) & 0xffffffffu >> (32 - 8 * size);
                wide.at[i] = widened((T_WORD)bits, size, sign);
            }
            *own_vector(s, v * growth + part) = wide.bits;
        }
    }
}

/* For every thread. The section starts at element first, of length in all. What lies past the end
   comes after every result, so it may be anything. */
HELPER void load_section(IN_LOCAL stage *s, const source in, trivet_index first,
                         trivet_index length)
{
    const int count = T_BITS == 8 ? RUN_VECTORS : RUN_VECTORS * in.size / (int)sizeof(T);
    uint4 loaded[RUN_VECTORS];
    load_vectors(loaded, RUN_VECTORS, count, in.bytes + first * in.size + ITEM * VECTOR_BYTES,
                 SCAN_GROUP * VECTOR_BYTES,
                 clamped((length - first) * in.size) - ITEM * VECTOR_BYTES, T_FLOAT ? 4 : 1,
                 trivet_repeated(0, 1));
    /* Count vectors go to each run, and count is a power of two. */
    const int shift = COUNT_BITS(count - 1);
    const uint32_t place =
        (ITEM >> shift) * RUN_VECTORS + RUN_VECTORS - count + (ITEM & (count - 1));
    FOR_UNROLLED (int v = 0; v < RUN_VECTORS; v++) {
        if (v < count)
            s->vectors[v * (SECTION_VECTORS >> shift) + STAGED_SLOT(place)] = loaded[v];
    }
    /* In place, other items will store where this one has loaded. */
    TRIVET_FULL_BARRIER();
    WITH_CONSTANT_SIZE(in.size, widen_run(s, constant_size, in.sign));
}

HELPER void store_section(IN_LOCAL stage *s, GLOBAL T *out, trivet_index left)
{
    if (left >= SECTION_LENGTH && IS_ALIGNED(out)) {
        FOR_UNROLLED (int v = 0; v < RUN_VECTORS; v++)
            ((GLOBAL uint4 *)out)[v * SCAN_GROUP + ITEM] =
                s->vectors[v * SCAN_GROUP + STAGED_SLOT(ITEM)];
        return;
    }
    store_staged((GLOBAL uint8_t *)out, s->vectors, 0,
                 min(clamped(left), SECTION_LENGTH) * sizeof(T), SCAN_GROUP);
}

HELPER T total_run(IN_LOCAL stage *s, uint64_t flip, int op)
{
    T total = TYPED(identity)(op);
    FOR_UNROLLED_BY_2 (int v = 0; v < RUN_VECTORS; v++) {
        vector held;
        held.bits = flipped_vector(*own_vector(s, v), op == OP_MIN ? flip : 0);
        FOR_UNROLLED (int i = 0; i < VECTOR_LENGTH; i++)
            total = TYPED(combine)(op, total, held.at[i]);
    }
    return total;
}

/* Combines count values onto *total, and gives what it was before the one at own. */
HELPER T chain(T *total, IN_LOCAL const T *values, int count, int own, int op)
{
    T before = *total;
    FOR_UNROLLED_BY_8 (int i = 0; i < count; i++) {
        before = i == own ? *total : before;
        *total = TYPED(combine)(op, *total, values[i]);
    }
    return before;
}

/* For every thread, after load_section. Earlier is the total of the tile's earlier sections. */
HELPER offsets find_offsets(IN_LOCAL stage *s, T earlier, uint64_t flip, int op)
{
    const int block = ITEM / SCAN_BLOCK_RUNS;
    const int run = ITEM % SCAN_BLOCK_RUNS;
    T of_block = TYPED(identity)(op);
    offsets found;
    WITH_CONSTANT_OP(op, s->run_totals[ITEM] = total_run(s, flip, constant_op));
    BARRIER();
    WITH_CONSTANT_OP(op, found.runs = chain(&of_block, s->run_totals + ITEM - run, SCAN_BLOCK_RUNS,
                                            run, constant_op));
    if (run == 0)
        s->block_totals[block] = of_block;
    BARRIER();
    found.total = earlier;
    WITH_CONSTANT_OP(op, found.blocks = chain(&found.total, s->block_totals, SECTION_BLOCKS, block,
                                              constant_op));
    return found;
}

/* Where the order cannot show, a run starts from all that comes before it. */
HELPER void scan_run(IN_LOCAL stage *s, T before_tile, const offsets at, int is_exclusive,
                     uint64_t flip, int op)
{
    T in_run = IS_ROUNDED(op)
                   ? TYPED(identity)(op)
                   : TYPED(combine)(op, before_tile, TYPED(combine)(op, at.blocks, at.runs));
    FOR_ROLLED (int v = 0; v < RUN_VECTORS; v++) {
        vector held;
        held.bits = flipped_vector(*own_vector(s, v), op == OP_MIN ? flip : 0);
        FOR_UNROLLED (int i = 0; i < VECTOR_LENGTH; i++) {
            const T next = TYPED(combine)(op, in_run, held.at[i]);
            T result = is_exclusive ? in_run : next;
            if (IS_ROUNDED(op))
                result = TYPED(combine)(
                    op, before_tile,
                    TYPED(combine)(op, at.blocks, TYPED(combine)(op, at.runs, result)));
            held.at[i] = result;
            in_run = next;
        }
        *own_vector(s, v) = flipped_vector(held.bits, op == OP_MIN ? flip : 0);
    }
}

/* For every thread. First is the section's place in out. */
HELPER void finish_section(IN_LOCAL stage *s, GLOBAL T *out, trivet_index first,
                           trivet_index length, T before_tile, const offsets at, int is_exclusive,
                           uint64_t flip, int op)
{
    WITH_CONSTANT_OP(op, scan_run(s, before_tile, at, is_exclusive, flip, constant_op));
    /* An empty sum is +0, not the -0 that sums start from. */
    if (T_FLOAT && is_exclusive && op == OP_ADD && first == 0 && ITEM == 0) {
        vector held;
        held.bits = s->vectors[0];
        held.at[0] = 0;
        s->vectors[0] = held.bits;
    }
    BARRIER();
    store_section(s, out + first, length - first);
}
