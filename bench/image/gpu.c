/* Filters and resizing on CUDA, beside NPP. */
#include "bench/common/cuda_peers.h"
#include "bench/common/peer_library.h"
#include "bench/image/npp.h"
#include "bench/image/picture.h"

#include <stdio.h>

typedef struct peer {
    const picture *p;
    npp_context context;
    void *out;
    void *in;
    void *weights;
    union {
        void *found;
        int (*convolve)(void *, int, npp_pair, npp_pair, void *, int, npp_pair, void *, npp_pair,
                        npp_pair, int, npp_context);
        int (*gaussian)(void *, int, npp_pair, npp_pair, void *, int, npp_pair, int, int,
                        npp_context);
        int (*box)(void *, int, npp_pair, npp_pair, void *, int, npp_pair, npp_pair, npp_pair, int,
                   npp_context);
        int (*resize)(void *, int, npp_pair, npp_rectangle, void *, int, npp_pair, npp_rectangle,
                      int, npp_context);
    } call;
} peer;

static void call_peer(void *data)
{
    const peer *n = data;
    const picture *p = n->p;
    const npp_pair from = {(int)p->in.width, (int)p->in.height};
    const npp_pair to = {(int)p->out.width, (int)p->out.height};
    const npp_pair origin = {0, 0};
    const npp_pair window = {WINDOW_SIDE, WINDOW_SIDE};
    const npp_pair middle = {WINDOW_SIDE / 2, WINDOW_SIDE / 2};
    const int step = (int)p->in.row_bytes;
    if (p->call == CONVOLVE)
        peer_must(n->call.convolve(n->in, step, from, origin, n->out, step, to, n->weights, window,
                                   middle, NPP_REPLICATE, n->context));
    else if (p->call == GAUSSIAN)
        peer_must(n->call.gaussian(n->in, step, from, origin, n->out, step, to, NPP_MASK_5_BY_5,
                                   NPP_REPLICATE, n->context));
    else if (p->call == BOX)
        peer_must(n->call.box(n->in, step, from, origin, n->out, step, to, window, middle,
                              NPP_REPLICATE, n->context));
    else
        peer_must(n->call.resize(n->in, step, from, (npp_rectangle){0, 0, from.x, from.y}, n->out,
                                 (int)p->out.row_bytes, to, (npp_rectangle){0, 0, to.x, to.y},
                                 p->call >= SHRINK_BY_AREA ? NPP_SUPER_SAMPLING : NPP_LINEAR,
                                 n->context));
}

static void run(picture p, npp_context context)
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
    n.call.found = find_in_npp(symbol);
    peer_must(!n.call.found);
    compare((row){p.name, NULL, 20}, (contender){"Trivet", call_picture, wait_for_context, &p},
            (contender){"NPP", call_peer, wait_for_cuda, &n});
    peer_free(n.out);
    peer_free(n.in);
    peer_free(n.weights);
    free_picture(&p);
}

void bench_image_on_gpu(const devices *d)
{
    const npp_context *context = d->cuda ? open_npp() : NULL;
    if (!context)
        return;
    print_heading("8K images on CUDA, type x channels", d->cuda);
    for (picture_call call = 0; call < PICTURE_CALLS; call++) {
        run(new_picture(d->cuda, call, TRIVET_U8, 1), *context);
        run(new_picture(d->cuda, call, TRIVET_U8, 3), *context);
        run(new_picture(d->cuda, call, TRIVET_U8, 4), *context);
        run(new_picture(d->cuda, call, TRIVET_F32, 1), *context);
    }
}
