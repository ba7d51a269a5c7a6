/* GEMM's tiles for a b whose terms are neighbours, for one float type T. With few rows, packing b
   would take longer than using it, so squares of 16 bytes a side are transposed in registers. */

#define SIDE (16 / sizeof(T))

/* Within each 16 bytes, elements of n words from a and b in turn: from the lower or upper half. */
#define LOWER_IN_TURN(i, n)                                                                        \
    ((i) / 4 * 4 + (i) % 4 / (2 * (n)) * (n) + (i) % (n) + (i) / (n) % 2 * VECTOR_WORDS)
#define UPPER_IN_TURN(i, n) (LOWER_IN_TURN(i, n) + 2)

/* Terms t and on, each as a vector of the columns. */
HELPER void TYPED(load_terms)(words *terms, const T *const *columns, size_t t, size_t width)
{
    EACH_OF (i, SIDE) {
        const void *pieces[VECTOR_BYTES / 16];
        EACH_OF (square, VECTOR_BYTES / 16)
            pieces[square] = columns[square * SIDE + i] + t;
        terms[i] = load_pieces(pieces, width * sizeof(T));
    }
    EACH_OF (round, SIDE / 2) {
        words mixed[SIDE];
        EACH_OF (i, SIDE / 2) {
            mixed[2 * i] = SHUFFLE(terms[i], terms[i + SIDE / 2], LOWER_IN_TURN, T_BITS / 32);
            mixed[2 * i + 1] = SHUFFLE(terms[i], terms[i + SIDE / 2], UPPER_IN_TURN, T_BITS / 32);
        }
        EACH_OF (i, SIDE)
            terms[i] = mixed[i];
    }
}

/* A vector of columns, or half of one: the width is a constant. The last column may be repeated.
 * The tile's rows are all there are. */
HELPER void TYPED(make_crosswise_tile)(TYPED(tile) tile, const trivet_tiles *t, size_t product,
                                       size_t left, size_t width)
{
    const size_t used_columns = trivet_min(t->columns - left, LANES);
    const size_t stride = t->b_column_step;
    const size_t a_step = t->a_term_step;
    const T *a = (const T *)t->a + product * t->a_step;
    const T *columns[LANES] = {(const T *)t->b + product * t->b_step + left * stride};
    EACH_OF (i, LANES - 1)
        columns[i + 1] = columns[i] + (i + 1 < used_columns ? stride : 0);
    tile.last = part_of(used_columns * sizeof(T));
    size_t a_rows[CROSSWISE_ROWS];
    TYPED(vector) held[MAX_TILE_ROWS][MAX_TILE_VECTORS];
    EACH_OF (r, tile.rows) {
        const size_t row = TYPED(has_row)(tile, r) ? r : tile.used_rows - 1;
        a_rows[r] = row * t->a_row_step;
        held[r][0] =
            !t->sums
                ? (TYPED(vector)){0}
                : TYPED(load_from_row)(tile, (const T *)t->sums + row * t->sums_stride + left, 0);
    }
    /* The next tile's columns take turns to be fetched, a cache line of each at a time. */
    const size_t ahead = t->columns - left > LANES ? stride * sizeof(T) : 0;
    size_t term = 0;
    for (; t->terms - term >= SIDE; term += SIDE) {
        words terms[SIDE];
        TYPED(load_terms)(terms, columns, term, width);
        EACH_OF (i, (LANES + 3) / 4) {
            if (width == LANES)
                trivet_prefetch(columns[0] + term, (LANES + term / SIDE % 4 + 4 * i) * ahead, 1);
        }
        EACH_OF (i, SIDE) {
            EACH_OF (r, tile.rows)
                held[r][0] =
                    TYPED(extend)(TYPED(splat)(a[a_rows[r]]), (TYPED(vector))terms[i], held[r][0]);
            a += a_step;
        }
    }
    for (; term < t->terms; term++, a += a_step) {
        TYPED(vector) gathered = {0};
        EACH_OF (i, width)
            gathered[i] = columns[i][term];
        EACH_OF (r, tile.rows)
            held[r][0] = TYPED(extend)(TYPED(splat)(a[a_rows[r]]), gathered, held[r][0]);
    }
    TYPED(store_tile)(tile, t, (T *)t->c + product * t->c_step + left, held);
}

static void TYPED(multiply_crosswise)(const trivet_tiles *t)
{
    const TYPED(tile) of_2 = {2, 1, true, false, t->rows};
    const TYPED(tile) of_4 = {4, 1, true, false, t->rows};
    const TYPED(tile) tall = {CROSSWISE_ROWS, 1, true, false, t->rows};
    for (size_t product = 0; product < t->count; product++) {
        for (size_t left = 0; left < t->columns; left += LANES) {
            const bool is_half = VECTOR_BYTES == 64 && t->columns - left <= LANES / 2;
            if (t->rows <= 2 && is_half)
                TYPED(make_crosswise_tile)(of_2, t, product, left, LANES / 2);
            else if (t->rows <= 2)
                TYPED(make_crosswise_tile)(of_2, t, product, left, LANES);
            else if (t->rows <= 4 && is_half)
                TYPED(make_crosswise_tile)(of_4, t, product, left, LANES / 2);
            else if (t->rows <= 4)
                TYPED(make_crosswise_tile)(of_4, t, product, left, LANES);
            else
                TYPED(make_crosswise_tile)(tall, t, product, left, LANES);
        }
    }
}

#undef LOWER_IN_TURN
#undef SIDE
#undef UPPER_IN_TURN
