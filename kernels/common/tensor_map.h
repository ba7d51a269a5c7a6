/* Work in which each element of a tensor comes from the same element of up to three others. */
#ifndef TRIVET_KERNELS_COMMON_TENSOR_MAP_H
#define TRIVET_KERNELS_COMMON_TENSOR_MAP_H

#include "kernels/common/loop.h"
#include "kernels/common/walk.h"

typedef struct trivet_tensor_map {
    int how;       /* for the loop and the kernel */
    double effort; /* as a job's, for one element; 0 if the work is as quick as its memory */
    /* Its details are the third input, as a trivet_loop_input. */
    trivet_loop *loop;
    /* Of a kernel whose parameters are a trivet_walk and then the operands. It is built for
       unsigned integers, and for floats if it computes with them. */
    const trivet_variant *variants;
    /* Optional: GPU work for operands that are arrays, with how as its details. */
    trivet_work *on_arrays;
} trivet_tensor_map;

/* For a job's work. The first operand is the output, and the others are broadcast to it. They are
   all tensors or all arrays, and any input may be a scalar. The last has the work's type. */
trivet_status trivet_map_tensors(trivet_context *ctx, const trivet_tensor_map *map,
                                 const trivet_operand *operands, size_t count);

/* The same for tensors of one shape, on a GPU. It may change them. */
trivet_status trivet_map_on_gpu(trivet_context *ctx, const trivet_tensor_map *map,
                                trivet_tensor *tensors, size_t count);

/* Such operands as tensors of one shape, in as few axes as will do. */
void trivet_merge_map_operands(trivet_tensor *tensors, const trivet_operand *operands,
                               size_t count);

/* The two halves of a map, for tensors that trivet_merge_axes has given. On a GPU, none may span
   more than WALK_MAX_BYTES. */
void trivet_map_in_strips(const trivet_cpu *cpu, const trivet_tensor_map *map,
                          const trivet_tensor *tensors, size_t count);
trivet_status trivet_map_by_walk(trivet_context *ctx, const trivet_tensor_map *map,
                                 const trivet_tensor *tensors, size_t count);

/* Of such a tensor that is transposed, the axis along which it runs through memory; else its rank.
   That axis is longer than max_channels, and more than max_streams runs lie inside it. */
size_t trivet_crossing_axis(const trivet_tensor *tensor, size_t max_channels, size_t max_streams);

#endif
