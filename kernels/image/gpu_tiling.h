/* A source includes tiling.h itself, so that its launchers use that definition too. */

/* The part of the tiling that is this group's. */
typedef struct {
    int left;
    int top;
    int columns;
    int rows;
} own_tile;

HELPER own_tile tile_of(const image_tiling t, uint32_t group)
{
    const uint32_t across = (uint32_t)(t.width + t.columns - 1) / (uint32_t)t.columns;
    own_tile own;
    own.left = (int)(group % across) * t.columns;
    own.top = (int)(group / across) * t.rows;
    own.columns = min(t.columns, t.width - own.left);
    own.rows = min(t.rows, t.height - own.top);
    return own;
}
