/* Blur, resizing and a user's median on one thread, beside OpenCV. That runs in opencv_peer.py,
   which makes one call for each line that it is sent: the exchange takes microseconds, and a call
   milliseconds. */
#include "config.h"

#include "bench/common/peer_library.h"
#include "bench/image/median_trv.h"
#include "bench/image/picture.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef OPENCV_PEER
#define OPENCV_PEER "bench/image/opencv_peer.py"
#endif

typedef struct peer {
    pid_t process;
    FILE *requests;
    FILE *replies;
    const picture *row;
} peer;

static bool start_peer(peer *p)
{
    char *python = getenv("PYTHON");
    char *arguments[] = {python ? python : (char[]){"python3"}, (char[]){OPENCV_PEER}, NULL};
    int requests[2];
    int replies[2];
    posix_spawn_file_actions_t actions;
    if (pipe(requests) != 0 || pipe(replies) != 0)
        return false;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, requests[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, replies[1], STDOUT_FILENO);
    posix_spawn_file_actions_addclose(&actions, requests[1]);
    const int error = posix_spawnp(&p->process, arguments[0], &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(requests[0]);
    close(replies[1]);
    p->requests = fdopen(requests[1], "w");
    p->replies = fdopen(replies[0], "r");
    return error == 0;
}

static void call_peer(void *data)
{
    const peer *p = data;
    fprintf(p->requests, "%s, %zu, %zu\n", p->row->name, p->row->out.width, p->row->in.width);
    fflush(p->requests);
    peer_must(fgetc(p->replies) != '\n');
}

static void run(picture p, void (*call)(void *), peer *opencv)
{
    opencv->row = &p;
    compare((row){p.name, NULL, 1, 1}, (contender){"Trivet", call, NULL, &p},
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
    char version[64];
    if (!start_peer(&opencv) || !fgets(version, sizeof version, opencv.replies)) {
        puts("\nSkipping the rows beside OpenCV: $PYTHON, or python3, cannot import cv2.");
        return;
    }
    trivet_context *ctx = open_cpu(1);
    printf("\nOpenCV %s", version);
    print_heading("8K images, one thread, type x channels", ctx);
    for (picture_call call = GAUSSIAN; call < PICTURE_CALLS; call++) {
        run(new_picture(ctx, call, TRIVET_U8, 1), call_picture, &opencv);
        run(new_picture(ctx, call, TRIVET_U8, 3), call_picture, &opencv);
        run(new_picture(ctx, call, TRIVET_F32, 1), call_picture, &opencv);
    }
    run_median(ctx, 1, &opencv);
    run_median(ctx, 3, &opencv);
    trivet_close(ctx);
    fclose(opencv.requests);
    fclose(opencv.replies);
    waitpid(opencv.process, NULL, 0);
}
