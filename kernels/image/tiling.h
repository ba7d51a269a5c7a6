#ifndef TRIVET_KERNELS_IMAGE_TILING_H
#define TRIVET_KERNELS_IMAGE_TILING_H

#include "kernels/common/divisor.h"

/* How an image is cut into tiles, which are numbered row by row. A kernel chooses the unit, such as
   a sample or a pixel. */
typedef struct image_tiling {
    int width;
    int height;
    int columns; /* of a tile */
    int rows;
    int across; /* tiles */
    trivet_divisor by_across;
} image_tiling;

#endif
