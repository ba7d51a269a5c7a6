/* One tile in the order of shape.h, for an ACCUMULATOR and its COMBINE. The loops run along rows,
   so the compiler vectorises them without reordering anything. */

#define COLUMNS (REDUCE_ROW_BYTES / sizeof(T))

/* Combines neighbouring pairs until one value is left. Count is a power of two. */
HELPER ACCUMULATOR NAMED(fold)(ACCUMULATOR *values, size_t count, int op)
{
    ACCUMULATOR halved[COLUMNS / 2];
    for (; count >= 4; count /= 4) {
        for (size_t i = 0; i < count / 2; i++)
            halved[i] = COMBINE(op, values[2 * i], values[2 * i + 1]);
        for (size_t i = 0; i < count / 4; i++)
            values[i] = COMBINE(op, halved[2 * i], halved[2 * i + 1]);
    }
    if (count == 2)
        return COMBINE(op, values[0], values[1]);
    return values[0];
}

HELPER ACCUMULATOR NAMED(block)(const T *in, size_t count, bool prefetches, int op)
{
    ACCUMULATOR columns[COLUMNS];
    for (size_t c = 0; c < COLUMNS; c++)
        columns[c] = (ACCUMULATOR)TYPED(identity)(op);
    for (; count >= ROWS_AT_ONCE * COLUMNS; count -= ROWS_AT_ONCE * COLUMNS) {
        if (prefetches)
            trivet_prefetch(in, PREFETCH_BYTES, (size_t)ROWS_AT_ONCE * REDUCE_ROW_BYTES);
        for (size_t c = 0; c < COLUMNS; c++) {
            ACCUMULATOR column = columns[c];
#pragma GCC unroll 4
            for (size_t row = 0; row < ROWS_AT_ONCE; row++)
                column = COMBINE(op, column, (ACCUMULATOR)in[row * COLUMNS + c]);
            columns[c] = column;
        }
        in += ROWS_AT_ONCE * COLUMNS;
    }
    for (size_t done = 0; done < count; done += COLUMNS) {
        const size_t length = trivet_min(count - done, COLUMNS);
        for (size_t c = 0; c < length; c++)
            columns[c] = COMBINE(op, columns[c], (ACCUMULATOR)in[done + c]);
    }
    return NAMED(fold)(columns, COLUMNS, op);
}

HELPER void NAMED(tile)(ACCUMULATOR *result, const T *in, size_t count, int op)
{
    const size_t block_length = REDUCE_ROWS * COLUMNS;
    /* A shorter array is likely to be in the cache, where prefetching halves the speed. */
    const bool is_whole = count == REDUCE_BLOCKS * block_length;
    ACCUMULATOR blocks[REDUCE_BLOCKS];
    for (size_t b = 0, done = 0; b < REDUCE_BLOCKS; b++, done += block_length) {
        blocks[b] = (ACCUMULATOR)TYPED(identity)(op);
        if (done < count)
            blocks[b] =
                NAMED(block)(in + done, trivet_min(count - done, block_length), is_whole, op);
    }
    *result = NAMED(fold)(blocks, REDUCE_BLOCKS, op);
}

#undef ACCUMULATOR
#undef COLUMNS
#undef COMBINE
#undef NAMED
