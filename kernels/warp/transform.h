#ifndef TRIVET_KERNELS_WARP_TRANSFORM_H
#define TRIVET_KERNELS_WARP_TRANSFORM_H

/* The rows of a matrix, which give u, v and w. An affine one has a w of 1, and needs no division.
 */
typedef struct plane_transform {
    float rows[9];
    int is_affine;
} plane_transform;

#endif
