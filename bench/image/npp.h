/* NPP, opened at run time, and its layouts and constants. */
#ifndef TRIVET_BENCH_IMAGE_NPP_H
#define TRIVET_BENCH_IMAGE_NPP_H

#include <trivet.h>

TRIVET_BEGIN_DECLARATIONS

enum {
    NPP_REPLICATE = 2,
    NPP_MASK_3_BY_3 = 200,
    NPP_MASK_5_BY_5 = 201
};
enum {
    NPP_NEAREST = 1,
    NPP_LINEAR = 2,
    NPP_CUBIC = 4,
    NPP_CATMULL_ROM = 6,
    NPP_SUPER_SAMPLING = 8,
    NPP_LANCZOS = 16
};

typedef struct npp_pair {
    int x, y;
} npp_pair;

typedef struct npp_rectangle {
    int x, y, width, height;
} npp_rectangle;

typedef struct npp_context {
    void *stream;
    int device, multiprocessors, threads_per_multiprocessor, threads_per_block;
    size_t shared_memory;
    int major, minor;
    unsigned stream_flags;
    int reserved;
} npp_context;

/* For the first GPU's default stream. NULL, after saying so once, if NPP is not installed. */
const npp_context *open_npp(void);

/* NULL if NPP has no such function. */
void *find_in_npp(const char *name);

TRIVET_END_DECLARATIONS

#endif
