/* The launches of the kernels that take images. */
#ifndef TRIVET_KERNELS_IMAGE_GRIDS_H
#define TRIVET_KERNELS_IMAGE_GRIDS_H

#include "kernels/image/image.h"
#include "kernels/image/tiling.h"
#include "kernels/image/tuning.h"

/* The arguments by which a kernel takes an image, without and with its type. */
#define TRIVET_ROWS(image) (image).array, (int64_t)(image).row_bytes
#define TRIVET_PICTURE(image) TRIVET_ROWS(image), (int)(image).array.type

/* For a kernel of gpu_pixels.h, with an item for every few rows of each of so many columns. */
trivet_grid trivet_grid_of_pixels(size_t columns, size_t rows);

/* For a kernel of gpu_tile.h. */
trivet_grid trivet_grid_of_filter(const trivet_context *ctx, const trivet_image *image);

trivet_grid trivet_grid_of_tiles(image_tiling tiling, uint32_t group);

/* Tiles have so many rows, or fewer if the image would not fill the device. */
image_tiling trivet_tile_image(const trivet_context *ctx, size_t width, size_t height,
                               size_t columns, size_t max_rows);

/* For a kernel of gpu_staging.h. A unit has so many bytes in all its images together, and lies in
   so many of their rows. */
image_tiling trivet_plan_staging(const trivet_context *ctx, size_t width, size_t height,
                                 size_t unit_bytes, size_t unit_rows);

#define TRIVET_STAGING_GRID(tiling) trivet_grid_of_tiles(tiling, STAGING_GROUP)

#endif
