/* The launch ABI: what the library and a kernel's code agree on. Generated code outlives its
   release, so nothing here may change. It includes nothing of ours, so any room can read it. */
#ifndef TRIVET_LANGUAGE_LAUNCH_H
#define TRIVET_LANGUAGE_LAUNCH_H

#if defined(__OPENCL_VERSION__) || defined(__OPENCL_C_VERSION__)
typedef long trivet_index;
#else
#include <stdint.h>
typedef int64_t trivet_index;
#endif

/* A GPU kernel's first argument. Each value follows as it is, and each array as its memory, its
   offset in elements, and its length. The offset of structs or complex numbers is in bytes. */
typedef struct trivet_span {
    trivet_index size[3];
    trivet_index first_group[3];
} trivet_span;

/* The value that follows each image or matrix among a kernel's parameters. */
typedef struct {
    trivet_index width;
    trivet_index height;
    trivet_index channels;
    trivet_index stride; /* elements */
} trivet_shape;

#define TRIVET_SHAPE_OF(image, type)                                                               \
    {                                                                                              \
        (trivet_index)(image).width, (trivet_index)(image).height, (trivet_index)(image).channels, \
            (trivet_index)((image).row_bytes / sizeof(type))                                       \
    }

#define TRIVET_SHAPE_OF_MATRIX(matrix)                                                             \
    {                                                                                              \
        (trivet_index)(matrix).columns, (trivet_index)(matrix).rows, 1,                            \
            (trivet_index)(matrix).row_stride                                                      \
    }

/* The groups of map kernels, in one dimension and in more. From ABI 2, an OpenCL device that cannot
   hold them gets half as long a line, and half as many rows. */
#define TRIVET_LINE_GROUP 256
#define TRIVET_PLANE_GROUP_X 64
#define TRIVET_PLANE_GROUP_Y 4

/* A GPU entry's name is one of these and the kernel's. Where one program holds all of a source's
   variants, an underscore and the variant's number follow. */
#define TRIVET_PLAIN_PREFIX "trivet_gpu_"
#define TRIVET_BATCHED_PREFIX "trivet_batched_"

#endif
