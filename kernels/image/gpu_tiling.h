/* A source includes tiling.h itself, so that its launchers use that definition too. */

/* One past the last has no columns. */
typedef struct {
    int left;
    int top;
    int columns;
    int rows;
} own_tile;

HELPER own_tile tile_of(const image_tiling t, uint32_t number)
{
    const int band = (int)QUOTIENT(number, t.by_across);
    own_tile own;
    own.left = ((int)number - band * t.across) * t.columns;
    own.top = band * t.rows;
    own.columns = own.top < t.height ? min(t.columns, t.width - own.left) : 0;
    own.rows = min(t.rows, t.height - own.top);
    return own;
}

/* For a kernel that has an item for each sample. */
#define START_OWN_SAMPLE(sample, y)                                                                \
    const own_tile samples = tile_of(tiling, (uint32_t)GROUP);                                     \
    const int sample = samples.left + ITEM % SAMPLE_TILE_WIDTH;                                    \
    const int y = samples.top + ITEM / SAMPLE_TILE_WIDTH;                                          \
    if (sample >= tiling.width || y >= tiling.height)                                              \
    return
