/* What came of building one OpenCL program for one device, and its place in the cache. */
#ifndef TRIVET_LIB_DEVICE_BINARY_H
#define TRIVET_LIB_DEVICE_BINARY_H

#include "lib/device/context.h"

typedef enum trivet_verdict {
    TRIVET_SOUND,     /* with no bytes, it is to be built from source */
    TRIVET_TOO_LARGE, /* in groups or local memory, for this device */
    TRIVET_BROKEN,    /* the driver refused it, crashed, or gave wrong results */
    TRIVET_TOO_SLOW,
    TRIVET_UNDECIDED /* by a passing cause, such as a lack of memory; never cached */
} trivet_verdict;

/* One allocation. It goes between processes and to the cache as it is. */
typedef struct trivet_binary {
    struct trivet_binary *next;
    uint64_t checksum; /* of all that follows it */
    uint64_t key;
    int64_t time;
    uint64_t conditions; /* a hash of the limits under which it was built */
    uint32_t verdict;
    uint32_t is_plain;
    uint32_t is_blameless; /* the verdict is that on another program, which its trial needs */
    trivet_reason why;
    uint64_t size;
    unsigned char bytes[];
} trivet_binary;

/* Zeroed, or NULL. */
trivet_binary *trivet_new_binary(size_t size);

static inline size_t trivet_whole_size(const trivet_binary *binary)
{
    return offsetof(trivet_binary, bytes) + binary->size;
}

/* From the cache, or else from the helper process. Fails only if the host is out of memory. */
trivet_status trivet_obtain_binary(trivet_context *ctx, const trivet_kernel *kernel,
                                   trivet_binary **binary);

/* So that the next request builds it again. */
void trivet_discard_binary(trivet_context *ctx, const trivet_kernel *kernel);

/* The same, if what is cached is a failure. */
void trivet_discard_failure(trivet_context *ctx, const trivet_kernel *kernel);

#endif
