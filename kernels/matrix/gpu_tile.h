/* A group makes a tile of one slice of one product. The including file sets the tile's shape.

   Local memory holds two panels of each factor: while items multiply from one, the next is on its
   way to the other. Registers likewise hold two terms. Each sum is one chain of fused
   multiply-adds in ascending order, so the tile's shape does not show in the result. */
#include "kernels/matrix/gpu_panel.h"
#include "kernels/matrix/gpu_place.h"
#include "kernels/matrix/gpu_stream_k.h"
#include "kernels/matrix/scale.h"

/* 32 neighbouring items stand 4 down by 8 across, and own vectors that are as many apart. */
#define LANES_DOWN 4
#define LANES_ACROSS 8
#define LANES (LANES_DOWN * LANES_ACROSS)
#define ITEM_SUMS (ITEM_ROWS * ITEM_COLUMNS)
#define ROW_VECTORS (ITEM_ROWS / VECTOR_LENGTH)
#define COLUMN_VECTORS (ITEM_COLUMNS / VECTOR_LENGTH)
#define STAGE_VECTORS (PANEL_VECTORS(TILE_ROWS) + PANEL_VECTORS(TILE_COLUMNS))
#define TILE_LOCAL_VECTORS (2 * STAGE_VECTORS)

/* In vectors. Lanes pair up on both factors, which halves the cost of a 16-byte local load. */
HELPER int first_row_vector(void)
{
    const int team = ITEM / LANES / (TILE_COLUMNS / ITEM_COLUMNS / LANES_ACROSS);
    return team * LANES_DOWN * ROW_VECTORS + ITEM % 2 + ITEM % LANES / 16 * 2;
}

HELPER int first_column_vector(void)
{
    const int team = ITEM / LANES % (TILE_COLUMNS / ITEM_COLUMNS / LANES_ACROSS);
    return team * LANES_ACROSS * COLUMN_VECTORS + ITEM / 2 % LANES_ACROSS;
}

typedef struct {
    vector of_a[ROW_VECTORS];
    vector of_b[COLUMN_VECTORS];
} one_term;

typedef struct {
    vector of_a[FETCHES(TILE_ROWS)];
    vector of_b[FETCHES(TILE_COLUMNS)];
} in_flight;

HELPER void read_term(one_term *t, IN_LOCAL const vector *stage, int term, bool by_vectors)
{
    IN_LOCAL const vector *of_a = stage + first_row_vector();
    IN_LOCAL const vector *of_b = stage + PANEL_VECTORS(TILE_ROWS) + first_column_vector();
    FOR_UNROLLED (int v = 0; v < ROW_VECTORS; v++)
        t->of_a[v].bits = of_a[term_start(term, TILE_ROWS, by_vectors) + v * LANES_DOWN].bits;
    FOR_UNROLLED (int v = 0; v < COLUMN_VECTORS; v++)
        t->of_b[v].bits = of_b[term_start(term, TILE_COLUMNS, by_vectors) + v * LANES_ACROSS].bits;
}

/* Back and forth, so that each multiply-add shares a register with the one before. */
HELPER void add_term(T *sums, const one_term *t)
{
    FOR_UNROLLED (int r = 0; r < ITEM_ROWS; r++) {
        FOR_UNROLLED (int step = 0; step < ITEM_COLUMNS; step++) {
            const int c = r % 2 ? ITEM_COLUMNS - 1 - step : step;
            sums[r * ITEM_COLUMNS + c] = MULTIPLY_ADD(
                t->of_a[r / VECTOR_LENGTH].at[r % VECTOR_LENGTH],
                t->of_b[c / VECTOR_LENGTH].at[c % VECTOR_LENGTH], sums[r * ITEM_COLUMNS + c]);
        }
    }
}

/* Missing terms are -0 times +0, which changes no sum, not even the sign of a zero. */
HELPER void fetch_panels(in_flight *held, mover *a, mover *b, bool by_vectors, bool is_first,
                         int terms)
{
    fetch(held->of_a, a, TILE_ROWS, by_vectors, is_first, terms, NEUTRAL_SUM);
    fetch(held->of_b, b, TILE_COLUMNS, by_vectors, is_first, terms, 0);
}

HELPER void stash_panels(IN_LOCAL vector *stage, const in_flight *held, const mover *a,
                         const mover *b, bool by_vectors)
{
    stash(stage, held->of_a, a, TILE_ROWS, by_vectors);
    stash(stage + PANEL_VECTORS(TILE_ROWS), held->of_b, b, TILE_COLUMNS, by_vectors);
}

/* The panels' first term is in pair[0], and their last is left in pair[1]. */
HELPER void add_all_but_last(T *sums, one_term *pair, IN_LOCAL const vector *stage, bool by_vectors)
{
#if TRIVET_REGISTERS >= LARGE_REGISTERS
    FOR_UNROLLED (int term = 0; term < TILE_DEPTH - 1; term++) {
        read_term(&pair[(term + 1) % 2], stage, term + 1, by_vectors);
        add_term(sums, &pair[term % 2]);
    }
#else
    /* Given the whole depth at once, other compilers read every term first, and spill. */
    FOR_ROLLED (int term = 1; term < TILE_DEPTH - 1; term += 2) {
        read_term(&pair[1], stage, term, by_vectors);
        add_term(sums, &pair[0]);
        read_term(&pair[0], stage, term + 1, by_vectors);
        add_term(sums, &pair[1]);
    }
    read_term(&pair[1], stage, TILE_DEPTH - 1, by_vectors);
    add_term(sums, &pair[0]);
#endif
}

/* The first panel takes the terms that are left over, so that all the others are whole. */
HELPER void sum_terms(T *sums, IN_LOCAL vector *stages, const source of_a, const source of_b,
                      int terms, bool by_vectors)
{
    mover a = new_mover(of_a, TILE_ROWS, by_vectors);
    mover b = new_mover(of_b, TILE_COLUMNS, by_vectors);
    in_flight held;
    one_term pair[2];
    int stage = 0;
    fetch_panels(&held, &a, &b, by_vectors, true, terms > 0 ? (terms - 1) % TILE_DEPTH + 1 : 0);
    stash_panels(stages, &held, &a, &b, by_vectors);
    BARRIER();
    read_term(&pair[0], stages, 0, by_vectors);
    /* Not a do loop, on which a hint to keep it rolled crashes Mesa's compiler. */
    FOR_ROLLED (;;) {
        terms -= TILE_DEPTH;
        fetch_panels(&held, &a, &b, by_vectors, false, terms);
        /* Large tiles have work enough to hide a late load, and are quicker without this. */
        if (ITEM_SUMS < LARGE_ITEM_ROWS * LARGE_ITEM_COLUMNS)
            START_ALL_LOADS();
        add_all_but_last(sums, pair, stages + stage, by_vectors);
        stage = STAGE_VECTORS - stage;
        stash_panels(stages + stage, &held, &a, &b, by_vectors);
        BARRIER();
        read_term(&pair[0], stages + stage, 0, by_vectors);
        add_term(sums, &pair[1]);
        if (terms <= 0)
            break;
    }
}

HELPER int row_offset(int r)
{
    return r / VECTOR_LENGTH * LANES_DOWN * VECTOR_LENGTH + r % VECTOR_LENGTH;
}

HELPER int column_offset(int c)
{
    return c / VECTOR_LENGTH * LANES_ACROSS * VECTOR_LENGTH + c % VECTOR_LENGTH;
}

HELPER void store_row(GLOBAL T *to, const T *sums, int columns, bool is_whole)
{
    FOR_UNROLLED (int c = 0; c < ITEM_COLUMNS; c += VECTOR_LENGTH) {
        vector results;
        FOR_UNROLLED (int i = 0; i < VECTOR_LENGTH; i++)
            results.at[i] = sums[c + i];
        if (is_whole && column_offset(c) < columns)
            *(GLOBAL uint4 *)(to + column_offset(c)) = results.bits;
    }
    FOR_UNROLLED (int c = 0; c < ITEM_COLUMNS; c++) {
        if (!is_whole && column_offset(c) < columns)
            to[column_offset(c)] = sums[c];
    }
}

HELPER void store_sums(GLOBAL T *tile, trivet_index stride, trivet_index rows_left,
                       trivet_index columns_left, T *sums, T alpha, T beta)
{
    const int rows =
        (rows_left < TILE_ROWS ? (int)rows_left : TILE_ROWS) - first_row_vector() * VECTOR_LENGTH;
    const int columns = (columns_left < TILE_COLUMNS ? (int)columns_left : TILE_COLUMNS) -
                        first_column_vector() * VECTOR_LENGTH;
    const bool is_whole = IS_ALIGNED(tile) && (stride | columns) % VECTOR_LENGTH == 0;
    GLOBAL T *first = tile + (first_row_vector() * stride + first_column_vector()) * VECTOR_LENGTH;
    GLOBAL T *row = first;
    FOR_UNROLLED (int i = 0; i < ITEM_SUMS; i++)
        sums[i] *= alpha;
    if (beta != 0) {
        FOR_UNROLLED (int r = 0; r < ITEM_ROWS; r++) {
            const int present = row_offset(r) < rows ? columns : 0;
            FOR_UNROLLED (int c = 0; c < ITEM_COLUMNS; c++)
                sums[r * ITEM_COLUMNS + c] +=
                    beta * (column_offset(c) < present ? row[column_offset(c)] : 0);
            row += (row_offset(r + 1) - row_offset(r)) * stride;
        }
    }
    row = first;
    FOR_UNROLLED (int r = 0; r < ITEM_ROWS; r++) {
        if (row_offset(r) < rows)
            store_row(row, sums + r * ITEM_COLUMNS, columns, is_whole);
        row += (row_offset(r + 1) - row_offset(r)) * stride;
    }
}

HELPER void multiply_tiles(IN_LOCAL vector *stages, uint32_t group, const products p,
                           const sharing s)
{
    FOR_ROLLED (int index = 0;; index++) {
        const tile_piece piece = piece_of(s, group, p.slice_length, index);
        const tile_place at = place_piece(piece, TILE_ROWS, TILE_COLUMNS, p);
        T sums[ITEM_SUMS];
        start_sums(sums, ITEM_SUMS, TILE_GROUP, s, group, piece);
        const source a = source_of(p.a + at.product * p.a_step, p.a_stride, !(p.transposes & 1),
                                   at.row, p.m, at.term, TILE_ROWS);
        const source b = source_of(p.b + at.product * p.b_step, p.b_stride, p.transposes & 2,
                                   at.column, p.n, at.term, TILE_COLUMNS);
        if (has_whole_vectors(a, at.terms) && has_whole_vectors(b, at.terms))
            sum_terms(sums, stages, a, b, at.terms, true);
        else
            sum_terms(sums, stages, a, b, at.terms, false);
        if (!hand_on(sums, ITEM_SUMS, TILE_GROUP, s, group, piece, p.slice_length))
            store_sums(p.c + at.c_row * p.c_stride + at.column, p.c_stride, p.m - at.row,
                       p.n - at.column, sums, p.alpha, p.beta);
        if (piece.is_last)
            break;
        BARRIER();
    }
}
