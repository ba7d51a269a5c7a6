#include "kernels/image/grids.h"

enum {
    /* In a row of a staged tile, for each item. Shorter rows would spend more on their ends. */
    USUAL_ITEM_BYTES = 8,
    MAX_STAGED_ROWS = 32,
    MAX_STAGED_IMAGES = 5,
    GROUPS_PER_UNIT = 4
};

trivet_grid trivet_grid_of_pixels(size_t columns, size_t rows)
{
    return (trivet_grid){trivet_divide_up(columns, PIXEL_GROUP_WIDTH) *
                             trivet_divide_up(rows, PIXEL_GROUP_HEIGHT),
                         PIXEL_GROUP};
}

trivet_grid trivet_grid_of_filter(const trivet_context *ctx, const trivet_image *image)
{
    return (trivet_grid){trivet_divide_up(image->width * image->channels, TILE_WIDTH) *
                             trivet_divide_up(image->height, TILE_HEIGHT),
                         FILTER_GROUP_FOR(trivet_abilities_of(ctx)->compiles_source)};
}

trivet_grid trivet_grid_of_tiles(image_tiling tiling, uint32_t group)
{
    return (trivet_grid){trivet_divide_up((size_t)tiling.width, (size_t)tiling.columns) *
                             trivet_divide_up((size_t)tiling.height, (size_t)tiling.rows),
                         group};
}

image_tiling trivet_tile_image(const trivet_context *ctx, size_t width, size_t height,
                               size_t columns, size_t max_rows)
{
    const size_t rows = trivet_divide_up(trivet_divide_up(width, columns) * height,
                                         (size_t)trivet_abilities_of(ctx)->units * GROUPS_PER_UNIT);
    return (image_tiling){(int)width, (int)height, (int)columns, (int)trivet_min(rows, max_rows)};
}

image_tiling trivet_plan_staging(const trivet_context *ctx, size_t width, size_t height,
                                 size_t unit_bytes, size_t unit_rows)
{
    const size_t columns = STAGING_GROUP * trivet_min(trivet_max(USUAL_ITEM_BYTES / unit_bytes, 1),
                                                      trivet_divide_up(width, STAGING_GROUP));
    const size_t fitting = (STAGING_BYTES - MAX_STAGED_IMAGES * STAGED_IMAGE_PADDING) /
                           (columns * unit_bytes + unit_rows * STAGED_ROW_PADDING);
    return trivet_tile_image(ctx, width, height, columns, trivet_min(fitting, MAX_STAGED_ROWS));
}
