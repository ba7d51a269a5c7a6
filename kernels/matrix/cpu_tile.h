/* GEMM's innermost loops, included once for each kind of word T. They need TYPED(vector),
   TYPED(splat) and TYPED(scalar); TYPED(extend), which carries sums on through one
   word; and TYPED(seal), which may correct them by what follows a row of a.
   HAS_TALL_TILES asks for more shapes of tile, which are quicker on small matrices. */

typedef struct TYPED(tile) {
    size_t rows; /* these four are constants, so that the sums stay in registers */
    size_t vectors;
    bool is_ragged; /* its last vector */
    bool is_packed;
    size_t used_rows; /* more than the next smaller tile has. The others repeat the last. */
    part last;
} TYPED(tile);

#define EACH_SUM(tile, r, v)                                                                       \
    EACH_OF (r, (tile).rows)                                                                       \
        EACH_OF (v, (tile).vectors)

HELPER bool TYPED(has_row)(TYPED(tile) tile, size_t r)
{
    const size_t fewest = tile.rows > 4 ? 5 : tile.rows == 4 && tile.vectors == 2 ? 3 : 1;
    return r < fewest || r < tile.used_rows;
}

HELPER TYPED(vector) TYPED(load_from_row)(TYPED(tile) tile, const T *row, size_t v)
{
    return (TYPED(vector))(tile.is_ragged && v + 1 == tile.vectors
                               ? load_part(row + v * LANES, tile.last)
                               : load_words(row + v * LANES));
}

HELPER void TYPED(store_tile)(TYPED(tile) tile, const trivet_tiles *t, T *c,
                              TYPED(vector) held[][MAX_TILE_VECTORS])
{
    const size_t stride = t->c_stride;
    if (t->alpha != 1) {
        const TYPED(vector) alpha = TYPED(splat)(TYPED(scalar)(t->alpha));
        EACH_SUM (tile, r, v)
            held[r][v] *= alpha;
    }
    if (t->beta != 0) {
        const TYPED(vector) beta = TYPED(splat)(TYPED(scalar)(t->beta));
        EACH_SUM (tile, r, v) {
            if (TYPED(has_row)(tile, r))
                held[r][v] += beta * TYPED(load_from_row)(tile, c + r * stride, v);
        }
    }
    EACH_SUM (tile, r, v) {
        if (!TYPED(has_row)(tile, r))
            continue;
        if (tile.is_ragged && v + 1 == tile.vectors)
            store_part(c + r * stride + v * LANES, tile.last, (words)held[r][v]);
        else
            store_words(c + r * stride + v * LANES, (words)held[r][v]);
    }
}

HELPER void TYPED(make_tile)(TYPED(tile) tile, const trivet_tiles *t, T *c, const T *sums,
                             const T *a, const size_t *a_rows, const T *b)
{
    const size_t a_step = tile.is_packed ? 1 : t->a_term_step;
    const size_t b_step = tile.is_packed ? TILE_COLUMNS : t->b_term_step;
    TYPED(vector) held[MAX_TILE_ROWS][MAX_TILE_VECTORS];
    EACH_SUM (tile, r, v)
        held[r][v] = (TYPED(vector)){0};
    if (sums) {
        EACH_SUM (tile, r, v) {
            if (TYPED(has_row)(tile, r))
                held[r][v] = TYPED(load_from_row)(tile, sums + r * t->sums_stride, v);
        }
    }
    /* Not unrolled: gcc then hoists loads, and spills the sums. */
    size_t terms = t->terms;
    do {
        TYPED(vector) term[MAX_TILE_VECTORS];
        EACH_OF (v, tile.vectors)
            term[v] = TYPED(load_from_row)(tile, b + v / 2 * t->b_tile_step, v % 2);
        EACH_SUM (tile, r, v)
            held[r][v] = TYPED(extend)(TYPED(splat)(a[a_rows[r]]), term[v], held[r][v]);
        a += a_step;
        b += b_step;
    } while (--terms > 0);
    EACH_SUM (tile, r, v)
        held[r][v] = TYPED(seal)(held[r][v], a + a_rows[r]);
    TYPED(store_tile)(tile, t, c, held);
}

/* The next tile's results, and a share of the next strip of a. */
HELPER void TYPED(fetch_ahead)(const trivet_tiles *t, const T *results, const T *a, size_t left)
{
    const size_t stride = t->sums ? t->sums_stride : t->c_stride;
    const size_t strip_bytes = sizeof(T) * TILE_ROWS * PACKED_STRIDE;
    const size_t share = strip_bytes / (PANEL_BYTES / sizeof(T) / DEPTH / TILE_COLUMNS);
    if (t->terms < DEPTH / 8)
        return;
    if (left / TILE_COLUMNS * share < strip_bytes)
        trivet_prefetch(a, strip_bytes + left / TILE_COLUMNS * share, share);
    EACH_OF (r, TILE_ROWS)
        trivet_prefetch(results + r * stride, 2 * (size_t)VECTOR_BYTES,
                        2 * (size_t)VECTOR_BYTES + 1);
}

/* Whole strips of rows, or else one short strip. There is one ragged tile, or as many others as
   fit. */
HELPER void TYPED(make_tiles)(TYPED(tile) tile, const trivet_tiles *t, size_t first_row,
                              size_t end_row, size_t first_tile)
{
    const size_t width = (tile.vectors + 1) / 2;
    const size_t end_tile = tile.is_ragged ? first_tile + 1 : t->columns / TILE_COLUMNS;
    const size_t row_step = tile.is_packed ? PACKED_STRIDE : t->a_row_step;
    size_t a_rows[MAX_TILE_ROWS];
    tile.used_rows = tile.is_packed ? tile.rows : trivet_min(tile.rows, end_row - first_row);
    tile.last = part_of(((t->columns - 1) % LANES + 1) * sizeof(T));
    EACH_OF (r, tile.rows)
        a_rows[r] = (TYPED(has_row)(tile, r) ? r : tile.used_rows - 1) * row_step;
    for (size_t i = 0; i < t->count; i++) {
        for (size_t top = first_row; top < end_row; top += tile.rows) {
            T *c = (T *)t->c + i * t->c_step + top * t->c_stride;
            const T *a = (const T *)t->a + i * t->a_step + top * row_step;
            for (size_t j = first_tile; j + width <= end_tile; j += width) {
                const size_t left = j * TILE_COLUMNS;
                const T *sums = t->sums ? (const T *)t->sums + top * t->sums_stride + left : NULL;
                const T *b = (const T *)t->b + i * t->b_step + j * t->b_tile_step;
                if (tile.is_packed)
                    TYPED(fetch_ahead)(t, sums ? sums : c + left, a, left);
                TYPED(make_tile)(tile, t, c + left, sums, a, a_rows, b);
            }
        }
    }
}

#define DEFINE_TILES(name, ...)                                                                    \
    static void TYPED(name)(const trivet_tiles *t, size_t first_row, size_t end_row,               \
                            size_t first_tile)                                                     \
    {                                                                                              \
        TYPED(make_tiles)((TYPED(tile)){__VA_ARGS__}, t, first_row, end_row, first_tile);          \
    }

DEFINE_TILES(packed_tiles, TILE_ROWS, 2, false, true)
DEFINE_TILES(whole_tiles_2, 2, 2, false)
DEFINE_TILES(ragged_tiles_2, 2, 2, true)
#if HAS_TALL_TILES
DEFINE_TILES(whole_tiles_4, 4, 2, false)
DEFINE_TILES(whole_tiles_tall, LOOSE_TILE_ROWS, 2, false)
DEFINE_TILES(ragged_tiles_4, 4, 2, true)
DEFINE_TILES(ragged_tiles_tall, LOOSE_TILE_ROWS, 2, true)
DEFINE_TILES(narrow_tiles_4, 4, 1, true)
DEFINE_TILES(narrow_tiles_8, 8, 1, true)
DEFINE_TILES(narrow_tiles_2, 2, 1, true)
DEFINE_TILES(wide_tiles_1, 1, 8, false)
DEFINE_TILES(wide_tiles_2, 2, 4, false)
#define WHOLE_TILES                                                                                \
    LOOSE_TILE_ROWS, TYPED(whole_tiles_2), TYPED(whole_tiles_4), TYPED(whole_tiles_tall)
#define RAGGED_TILES                                                                               \
    LOOSE_TILE_ROWS, TYPED(ragged_tiles_2), TYPED(ragged_tiles_4), TYPED(ragged_tiles_tall)
#define NARROW_TILES 8, TYPED(narrow_tiles_2), TYPED(narrow_tiles_4), TYPED(narrow_tiles_8)
#else
DEFINE_TILES(narrow_tiles_4, 4, 1, true)
#define WHOLE_TILES 2, TYPED(whole_tiles_2), NULL, TYPED(whole_tiles_2)
#define RAGGED_TILES 2, TYPED(ragged_tiles_2), NULL, TYPED(ragged_tiles_2)
#define NARROW_TILES 4, TYPED(narrow_tiles_4), TYPED(narrow_tiles_4), TYPED(narrow_tiles_4)
#endif

typedef void TYPED(tile_maker)(const trivet_tiles *t, size_t first_row, size_t end_row,
                               size_t first_tile);

HELPER void TYPED(cover_rows)(const trivet_tiles *t, size_t top, size_t first_tile, size_t tallest,
                              TYPED(tile_maker) * of_2, TYPED(tile_maker) * of_4,
                              TYPED(tile_maker) * tall)
{
    size_t rest = (t->rows - top) % tallest;
    /* Two rows have too few chains to keep the multipliers busy, so six lend them two more. */
    const bool borrows = tallest == 6 && rest > 0 && rest <= 2 && t->rows - top > tallest;
    const size_t end = t->rows - rest - (borrows ? tallest : 0);
    if (end > top)
        tall(t, top, end, first_tile);
    if (borrows) {
        of_4(t, end, end + 4, first_tile);
        rest += 2;
    }
    if (rest > 0)
        (rest <= 2 ? of_2 : rest <= 4 ? of_4 : tall)(t, t->rows - rest, t->rows, first_tile);
}

/* One row or two have enough chains only in several tiles. Returns the number that were made. */
HELPER size_t TYPED(make_wide_tiles)(const trivet_tiles *t)
{
    size_t done = 0;
#if HAS_TALL_TILES
    const size_t tiles = t->columns / TILE_COLUMNS;
    if (t->rows == 1 && tiles >= 4) {
        TYPED(wide_tiles_1)(t, 0, 1, 0);
        done = tiles - tiles % 4;
    }
    if (t->rows <= 2 && tiles - done >= 2) {
        TYPED(wide_tiles_2)(t, 0, t->rows, done);
        done = tiles - tiles % 2;
    }
#endif
    (void)t;
    return done;
}

static void TYPED(multiply)(const trivet_tiles *t)
{
    const size_t tiles = t->columns / TILE_COLUMNS;
    const size_t done = TYPED(make_wide_tiles)(t);
    if (done < tiles) {
        const bool is_packed =
            t->a_row_step == PACKED_STRIDE && t->a_term_step == 1 && t->b_term_step == TILE_COLUMNS;
        const size_t packed_rows = is_packed ? t->rows - t->rows % TILE_ROWS : 0;
        if (packed_rows > 0)
            TYPED(packed_tiles)(t, 0, packed_rows, 0);
        TYPED(cover_rows)(t, packed_rows, done, WHOLE_TILES);
    }
    if (t->columns % TILE_COLUMNS > LANES)
        TYPED(cover_rows)(t, 0, tiles, RAGGED_TILES);
    else if (t->columns % TILE_COLUMNS > 0)
        TYPED(cover_rows)(t, 0, tiles, NARROW_TILES);
}

/* Tile after tile, each term's columns together. */
static void TYPED(pack_columns)(void *packed, const trivet_rows *b)
{
    enum {
        TERMS_AT_ONCE = 8
    };
    const size_t terms = b->count;
    const size_t stride = b->stride;
    const size_t whole = b->length - b->length % TILE_COLUMNS;
    for (size_t first = 0; first < terms; first += TERMS_AT_ONCE) {
        const size_t end = trivet_min(first + TERMS_AT_ONCE, terms);
        for (size_t left = 0; left < whole; left += TILE_COLUMNS) {
            for (size_t t = first; t < end; t++) {
                T *to = (T *)packed + left * terms + t * TILE_COLUMNS;
                const T *from = (const T *)b->first + t * stride + left;
                trivet_prefetch(from, TERMS_AT_ONCE * stride * sizeof(T), 2 * (size_t)VECTOR_BYTES);
                store_words(to, load_words(from));
                store_words(to + LANES, load_words(from + LANES));
            }
        }
    }
    for (size_t left = whole; left < b->length; left += LANES) {
        const part p = part_of(trivet_min(b->length - left, LANES) * sizeof(T));
        for (size_t t = 0; t < terms; t++)
            store_words((T *)packed + whole * terms + t * TILE_COLUMNS + left - whole,
                        load_part((const T *)b->first + t * stride + left, p));
    }
}

#undef DEFINE_TILES
#undef EACH_SUM
#undef NARROW_TILES
#undef RAGGED_TILES
#undef WHOLE_TILES
