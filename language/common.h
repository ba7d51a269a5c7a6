/* The kernel language: what is the same for every compiler. It follows cpu.h or gpu.h. */

#define LENGTH(array) trivet_length_##array
#define HELPER TRIVET_INLINE

#define WIDTH(image) (trivet_shape_##image.width)
#define HEIGHT(image) (trivet_shape_##image.height)
#define CHANNELS(image) (trivet_shape_##image.channels)
#define ROW(image, y) ((image) + (y)*trivet_shape_##image.stride)
#define PIXEL(image, x, y, channel)                                                                \
    (image)[(y)*trivet_shape_##image.stride + (x)*trivet_shape_##image.channels + (channel)]

/* What trivet-kernel writes where a helper takes an array, image or matrix whole. Taking the
   length's address refuses a macro's argument that is more than a name. */
#define TRIVET_WHOLE_ARRAY(array) array, *&(trivet_length_##array)
#define TRIVET_WHOLE_IMAGE(image) image, trivet_length_##image, trivet_shape_##image
#define TRIVET_WHOLE_IMAGE_AND_ITEM(image)                                                         \
    TRIVET_WHOLE_IMAGE(image) TRIVET_ITEM_ARGUMENT(trivet_item_##image)

/* The items of a range that has an IN_COUNT. */
#define TRIVET_COUNTED(count, capacity)                                                            \
    ((count) < 1                                ? 0                                                \
     : (uint64_t)(count) < (uint64_t)(capacity) ? (trivet_index)(count)                            \
                                                : (capacity))

/* Data that every item reads, at file scope. */
#if TRIVET_OPENCL
#define CONSTANT __constant
#elif TRIVET_CUDA
#define CONSTANT static __device__ const
#else
#define CONSTANT static const
#endif
