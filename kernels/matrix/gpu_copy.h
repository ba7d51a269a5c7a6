/* Copies of single elements from global to local memory. An item starts a batch of them, and then
   ends it. Where the GPU can, they go on by themselves after that, so that any number are under
   way. */

#define COPIES_AT_ONCE 8

typedef struct {
    T value;
    uint32_t offset; /* in bytes */
    bool is_wanted;
} copy;

#if TRIVET_CUDA && __CUDA_ARCH__ >= 800

#include "kernels/matrix/gpu_async.h"

HELPER void start_copy(copy *, vector *to, uint32_t offset, const T *from, bool is_wanted)
{
    start_copying_element(local_address_of(to) + offset, from, is_wanted);
}

HELPER void end_copies(vector *, const copy *)
{
}

#define AWAIT_OWN_COPIES() asm volatile("cp.async.wait_all;" : : : "memory")

#else

HELPER void start_copy(copy *started, IN_LOCAL vector *to, uint32_t offset, GLOBAL const T *from,
                       bool is_wanted)
{
    started->value = is_wanted ? *from : 0;
    started->offset = offset;
    started->is_wanted = is_wanted;
}

HELPER void end_copies(IN_LOCAL vector *to, const copy *copies)
{
    FOR_UNROLLED (int k = 0; k < COPIES_AT_ONCE; k++) {
        if (copies[k].is_wanted)
            *(IN_LOCAL T *)((IN_LOCAL uint8_t *)to + copies[k].offset) = copies[k].value;
    }
}

#define AWAIT_OWN_COPIES() (void)0

#endif
