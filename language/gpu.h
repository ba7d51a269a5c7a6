/* The kernel language in CUDA and in OpenCL C 1.2. */
#define TRIVET_CPU 0

#ifdef __CUDACC__

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stddef.h>
#include <stdint.h>

#define TRIVET_CUDA 1
#define TRIVET_OPENCL 0
/* What the device can do, as lib/backend/abilities.h tells it to the host. */
#define TRIVET_HAS_F64 1
#define TRIVET_REGISTERS 255
#define TRIVET_SUBGROUP_WIDTH 32
#define TRIVET_HAS_FORWARD_PROGRESS 1
#define TRIVET_COMPILES_SOURCE 0
#define TRIVET_INLINE static __device__ __forceinline__
#define TRIVET_RESTRICT __restrict__
#define TRIVET_BOUNDS(items) __launch_bounds__(items)
#define TRIVET_ENTRY(name, x, y)                                                                   \
    extern "C" __global__ void TRIVET_BOUNDS((x) * (y)) TRIVET_SYMBOL(name)
#define TRIVET_ITEM_ID(d) ((int)((d) == 0 ? threadIdx.x : threadIdx.y))
#define TRIVET_LAUNCH_GROUP(d) ((d) == 0 ? blockIdx.x : (d) == 1 ? blockIdx.y : blockIdx.z)
#define TRIVET_BARRIER() __syncthreads()
#define TRIVET_FULL_BARRIER() __syncthreads()
#define GLOBAL
/* Aligned, so that loads of neighbouring elements can be merged. */
#define LOCAL __shared__ __align__(16)
#define IN_LOCAL

#else

#pragma OPENCL FP_CONTRACT OFF
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define TRIVET_HAS_F64 1
#else
#define TRIVET_HAS_F64 0
#endif

/* Macros, since some drivers declare these names and some do not. */
#define int8_t char
#define uint8_t uchar
#define int16_t short
#define uint16_t ushort
#define int32_t int
#define uint32_t uint
#define int64_t long
#define uint64_t ulong
#ifdef __clang__
#define offsetof(type, member) __builtin_offsetof(type, member)
/* The drivers' own has other bits than C's. */
#undef NAN
#define NAN __builtin_nanf("")
#else
#define offsetof(type, member) ((size_t) & ((type *)0)->member)
#endif

#define TRIVET_CUDA 0
#define TRIVET_OPENCL 1
#ifndef TRIVET_REGISTERS
#define TRIVET_REGISTERS 0
#endif
#define TRIVET_SUBGROUP_WIDTH 1
#define TRIVET_HAS_FORWARD_PROGRESS 0
#define TRIVET_COMPILES_SOURCE 1
#define TRIVET_INLINE static inline __attribute__((always_inline))
#define TRIVET_RESTRICT restrict
#define TRIVET_ENTRY(name, x, y)                                                                   \
    __kernel __attribute__((reqd_work_group_size(x, y, 1))) void TRIVET_SYMBOL(name)
#define TRIVET_ITEM_ID(d) ((int)get_local_id(d))
#define TRIVET_LAUNCH_GROUP(d) ((uint)get_group_id(d))
#define TRIVET_BARRIER() barrier(CLK_LOCAL_MEM_FENCE)
#define TRIVET_FULL_BARRIER() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define sqrtf trivet_sqrtf
#define GLOBAL __global
#define LOCAL __local __attribute__((aligned(16)))
#define IN_LOCAL __local

#ifdef TRIVET_SMALL_GROUPS
#undef TRIVET_LINE_GROUP
#undef TRIVET_PLANE_GROUP_Y
#define TRIVET_LINE_GROUP 128
#define TRIVET_PLANE_GROUP_Y 2
#endif

#endif

/* The device's own overloads, named before a source can give these names their C meanings. */
TRIVET_INLINE float trivet_clamp_f32(float x, float low, float high)
{
    return fmin(fmax(x, low), high);
}

TRIVET_INLINE float trivet_fma_f32(float a, float b, float c)
{
    return fma(a, b, c);
}

#if TRIVET_HAS_F64
TRIVET_INLINE double trivet_fma_f64(double a, double b, double c)
{
    return fma(a, b, c);
}
#endif

/* A GPU has no interior, so READ_PIXEL need not know its item. */
#define TRIVET_DECLARE_ITEM
#define TRIVET_POINT_TO_ITEM(name, note)
#define TRIVET_ITEM_PARAMETER(name)
#define TRIVET_ITEM_ARGUMENT(name)
#define TRIVET_MAYBE_UNUSED

#define TRIVET_GROUP_ID(d) (trivet_where.first_group[d] + TRIVET_LAUNCH_GROUP(d))

/* One thread's items: a group's width apart along a line, else in neighbouring rows. */
typedef struct trivet_items {
    trivet_index size[3];
    trivet_index first[3];
    int count;
} trivet_items;

TRIVET_INLINE trivet_items trivet_items_of(const trivet_span trivet_where, int dimensions,
                                           int count)
{
    /* Member by member, since a nested initialiser crashes Mesa 22. */
    trivet_items at;
    at.size[0] = trivet_where.size[0];
    at.size[1] = trivet_where.size[1];
    at.size[2] = trivet_where.size[2];
    at.first[1] = at.first[2] = 0;
    at.count = count;
    if (dimensions == 1) {
        at.first[0] = TRIVET_GROUP_ID(0) * (TRIVET_LINE_GROUP * count) + TRIVET_ITEM_ID(0);
    } else {
        at.first[0] = TRIVET_GROUP_ID(0) * TRIVET_PLANE_GROUP_X + TRIVET_ITEM_ID(0);
        at.first[1] = (TRIVET_GROUP_ID(1) * TRIVET_PLANE_GROUP_Y + TRIVET_ITEM_ID(1)) * count;
        at.first[2] = TRIVET_GROUP_ID(2);
    }
    return at;
}

/* A line that a count cuts short may end inside a batch. */
TRIVET_INLINE trivet_items trivet_cut_batch(trivet_items at)
{
    if (at.first[0] + (at.count - 1) * TRIVET_LINE_GROUP >= at.size[0])
        at.count = at.first[0] < at.size[0]
                       ? (int)(at.size[0] - at.first[0] - 1) / TRIVET_LINE_GROUP + 1
                       : 0;
    return at;
}

/* Batches are launched only where they are whole along their own axis. */
TRIVET_INLINE bool trivet_is_inside(const trivet_items at, int dimensions)
{
    if (dimensions == 1)
        return at.count > 1 || at.first[0] < at.size[0];
    return at.first[0] < at.size[0] && (at.count > 1 || at.first[1] < at.size[1]);
}

/* An item may change its indices, so each gets them afresh. */
#define EACH(x)                                                                                    \
    for (trivet_index trivet_done = trivet_EACH_needs_KERNEL, x = trivet_at.first[0];              \
         trivet_done < trivet_at.count;                                                            \
         trivet_done++, x = trivet_at.first[0] + trivet_done * TRIVET_LINE_GROUP, (void)x)
#define EACH_2D(x, y)                                                                              \
    for (trivet_index trivet_done = trivet_EACH_2D_needs_KERNEL_2D, x = trivet_at.first[0],        \
                      y = trivet_at.first[1];                                                      \
         trivet_done < trivet_at.count; trivet_done++, x = trivet_at.first[0],                     \
                      y = trivet_at.first[1] + trivet_done, (void)x, (void)y)
#define EACH_3D(x, y, z)                                                                           \
    for (trivet_index trivet_done = trivet_EACH_3D_needs_KERNEL_3D, x = trivet_at.first[0],        \
                      y = trivet_at.first[1], z = trivet_at.first[2];                              \
         trivet_done < trivet_at.count;                                                            \
         trivet_done++, x = trivet_at.first[0], y = trivet_at.first[1] + trivet_done,              \
                      z = trivet_at.first[2], (void)x, (void)y, (void)z)
