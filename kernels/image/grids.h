/* The launches of the kernels that take images. */
#ifndef TRIVET_KERNELS_IMAGE_GRIDS_H
#define TRIVET_KERNELS_IMAGE_GRIDS_H

#include "kernels/image/image.h"
#include "kernels/image/tiling.h"
#include "kernels/image/tuning.h"

/* The arguments by which a kernel takes an image, without and with its type. */
#define TRIVET_ROWS(image) (image).array, (int64_t)(image).row_bytes
#define TRIVET_PICTURE(image) TRIVET_ROWS(image), (int)(image).array.type

typedef struct trivet_tiles {
    trivet_grid grid;
    image_tiling tiling;
} trivet_tiles;

/* With a group for each. */
trivet_tiles trivet_tile(size_t width, size_t height, size_t columns, size_t rows, uint32_t group);

/* So many, or fewer if the tiles would not fill the device. A small image takes as long as a tile.
 */
size_t trivet_rows_to_fill(const trivet_context *ctx, size_t width, size_t height, size_t columns,
                           size_t max_rows);

/* For a kernel that has an item for each sample. */
trivet_tiles trivet_tile_samples(const trivet_image *image);

/* For a kernel of gpu_tile.h. */
trivet_tiles trivet_tile_filter(const trivet_context *ctx, const trivet_image *image);

/* Its loads start at a multiple of four samples, so up to three more come first. */
#define MIN_LOADED_WIDTH (3 + TILE_WIDTH)

/* The quads in a row of its tile. */
static inline size_t trivet_tile_pitch(size_t taps, size_t channels)
{
    return trivet_divide_up(MIN_LOADED_WIDTH + (taps - 1) * channels, 4);
}

/* For a kernel of gpu_staging.h, where a unit has at most so many bytes of one row. */
trivet_tiles trivet_tile_staging(const trivet_context *ctx, size_t width, size_t height,
                                 size_t unit_bytes);

#endif
