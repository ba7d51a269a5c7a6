/* A group's reduction of one tile of T to one T2. The includer's TERM(element, factor) is what
   is reduced; a plain reduction ignores the factors, and never loads them. */
#include "kernels/common/combine.h"
#include "kernels/reduce/shape.h"
#include "language/simt.h"

#define ROW_VECTORS (REDUCE_ROW_BYTES / VECTOR_BYTES)
#define TILE_LENGTH (REDUCE_TILE_BYTES * 8 / T_BITS)

/* Only sums widen. */
#if T2_BITS > T_BITS
#define COMBINE(op, a, b) ((a) + (b))
#else
#define COMBINE(op, a, b) TYPED(combine)(op, a, b)
#endif

#define BLOCK_REDUCE_T T2
#define BLOCK_SIZE REDUCE_GROUP
#define BLOCK_COMBINE COMBINE
#define BLOCK_USUAL_OP OP_ADD
#include "language/block_reduce.h"

HELPER void add_row(T2 *columns, GLOBAL const uint4 *row, GLOBAL const uint4 *factor_row, int op)
{
    vector loaded;
    vector factors;
    loaded.bits = *row;
    factors.bits = *factor_row;
    FOR_UNROLLED (int c = 0; c < VECTOR_LENGTH; c++)
        columns[c] = COMBINE(op, columns[c], (T2)TERM(loaded.at[c], factors.at[c]));
}

/* This thread's columns of a tile that has count elements. */
HELPER T2 fold_columns(GLOBAL const T *tile, GLOBAL const T *factors, int count, int op)
{
    const int first = ITEM / ROW_VECTORS * (REDUCE_ROWS * ROW_VECTORS) + ITEM % ROW_VECTORS;
    GLOBAL const uint4 *rows = (GLOBAL const uint4 *)tile + first;
    GLOBAL const uint4 *factor_rows = (GLOBAL const uint4 *)factors + first;
    T2 columns[VECTOR_LENGTH];
    FOR_UNROLLED (int c = 0; c < VECTOR_LENGTH; c++)
        columns[c] = (T2)TYPED(identity)(op);
    if (count < TILE_LENGTH || !IS_ALIGNED(tile) || !IS_ALIGNED(factors)) {
        int i = first * VECTOR_LENGTH;
        for (int row = 0; row < REDUCE_ROWS && i < count; row++) {
            FOR_UNROLLED (int c = 0; c < VECTOR_LENGTH; c++) {
                if (i + c < count)
                    columns[c] = COMBINE(op, columns[c], (T2)TERM(tile[i + c], factors[i + c]));
            }
            i += ROW_VECTORS * VECTOR_LENGTH;
        }
    } else if (op == OP_ADD && T_BITS >= 32) {
        FOR_UNROLLED (int row = 0; row < REDUCE_ROWS; row++)
            add_row(columns, rows + row * ROW_VECTORS, factor_rows + row * ROW_VECTORS, OP_ADD);
    } else {
        FOR_UNROLLED_BY_2 (int row = 0; row < REDUCE_ROWS; row++)
            add_row(columns, rows + row * ROW_VECTORS, factor_rows + row * ROW_VECTORS, op);
    }
    return fold_pairs(columns, VECTOR_LENGTH, op);
}

/* The first item gets the result. Left is the number of elements from tile to the array's end. */
HELPER T2 reduce_tile(IN_LOCAL block_reduce_space *space, GLOBAL const T *tile,
                      GLOBAL const T *factors, trivet_index left, int op)
{
    const int count = left < TILE_LENGTH ? (int)left : TILE_LENGTH;
    return block_reduce(space, fold_columns(tile, factors, count, op), op);
}
