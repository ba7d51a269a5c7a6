/* Filters and resizing on CUDA, beside NPP. */
#include "bench/common/cuda_peers.h"
#include "bench/common/peer_library.h"
#include "bench/image/picture.h"

#include <stdio.h>

/* NPP's constants and layouts, and the driver's numbers for a device's attributes. */
enum {
    REPLICATE = 2,
    MASK_5_BY_5 = 201,
    LINEAR = 2,
    SUPER_SAMPLING = 8
};
enum {
    THREADS_PER_BLOCK = 1,
    SHARED_MEMORY = 8,
    MULTIPROCESSORS = 16,
    THREADS_PER_MULTIPROCESSOR = 39,
    MAJOR = 75,
    MINOR = 76
};

typedef struct pair {
    int x, y;
} pair;

typedef struct rectangle {
    int x, y, width, height;
} rectangle;

typedef struct stream_context {
    void *stream;
    int device, multiprocessors, threads_per_multiprocessor, threads_per_block;
    size_t shared_memory;
    int major, minor;
    unsigned stream_flags;
    int reserved;
} stream_context;

typedef struct peer {
    const picture *p;
    stream_context context;
    void *out;
    void *in;
    void *weights;
    union {
        int (*convolve)(void *, int, pair, pair, void *, int, pair, void *, pair, pair, int,
                        stream_context);
        int (*gaussian)(void *, int, pair, pair, void *, int, pair, int, int, stream_context);
        int (*box)(void *, int, pair, pair, void *, int, pair, pair, pair, int, stream_context);
        int (*resize)(void *, int, pair, rectangle, void *, int, pair, rectangle, int,
                      stream_context);
    } call;
} peer;

static void call_peer(void *data)
{
    const peer *n = data;
    const picture *p = n->p;
    const pair from = {(int)p->in.width, (int)p->in.height};
    const pair to = {(int)p->out.width, (int)p->out.height};
    const pair origin = {0, 0};
    const pair window = {WINDOW_SIDE, WINDOW_SIDE};
    const pair middle = {WINDOW_SIDE / 2, WINDOW_SIDE / 2};
    const int step = (int)p->in.row_bytes;
    if (p->call == CONVOLVE)
        peer_must(n->call.convolve(n->in, step, from, origin, n->out, step, to, n->weights, window,
                                   middle, REPLICATE, n->context));
    else if (p->call == GAUSSIAN)
        peer_must(n->call.gaussian(n->in, step, from, origin, n->out, step, to, MASK_5_BY_5,
                                   REPLICATE, n->context));
    else if (p->call == BOX)
        peer_must(n->call.box(n->in, step, from, origin, n->out, step, to, window, middle,
                              REPLICATE, n->context));
    else
        peer_must(n->call.resize(n->in, step, from, (rectangle){0, 0, from.x, from.y}, n->out,
                                 (int)p->out.row_bytes, to, (rectangle){0, 0, to.x, to.y},
                                 p->call >= SHRINK_BY_AREA ? SUPER_SAMPLING : LINEAR, n->context));
}

static int attribute_of(void *driver, int which)
{
    int (*get)(int *, int, int);
    int value;
    find_function(&get, driver, "cuDeviceGetAttribute");
    peer_must(get(&value, which, 0));
    return value;
}

static void run(picture p, void *library, stream_context context)
{
    const bool is_float = p.in.array.type == TRIVET_F32;
    const char *const stems[] = {is_float ? "FilterBorder" : "FilterBorder32f", "FilterGaussBorder",
                                 "FilterBoxBorder"};
    const char *stem = p.call < SHRINK ? stems[p.call] : "Resize";
    char symbol[64];
    snprintf(symbol, sizeof symbol, "nppi%s_%s_C%zuR_Ctx", stem, is_float ? "32f" : "8u",
             p.in.channels);
    float weights[WINDOW_SIDE * WINDOW_SIDE];
    must(trivet_copy(p.ctx, trivet_host(weights, COUNT_OF(weights)), p.weights.array));
    peer n = {&p, context, peer_copy_of(p.samples, p.bytes), peer_copy_of(p.samples, p.bytes),
              peer_copy_of(weights, sizeof weights)};
    find_function(&n.call, library, symbol);
    compare((row){p.name, NULL, 20, 1}, (contender){"Trivet", call_picture, wait_for_context, &p},
            (contender){"NPP", call_peer, wait_for_cuda, &n});
    peer_free(n.out);
    peer_free(n.in);
    peer_free(n.weights);
    free_picture(&p);
}

void bench_image_on_gpu(const devices *d)
{
    if (!d->cuda)
        return;
    void *filters =
        open_peer("NPP", (const char *const[]){"libnppif.so.13", "libnppif.so.12", NULL});
    if (!filters)
        return;
    void *geometry =
        open_peer("NPP", (const char *const[]){"libnppig.so.13", "libnppig.so.12", NULL});
    void *driver = open_peer("NPP", (const char *const[]){"libcuda.so.1", NULL});
    if (!geometry || !driver)
        return;
    const stream_context context = {.multiprocessors = attribute_of(driver, MULTIPROCESSORS),
                                    .threads_per_multiprocessor =
                                        attribute_of(driver, THREADS_PER_MULTIPROCESSOR),
                                    .threads_per_block = attribute_of(driver, THREADS_PER_BLOCK),
                                    .shared_memory = (size_t)attribute_of(driver, SHARED_MEMORY),
                                    .major = attribute_of(driver, MAJOR),
                                    .minor = attribute_of(driver, MINOR)};
    print_heading("8K images on CUDA, type x channels", d->cuda);
    for (picture_call call = 0; call < PICTURE_CALLS; call++) {
        void *library = call < SHRINK ? filters : geometry;
        run(new_picture(d->cuda, call, TRIVET_U8, 1), library, context);
        run(new_picture(d->cuda, call, TRIVET_U8, 3), library, context);
        run(new_picture(d->cuda, call, TRIVET_U8, 4), library, context);
        run(new_picture(d->cuda, call, TRIVET_F32, 1), library, context);
    }
}
