#include "kernels/image/grids.h"

#include "kernels/common/divisor_host.h"

enum {
    /* These fill one unit of a device. */
    GROUPS_PER_UNIT = 6,
    TEAMS_PER_UNIT = 16
};

trivet_tiles trivet_tile(size_t width, size_t height, size_t columns, size_t rows, uint32_t group)
{
    const size_t across = trivet_divide_up(width, columns);
    return (trivet_tiles){
        {across * trivet_divide_up(height, rows), group},
        {(int)width, (int)height, (int)columns, (int)rows, (int)across, trivet_divisor_of(across)}};
}

size_t trivet_rows_to_fill(const trivet_context *ctx, size_t width, size_t height, size_t columns,
                           size_t max_rows)
{
    return trivet_min(max_rows,
                      trivet_divide_up(trivet_divide_up(width, columns) * height,
                                       (size_t)trivet_abilities_of(ctx)->units * GROUPS_PER_UNIT));
}

trivet_tiles trivet_tile_samples(const trivet_image *image)
{
    return trivet_tile(image->width * image->channels, image->height, SAMPLE_TILE_WIDTH,
                       SAMPLE_TILE_HEIGHT, SAMPLE_GROUP);
}

trivet_tiles trivet_tile_filter(const trivet_context *ctx, const trivet_image *image)
{
    const size_t length = image->width * image->channels;
    size_t rows = MIN_TILE_HEIGHT;
    while (rows < trivet_rows_to_fill(ctx, length, image->height, TILE_WIDTH, TILE_HEIGHT))
        rows *= 2;
    return trivet_tile(length, image->height, TILE_WIDTH, rows,
                       FILTER_GROUP_FOR(trivet_abilities_of(ctx)->compiles_source));
}

trivet_tiles trivet_tile_staging(const trivet_context *ctx, size_t width, size_t height,
                                 size_t unit_bytes)
{
    const size_t teams = (size_t)trivet_abilities_of(ctx)->units * TEAMS_PER_UNIT;
    const size_t turns = trivet_divide_up(width, STAGING_TEAM);
    const size_t max_turns = trivet_min(MAX_STAGED_BYTES / STAGING_TEAM / unit_bytes,
                                        trivet_divide_up(turns * height, teams));
    /* The tiles of a row are made alike. */
    const size_t columns =
        STAGING_TEAM * trivet_divide_up(turns, trivet_divide_up(turns, max_turns));
    trivet_tiles t = trivet_tile(width, height, columns, 1, STAGING_GROUP);
    t.grid.groups = trivet_divide_up(t.grid.groups, STAGING_GROUP / STAGING_TEAM);
    return t;
}
