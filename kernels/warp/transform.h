#ifndef TRIVET_KERNELS_WARP_TRANSFORM_H
#define TRIVET_KERNELS_WARP_TRANSFORM_H

/* A GPU's group is a square of items, and each has a pixel in each quarter of its tile. */
#define WARP_GROUP_SIDE 16
#define WARP_GROUP 256
#define WARP_TILE_SIDE 32

/* The rows of a matrix, which give u, v and w. An affine one has a w of 1, and needs no division.
 */
typedef struct plane_transform {
    float rows[9];
    int is_affine;
} plane_transform;

#endif
