/* A group's reduction of one tile of T to one T2. The includer's TERM(element, factor) is what
   is reduced; a plain reduction ignores the factors, and never loads them. */
#include "kernels/common/combine.h"
#include "kernels/common/gpu.h"
#include "kernels/reduce/shape.h"

#define ROW_VECTORS (REDUCE_ROW_BYTES / VECTOR_BYTES)
#define TILE_LENGTH (REDUCE_TILE_BYTES * 8 / T_BITS)
#define FOLD_WIDTH 16

/* Only sums widen. */
#if T2_BITS > T_BITS
#define COMBINE(op, a, b) ((a) + (b))
#else
#define COMBINE(op, a, b) TYPED(combine)(op, a, b)
#endif

HELPER T2 fold_pairs(T2 *values, int count, int op)
{
    UNROLLED for (int step = 1; step < count; step *= 2)
    {
        UNROLLED for (int i = 0; i < count; i += 2 * step) values[i] =
            COMBINE(op, values[i], values[i + step]);
    }
    return values[0];
}

HELPER void add_row(T2 *columns, GLOBAL const uint4 *row, GLOBAL const uint4 *factor_row, int op)
{
    vector loaded;
    vector factors;
    loaded.bits = *row;
    factors.bits = *factor_row;
    UNROLLED for (int c = 0; c < VECTOR_LENGTH; c++) columns[c] =
        COMBINE(op, columns[c], (T2)TERM(loaded.at[c], factors.at[c]));
}

/* This thread's columns of a tile that has count elements. */
HELPER T2 fold_columns(GLOBAL const T *tile, GLOBAL const T *factors, int count, int op)
{
    const int first = ITEM / ROW_VECTORS * (REDUCE_ROWS * ROW_VECTORS) + ITEM % ROW_VECTORS;
    GLOBAL const uint4 *rows = (GLOBAL const uint4 *)tile + first;
    GLOBAL const uint4 *factor_rows = (GLOBAL const uint4 *)factors + first;
    T2 columns[VECTOR_LENGTH];
    UNROLLED for (int c = 0; c < VECTOR_LENGTH; c++) columns[c] = (T2)TYPED(identity)(op);
    if (count < TILE_LENGTH || !IS_ALIGNED(tile) || !IS_ALIGNED(factors)) {
        int i = first * VECTOR_LENGTH;
        for (int row = 0; row < REDUCE_ROWS && i < count; row++) {
            UNROLLED for (int c = 0; c < VECTOR_LENGTH; c++)
            {
                if (i + c < count)
                    columns[c] = COMBINE(op, columns[c], (T2)TERM(tile[i + c], factors[i + c]));
            }
            i += ROW_VECTORS * VECTOR_LENGTH;
        }
    } else if (op == OP_ADD && T_BITS >= 32) {
        UNROLLED for (int row = 0; row < REDUCE_ROWS; row++)
            add_row(columns, rows + row * ROW_VECTORS, factor_rows + row * ROW_VECTORS, OP_ADD);
    } else {
        _Pragma("unroll 2") for (int row = 0; row < REDUCE_ROWS; row++)
            add_row(columns, rows + row * ROW_VECTORS, factor_rows + row * ROW_VECTORS, op);
    }
    return fold_pairs(columns, VECTOR_LENGTH, op);
}

HELPER T2 fold_local(IN_LOCAL const T2 *values, int op)
{
    T2 held[FOLD_WIDTH];
    UNROLLED for (int i = 0; i < FOLD_WIDTH; i++) held[i] = values[i];
    return op == OP_ADD ? fold_pairs(held, FOLD_WIDTH, OP_ADD) : fold_pairs(held, FOLD_WIDTH, op);
}

typedef struct {
    T2 of_items[REDUCE_GROUP];
    T2 of_folds[FOLD_WIDTH];
} folds;

/* The first item gets the result. Left is the number of elements from tile to the array's end. */
HELPER T2 reduce_tile(IN_LOCAL folds *f, GLOBAL const T *tile, GLOBAL const T *factors,
                      trivet_index left, int op)
{
    const int count = left < TILE_LENGTH ? (int)left : TILE_LENGTH;
    f->of_items[ITEM] = fold_columns(tile, factors, count, op);
    BARRIER();
    if (ITEM < FOLD_WIDTH)
        f->of_folds[ITEM] = fold_local(f->of_items + ITEM * FOLD_WIDTH, op);
    BARRIER();
    return ITEM == 0 ? fold_local(f->of_folds, op) : 0;
}
