/* A filter's tile: its way into local memory, as floats with the border filled in, and the way of
   its results out. Columns count samples, so one kernel serves any number of channels. */
#include "kernels/image/border.h"
#include "kernels/image/gpu_samples.h"
#include "kernels/image/tuning.h"

#define FILTER_GROUP FILTER_GROUP_FOR(TRIVET_COMPILES_SOURCE)
#define ITEM_HEIGHT (TILE_WIDTH * TILE_HEIGHT / FILTER_GROUP)
#define LOADS_AT_ONCE 6
#define EDGE_LOADS_AT_ONCE (TRIVET_COMPILES_SOURCE ? 1 : 4)

/* In quads, for four channels and the worst alignment. */
#define PITCH_FOR(taps) (TILE_WIDTH / 4 + (taps))
#define QUADS_FOR(taps) (PITCH_FOR(taps) * (TILE_HEIGHT + (taps)-1))

typedef struct {
    GLOBAL const uint8_t *first;
    trivet_index row_bytes;
    int type;
    int width;
    int height;
    int channels;
    int border;
    float fill;
    int left; /* of this group's tile */
    int top;
    int rows;
} source;

HELPER source source_of(const image_tiling tiling, uint32_t group, GLOBAL const uint8_t *in,
                        trivet_index row_bytes, int type, int width, int height, int channels,
                        int border, float fill)
{
    const int band = (int)QUOTIENT(group, tiling.by_across);
    const int left = ((int)group - band * tiling.across) * TILE_WIDTH;
    /* The bottom tiles load slowly, so they go first, where others hide that. */
    const int top = band == 0 ? (height - 1) & -tiling.rows : (band - 1) * tiling.rows;
    const source s = {in,     row_bytes, type, width, height,     channels,
                      border, fill,      left, top,   tiling.rows};
    return s;
}

/* The rows of an item's column: ITEM_HEIGHT, unless the tiles are low. */
HELPER int item_height(const source *s)
{
    return s->rows / (FILTER_GROUP / TILE_WIDTH);
}

/* Whether a column has all its sums, after so many rows of a window's first taps. It is a power of
   two, so an unrolled loop has few such tests. */
HELPER bool is_finished(int height, int rows)
{
    return rows >= MIN_TILE_HEIGHT && rows < ITEM_HEIGHT && (rows & (rows - 1)) == 0 &&
           height <= rows;
}

/* Where this item's column of results starts, and how many of them lie in the image. */
HELPER int own_sample(const source *s)
{
    return s->left + ITEM % TILE_WIDTH;
}

HELPER int own_top(const source *s)
{
    return s->top + ITEM / TILE_WIDTH * item_height(s);
}

HELPER int own_rows(const source *s)
{
    return own_sample(s) < s->width * s->channels ? min(s->height - own_top(s), item_height(s)) : 0;
}

HELPER void load_inside(IN_LOCAL quad *to, int pitch, GLOBAL const uint8_t *from,
                        trivet_index row_bytes, int row, int row_step, int rows, int type)
{
    FOR_ROLLED (; row < rows; row += LOADS_AT_ONCE * row_step) {
        int lines[LOADS_AT_ONCE];
        quad held[LOADS_AT_ONCE];
        /* A row past the last is this item's first again, so that nothing waits behind a branch. */
        FOR_UNROLLED (int i = 0; i < LOADS_AT_ONCE; i++) {
            lines[i] = row + i * row_step < rows ? row + i * row_step : row;
            held[i] = load_quad(from + lines[i] * row_bytes, type);
        }
        FOR_UNROLLED (int i = 0; i < LOADS_AT_ONCE; i++)
            WHOLE(to[lines[i] * pitch]) = WHOLE(held[i]);
    }
}

HELPER void load_at_edge(IN_LOCAL quad *to, int pitch, const source *s, const int *columns, int y,
                         int row, int row_step, int rows, int type)
{
    FOR_ROLLED (; row < rows; row += EDGE_LOADS_AT_ONCE * row_step) {
        int lines[EDGE_LOADS_AT_ONCE];
        quad held[EDGE_LOADS_AT_ONCE];
        FOR_UNROLLED (int r = 0; r < EDGE_LOADS_AT_ONCE; r++)
            lines[r] = pixel_for(y + row + r * row_step, s->height, s->border);
        FOR_UNROLLED (int r = 0; r < EDGE_LOADS_AT_ONCE; r++) {
            GLOBAL const uint8_t *from = s->first + max(lines[r], 0) * s->row_bytes;
            FOR_UNROLLED (int i = 0; i < 4; i++)
                LANE(held[r], i) = load_sample(from + max(columns[i], 0) * size_of(type), type);
        }
        FOR_UNROLLED (int r = 0; r < EDGE_LOADS_AT_ONCE; r++, to += row_step * pitch) {
            FOR_UNROLLED (int i = 0; i < 4; i++)
                LANE(held[r], i) = lines[r] < 0 || columns[i] < 0 ? s->fill : LANE(held[r], i);
            if (row + r * row_step < rows)
                WHOLE(*to) = WHOLE(held[r]);
        }
    }
}

/* Loads rows of samples from (x, y) on, where x is a multiple of 4. An item keeps to one column of
   quads. Pitch is in quads too. */
HELPER void load_tile(IN_LOCAL quad *tile, int pitch, const source *s, int x, int y, int quads,
                      int rows)
{
    const int row_step = (uint32_t)FILTER_GROUP / quads;
    const int first_row = (uint32_t)ITEM / quads;
    const int column = ITEM - first_row * quads;
    if (first_row >= row_step)
        return;
    x += 4 * column;
    if (x >= 0 && x + 4 <= s->width * s->channels && y >= 0 && y + rows <= s->height &&
        has_aligned_quads(s->first, s->row_bytes, s->type)) {
        GLOBAL const uint8_t *from = s->first + y * s->row_bytes + x * size_of(s->type);
        if (s->type == TYPE_U8)
            load_inside(tile + column, pitch, from, s->row_bytes, first_row, row_step, rows,
                        TYPE_U8);
        else if (s->type == TYPE_U16)
            load_inside(tile + column, pitch, from, s->row_bytes, first_row, row_step, rows,
                        TYPE_U16);
        else
            load_inside(tile + column, pitch, from, s->row_bytes, first_row, row_step, rows,
                        TYPE_F32);
        return;
    }
    IN_LOCAL quad *to = tile + first_row * pitch + column;
    int columns[4];
    FOR_UNROLLED (int i = 0; i < 4; i++)
        columns[i] = sample_for(x + i, s->width, s->channels, s->border);
    if (s->type == TYPE_U8)
        load_at_edge(to, pitch, s, columns, y, first_row, row_step, rows, TYPE_U8);
    else
        load_at_edge(to, pitch, s, columns, y, first_row, row_step, rows, s->type);
}

/* Loads what a window of taps, starting dx pixels and dy rows away, needs for the whole tile.
   Returns the place of this item's first sample. */
HELPER IN_LOCAL const float *load_window(IN_LOCAL quad *tile, int pitch, const source *s, int dx,
                                         int dy, int taps_across, int taps_down)
{
    const int x = s->left + dx * s->channels;
    const int lead = x & 3;
    const int quads = (lead + TILE_WIDTH + (taps_across - 1) * s->channels + 3) / 4;
    load_tile(tile, pitch, s, x - lead, s->top + dy, quads, s->rows + taps_down - 1);
    return (IN_LOCAL const float *)(tile + ITEM / TILE_WIDTH * item_height(s) * pitch) + lead +
           ITEM % TILE_WIDTH;
}

HELPER void store_rows(GLOBAL uint8_t *to, trivet_index row_bytes, int type, int rows,
                       const float *sums, float scale)
{
    FOR_UNROLLED (int r = 0; r < ITEM_HEIGHT; r++, to += row_bytes) {
        if (is_finished(rows, r))
            break;
        if (r < rows)
            store_sample(to, type, sums[r] * scale);
    }
}

HELPER void store_column(GLOBAL uint8_t *out, trivet_index row_bytes, int type, const source *s,
                         const float *sums, float scale)
{
    const int rows = own_rows(s);
    GLOBAL uint8_t *to = out + own_top(s) * row_bytes + own_sample(s) * size_of(type);
    if (type == TYPE_U8 && rows >= ITEM_HEIGHT)
        store_rows(to, row_bytes, TYPE_U8, ITEM_HEIGHT, sums, scale);
    else if (type == TYPE_U8)
        store_rows(to, row_bytes, TYPE_U8, rows, sums, scale);
    else if (type == TYPE_U16)
        store_rows(to, row_bytes, TYPE_U16, rows, sums, scale);
    else
        store_rows(to, row_bytes, TYPE_F32, rows, sums, scale);
}
