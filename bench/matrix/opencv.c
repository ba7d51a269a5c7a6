/* Transposes on one thread, beside OpenCV. That runs in the script that the image rows use. */
#include "config.h"

#include "bench/common/peer_library.h"
#include "bench/common/python_peer.h"
#include "bench/matrix/product.h"

#ifndef OPENCV_PEER
#define OPENCV_PEER "bench/image/opencv_peer.py"
#endif

typedef struct peer {
    python_peer python;
    char request[64];
} peer;

static void call_peer(void *data)
{
    const peer *p = data;
    fputs(p->request, p->python.requests);
    fflush(p->python.requests);
    peer_must(fgetc(p->python.replies) != '\n');
}

/* The script's matrices are 16 by 9. */
static void run(trivet_context *ctx, trivet_type type, int columns, peer *opencv)
{
    const int rows = columns / 16 * 9;
    char name[64];
    product p = new_product(ctx, type, rows, columns, columns, 0);
    p.c = trivet_as_matrix(p.c.array, p.a.columns, p.a.rows, p.a.rows);
    snprintf(name, sizeof name, "transpose %s %d x %d", trivet_type_name(type), rows, columns);
    snprintf(opencv->request, sizeof opencv->request, "transpose, %s x 1, %d, %d\n",
             trivet_type_name(type), columns, columns);
    compare((row){name, NULL, 1}, (contender){"Trivet", call_transpose, NULL, &p},
            (contender){"OpenCV", call_peer, NULL, opencv});
    free_product(&p);
}

void bench_transposes_beside_opencv(void)
{
    peer opencv;
    if (!start_peer_or_skip(&opencv.python, OPENCV_PEER, "OpenCV", "cv2"))
        return;
    trivet_context *ctx = open_cpu(1);
    print_heading("Transposes, one thread", ctx);
    for (int columns = 1920; columns <= 3840; columns *= 2) {
        run(ctx, TRIVET_U8, columns, &opencv);
        run(ctx, TRIVET_F32, columns, &opencv);
    }
    trivet_close(ctx);
    stop_python_peer(&opencv.python);
}
