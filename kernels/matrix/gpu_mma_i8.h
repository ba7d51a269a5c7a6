/* The steps of mma_i8.trv. Integers need no order, so a lane has eight neighbouring terms of two
   lines that are eight apart. */
#include "kernels/matrix/gpu_async.h"
#include "kernels/matrix/gpu_place.h"
#include "language/tiles.h"

#define SQUARE_WORDS (PACK_SIDE / 4)

/* The square's rows are as the factor stores them. */
HELPER uint2 eight_terms(const uint32_t (*square)[SQUARE_WORDS + 1], int line, int term,
                         bool along_depth)
{
    if (along_depth)
        return make_uint2(square[line][term / 4], square[line][term / 4 + 1]);
    uint32_t pairs[4];
    FOR_UNROLLED (int i = 0; i < 4; i++)
        pairs[i] = __byte_perm(square[term + 2 * i][line / 4], square[term + 2 * i + 1][line / 4],
                               0x40 + 0x11 * (line % 4));
    return make_uint2(__byte_perm(pairs[0], pairs[1], 0x5410),
                      __byte_perm(pairs[2], pairs[3], 0x5410));
}

/* Pads with zeros. Where it can, a subgroup loads whole rows, which takes half as long. */
HELPER void load_square(uint32_t (*square)[SQUARE_WORDS + 1], const uint8_t *from,
                        trivet_index stride, int rows, int columns)
{
    const int row_vectors = PACK_SIDE / VECTOR_BYTES;
    const int count = PACK_SIDE * row_vectors / PACK_GROUP;
    const bool is_whole = min(rows, columns) >= PACK_SIDE && IS_ALIGNED((size_t)from | stride);
    const int in_row = is_whole ? row_vectors : row_vectors / count;
    const int row = ITEM / in_row;
    const int column = ITEM % in_row * VECTOR_BYTES;
    uint4 loaded[count];
    from += row * stride + column;
    if (is_whole) {
        FOR_UNROLLED (int v = 0; v < count; v++)
            loaded[v] = *(const uint4 *)(from + v * (PACK_SIDE / count) * stride);
    } else {
        load_vectors(loaded, count, count, from, PACK_SIDE / count,
                     row < rows ? max(columns - column, 0) : 0, 1, trivet_repeated(0, 1));
    }
    FOR_UNROLLED (int v = 0; v < count; v++) {
        const int along = v * (PACK_SIDE / count);
        uint32_t *to = &square[row + (is_whole ? along : 0)][(column + (is_whole ? 0 : along)) / 4];
        to[0] = loaded[v].x;
        to[1] = loaded[v].y;
        to[2] = loaded[v].z;
        to[3] = loaded[v].w;
    }
}

HELPER void pack_square(uint32_t group, uint4 *packed, const uint8_t *factor, trivet_index stride,
                        bool along_depth, trivet_index lines, trivet_index terms, uint32_t blocks,
                        bool is_b)
{
    LOCAL uint32_t square[PACK_SIDE][SQUARE_WORDS + 1];
    const uint32_t side_blocks = PACK_SIDE / BLOCK_LINES;
    const trivet_index line = (trivet_index)(group % (blocks / side_blocks)) * PACK_SIDE;
    const trivet_index term = (trivet_index)(group / (blocks / side_blocks)) * PACK_SIDE;
    const trivet_index top = along_depth ? line : term;
    const trivet_index left = along_depth ? term : line;
    load_square(square, factor + top * stride + left, stride,
                clamped((along_depth ? lines : terms) - top),
                clamped((along_depth ? terms : lines) - left));
    BARRIER();
    const int own_line = ITEM / SUBGROUP_WIDTH * BLOCK_LINES + SUBGROUP_LANE / 4;
    FOR_UNROLLED_BY_2 (int depth = 0; depth < PACK_SIDE; depth += BLOCK_TERMS) {
        const int own_term = depth + SUBGROUP_LANE % 4 * 8;
        const uint2 upper = eight_terms(square, own_line, own_term, along_depth);
        const uint2 lower = eight_terms(square, own_line + 8, own_term, along_depth);
        packed[((term + depth) / BLOCK_TERMS * blocks + line / BLOCK_LINES) * SUBGROUP_WIDTH +
               ITEM] =
            trivet_vector_of(upper.x, is_b ? upper.y : lower.x, is_b ? lower.x : upper.y, lower.y);
    }
}

/* A subgroup has a square of so many blocks a side. */
#define OWN_BLOCKS 4
#define A_VECTORS (BYTES_ROWS / BLOCK_LINES * SUBGROUP_WIDTH)
#define B_VECTORS (BYTES_COLUMNS / BLOCK_LINES * SUBGROUP_WIDTH)
#define STEP_VECTORS (A_VECTORS + B_VECTORS)
#define STEP_COPIES (STEP_VECTORS / BYTES_GROUP)
#define STEPS (BYTES_DEPTH / BLOCK_TERMS)
#define STAGE_VECTORS (STEPS * STEP_VECTORS)
#define STAGES (48 * 1024 / VECTOR_BYTES / STAGE_VECTORS)
#define SUBGROUPS_DOWN (BYTES_ROWS / BLOCK_LINES / OWN_BLOCKS)

static_assert(STEP_COPIES == OWN_BLOCKS, "one copy starts after each block of rows");

typedef struct {
    const uint4 *a;
    const uint4 *b;
    uint32_t a_blocks;
    uint32_t b_blocks;
    int terms_left;
} movers;

/* One of an item's copies for a step. */
HELPER void start_fetch(uint4 *step, movers *m, int copy)
{
    const int i = copy * BYTES_GROUP;
    start_copying_vector(local_address_of(step + i + ITEM),
                         i < A_VECTORS ? m->a + i : m->b + (i - A_VECTORS), m->terms_left > 0);
    if (copy == STEP_COPIES - 1) {
        m->a += (size_t)m->a_blocks * SUBGROUP_WIDTH;
        m->b += (size_t)m->b_blocks * SUBGROUP_WIDTH;
        m->terms_left -= BLOCK_TERMS;
    }
}

typedef struct {
    uint4 of_a[OWN_BLOCKS];
    uint4 of_b[OWN_BLOCKS];
} one_step;

HELPER int first_row_block(void)
{
    return ITEM / SUBGROUP_WIDTH % SUBGROUPS_DOWN * OWN_BLOCKS;
}

HELPER int first_column_block(void)
{
    return ITEM / SUBGROUP_WIDTH / SUBGROUPS_DOWN * OWN_BLOCKS;
}

HELPER void read_step(one_step *t, const uint4 *stage)
{
    FOR_UNROLLED (int i = 0; i < OWN_BLOCKS; i++) {
        t->of_a[i] = stage[(first_row_block() + i) * SUBGROUP_WIDTH + SUBGROUP_LANE];
        t->of_b[i] = stage[A_VECTORS + (first_column_block() + i) * SUBGROUP_WIDTH + SUBGROUP_LANE];
    }
}

/* A lane has two neighbouring results in each square of 8 x 8. */
typedef struct {
    T at[2 * OWN_BLOCKS][2 * OWN_BLOCKS][2];
} lane_sums;

HELPER void add_rows(lane_sums *sums, const one_step *t, int block)
{
    const int r = 2 * block;
    FOR_UNROLLED (int c = 0; c < 2 * OWN_BLOCKS; c++) {
        const uint4 a = t->of_a[block];
        const uint4 b = t->of_b[c / 2];
        asm volatile("mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 "
                     "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                     : "+r"(sums->at[r][c][0]), "+r"(sums->at[r][c][1]),
                       "+r"(sums->at[r + 1][c][0]), "+r"(sums->at[r + 1][c][1])
                     : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(c % 2 ? b.z : b.x),
                       "r"(c % 2 ? b.w : b.y));
    }
}

/* The pipeline is that of gpu_mma_f64.h. Packing has padded the terms to whole stages. */
HELPER void sum_terms(lane_sums *sums, uint4 *stages, movers m)
{
    int terms = m.terms_left;
    int stage = 0;
    int spare = (STAGES - 1) * STAGE_VECTORS;
    one_step pair[2] = {};
    m.terms_left = (terms + BYTES_DEPTH - 1) & -BYTES_DEPTH;
    FOR_ROLLED (int first = 0; first < spare; first += STAGE_VECTORS) {
        FOR_UNROLLED (int i = 0; i < STEPS * STEP_COPIES; i++)
            start_fetch(stages + first + i / STEP_COPIES * STEP_VECTORS, &m, i % STEP_COPIES);
        end_batch();
    }
    FOR_ROLLED (; terms > 0; terms -= BYTES_DEPTH) {
        AWAIT_BATCHES_BUT(STAGES - 2);
        BARRIER();
        FOR_UNROLLED (int step = 0; step < STEPS; step++) {
            read_step(&pair[step % 2], stages + stage + step * STEP_VECTORS);
            FOR_UNROLLED (int block = 0; block < OWN_BLOCKS; block++) {
                add_rows(sums, &pair[(step + 1) % 2], block);
                start_fetch(stages + spare + step * STEP_VECTORS, &m, block);
            }
        }
        end_batch();
        spare = stage;
        stage = stage == (STAGES - 1) * STAGE_VECTORS ? 0 : stage + STAGE_VECTORS;
    }
    FOR_UNROLLED (int block = 0; block < OWN_BLOCKS; block++)
        add_rows(sums, &pair[1], block);
}

HELPER void store_sums(T *tile, trivet_index stride, trivet_index rows_left,
                       trivet_index columns_left, const lane_sums *sums, T alpha, T beta)
{
    const int row = first_row_block() * BLOCK_LINES + SUBGROUP_LANE / 4;
    const int column = first_column_block() * BLOCK_LINES + SUBGROUP_LANE % 4 * 2;
    const int rows = clamped(rows_left) - row;
    const int columns = clamped(columns_left) - column;
    const bool is_plain =
        beta == 0 && columns_left >= BYTES_COLUMNS && (size_t)tile % 8 == 0 && stride % 2 == 0;
    FOR_UNROLLED (int r = 0; r < 2 * OWN_BLOCKS; r++) {
        T *line = tile + (row + 8 * r) * stride + column;
        if (8 * r < rows && is_plain) {
            FOR_UNROLLED (int c = 0; c < 2 * OWN_BLOCKS; c++)
                *(uint2 *)(line + 8 * c) =
                    make_uint2(alpha * sums->at[r][c][0], alpha * sums->at[r][c][1]);
        } else if (8 * r < rows) {
            FOR_UNROLLED (int i = 0; i < 4 * OWN_BLOCKS; i++) {
                const int place = i / 2 * 8 + i % 2;
                const T old = beta != 0 && place < columns ? line[place] : 0;
                if (place < columns)
                    line[place] = alpha * sums->at[r][i / 2][i % 2] + beta * old;
            }
        }
    }
}

HELPER void multiply_tile(const tile_place at, T *c, trivet_index c_stride, const uint4 *a,
                          uint32_t a_blocks, const uint4 *b, uint32_t b_blocks, trivet_index m,
                          trivet_index n, T alpha, T beta)
{
    LOCAL uint4 stages[STAGES * STAGE_VECTORS];
    const trivet_index depth = at.term / BLOCK_TERMS;
    const movers from = {a + (depth * a_blocks + at.row / BLOCK_LINES) * SUBGROUP_WIDTH + ITEM,
                         b + (depth * b_blocks + at.column / BLOCK_LINES) * SUBGROUP_WIDTH + ITEM,
                         a_blocks, b_blocks, at.terms};
    lane_sums sums = {};
    sum_terms(&sums, stages, from);
    store_sums(c + at.c_row * c_stride + at.column, c_stride, m - at.row, n - at.column, &sums,
               alpha, beta);
}
