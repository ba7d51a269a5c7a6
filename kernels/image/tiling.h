#ifndef TRIVET_KERNELS_IMAGE_TILING_H
#define TRIVET_KERNELS_IMAGE_TILING_H

/* How an image is cut into a tile for each group. A kernel chooses the unit, such as a sample or a
   pixel. */
typedef struct image_tiling {
    int width;
    int height;
    int columns; /* of a tile */
    int rows;
} image_tiling;

#endif
