/* Blur, resizing and a user's median on one thread, beside OpenCV. That runs in opencv_peer.py,
   which makes one call for each line that it is sent: the exchange takes microseconds, and a call
   milliseconds. */
#include "config.h"

#include "bench/common/peer_library.h"
#include "bench/common/python_peer.h"
#include "bench/image/median_trv.h"
#include "bench/image/picture.h"

#include <stdio.h>

#ifndef OPENCV_PEER
#define OPENCV_PEER "bench/image/opencv_peer.py"
#endif

typedef struct peer {
    python_peer python;
    const picture *row;
} peer;

static void call_peer(void *data)
{
    const peer *p = data;
    fprintf(p->python.requests, "%s, %zu, %zu\n", p->row->name, p->row->out.width,
            p->row->in.width);
    fflush(p->python.requests);
    peer_must(fgetc(p->python.replies) != '\n');
}

static void run(picture p, void (*call)(void *), peer *opencv)
{
    opencv->row = &p;
    compare((row){p.name, NULL, 1}, (contender){"Trivet", call, NULL, &p},
            (contender){"OpenCV", call_peer, NULL, opencv});
    opencv->row = NULL;
    free_picture(&p);
}

static void call_median(void *data)
{
    const picture *p = data;
    must(median_3x3(p->ctx, trivet_range2(p->out.width, p->out.height), p->out, p->in));
}

/* A blur has the images that a median needs. */
static void run_median(trivet_context *ctx, size_t channels, peer *opencv)
{
    picture p = new_picture(ctx, BOX, TRIVET_U8, channels);
    snprintf(p.name, sizeof p.name, "median 3 x 3 in a .trv, u8 x %zu", channels);
    run(p, call_median, opencv);
}

void bench_image_on_cpu(const devices *d)
{
    (void)d;
    peer opencv;
    if (!start_peer_or_skip(&opencv.python, OPENCV_PEER, "OpenCV", "cv2"))
        return;
    trivet_context *ctx = open_cpu(1);
    print_heading("8K images, one thread, type x channels", ctx);
    for (picture_call call = GAUSSIAN; call < PICTURE_CALLS; call++) {
        run(new_picture(ctx, call, TRIVET_U8, 1), call_picture, &opencv);
        run(new_picture(ctx, call, TRIVET_U8, 3), call_picture, &opencv);
        run(new_picture(ctx, call, TRIVET_F32, 1), call_picture, &opencv);
    }
    run_median(ctx, 1, &opencv);
    run_median(ctx, 3, &opencv);
    trivet_close(ctx);
    stop_python_peer(&opencv.python);
}
