/* A bitonic sort of a few vectors, in registers. The keys are taken to run down the columns, so
   that most steps compare whole rows and move no lanes; a transposition comes last. */

HELPER void order_rows(vector *low, vector *high, size_t size)
{
    const vector a = *low;
    *low = min(a, *high, size);
    *high = max(a, *high, size);
}

/* Orders the rows that are 2^(levels - 1) apart, then half as far, and so on. */
HELPER void merge_rows(vector *v, size_t rows, int levels, size_t size)
{
    FOR_UNROLLED (int level = 3; level >= 0; level--) {
        FOR_UNROLLED (size_t r = 0; r < rows; r++) {
            if (level < levels && !(r >> level & 1))
                order_rows(&v[r], &v[r + ((size_t)1 << level)], size);
        }
    }
}

HELPER vector order_lanes(vector v, size_t pattern, size_t bit, size_t size)
{
    const vector other = swap_lanes(v, pattern, size);
    return blend(min(v, other, size), max(v, other, size), bit, size);
}

/* Joins sorted blocks of 2^level columns in pairs, but for the steps within a column. */
HELPER void merge_columns(vector *v, size_t rows, int level, size_t size)
{
    const size_t bit = (size_t)1 << level;
    const size_t mirror = 2 * bit - 1;
    if (rows == 1)
        v[0] = order_lanes(v[0], mirror, bit, size);
    FOR_UNROLLED (size_t r = 0; r < rows / 2; r++) {
        vector low = v[r];
        vector high = swap_lanes(v[rows - 1 - r], mirror, size);
        order_rows(&low, &high, size);
        v[r] = blend(low, high, bit, size);
        v[rows - 1 - r] = swap_lanes(blend(high, low, bit, size), mirror, size);
    }
    FOR_UNROLLED (size_t r = 0; r < rows; r++) {
        FOR_UNROLLED (int lower = 3; lower >= 0; lower--) {
            if (lower < level)
                v[r] = order_lanes(v[r], (size_t)1 << lower, (size_t)1 << lower, size);
        }
    }
}

HELPER void shuffle_rows(vector *v, size_t rows, size_t size)
{
    vector shuffled[NETWORK_ROWS];
    FOR_UNROLLED (size_t r = 0; r < rows / 2; r++) {
        interleave(&shuffled[2 * r], v[r], v[r + rows / 2], size);
    }
    FOR_UNROLLED (size_t r = 0; r < rows; r++) {
        v[r] = shuffled[r];
    }
}

/* Rows is a constant power of two, up to NETWORK_ROWS. */
HELPER void sort_vectors(vector *v, size_t rows, size_t size)
{
    const int row_levels = __builtin_ctzll(rows);
    const int lane_levels = __builtin_ctzll(sizeof(vector) / size);
    FOR_UNROLLED (int level = 0; level < row_levels; level++) {
        FOR_UNROLLED (size_t r = 0; r < rows; r++) {
            if (!(r >> level & 1))
                order_rows(&v[r], &v[r ^ (((size_t)2 << level) - 1)], size);
        }
        merge_rows(v, rows, level, size);
    }
    FOR_UNROLLED (int level = 0; level < lane_levels; level++) {
        merge_columns(v, rows, level, size);
        merge_rows(v, rows, row_levels, size);
    }
    FOR_UNROLLED (int level = 0; level < row_levels; level++) {
        shuffle_rows(v, rows, size);
    }
}
