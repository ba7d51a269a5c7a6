/* The kernel language: what is the same for every compiler. It follows cpu.h or gpu.h. */

#define LENGTH(array) trivet_length_##array
#define HELPER TRIVET_INLINE

#define WIDTH(image) (trivet_shape_##image.width)
#define HEIGHT(image) (trivet_shape_##image.height)
#define CHANNELS(image) (trivet_shape_##image.channels)
#define ROW(image, y) ((image) + (y)*trivet_shape_##image.stride)
#define PIXEL(image, x, y, channel)                                                                \
    (image)[(y)*trivet_shape_##image.stride + (x)*trivet_shape_##image.channels + (channel)]

/* Data that every item reads, at file scope. */
#if TRIVET_OPENCL
#define CONSTANT __constant
#elif TRIVET_CUDA
#define CONSTANT static __device__ const
#else
#define CONSTANT static const
#endif
