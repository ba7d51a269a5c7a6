/* What came of building one OpenCL program for one device. */
#ifndef TRIVET_LIB_DEVICE_BINARY_H
#define TRIVET_LIB_DEVICE_BINARY_H

#include "lib/device/context.h"

#include <stdlib.h>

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
static inline trivet_binary *trivet_new_binary(size_t size)
{
    trivet_binary *binary = size <= PTRDIFF_MAX / 2 ? calloc(1, sizeof *binary + size) : NULL;
    if (binary)
        binary->size = size;
    return binary;
}

static inline size_t trivet_whole_size(const trivet_binary *binary)
{
    return offsetof(trivet_binary, bytes) + binary->size;
}

typedef trivet_status trivet_binary_source(trivet_context *ctx, const trivet_kernel *kernel,
                                           trivet_binary **binary);

#endif
