/* Which tile of which slice of which product a group makes. The groups of one slice come together,
   then the slices of one product. Each slice has its own m rows of c. */

typedef struct {
    trivet_index product;
    trivet_index c_row; /* in the stack of all slices */
    trivet_index row;
    trivet_index column;
    trivet_index term;
    int terms;
} tile_place;

HELPER tile_place place_tile(uint32_t group, int rows, int columns, trivet_index m, trivet_index n,
                             trivet_index k, int slice_length, uint32_t slices)
{
    const uint32_t tiles_down = (uint32_t)((m + rows - 1) / rows);
    const uint32_t tiles_across = (uint32_t)((n + columns - 1) / columns);
    const uint32_t layer = group / (tiles_down * tiles_across);
    const uint32_t tile = group % (tiles_down * tiles_across);
    const uint32_t band_top = tile / tiles_across / BAND_TILES * BAND_TILES;
    const uint32_t band_height = min(tiles_down - band_top, (uint32_t)BAND_TILES);
    const uint32_t in_band = tile - band_top * tiles_across;
    tile_place at;
    at.product = layer / slices;
    at.row = (trivet_index)(band_top + in_band % band_height) * rows;
    at.c_row = layer * m + at.row;
    at.column = (trivet_index)(in_band / band_height) * columns;
    at.term = (trivet_index)(layer % slices) * slice_length;
    at.terms = k - at.term < slice_length ? (int)(k - at.term) : slice_length;
    return at;
}
