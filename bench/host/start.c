/* The first trivet_open of a process, against a bare CUDA context. */
#include "config.h"

#include "bench/host/host.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef TRIVET_WITH_CUDA
#include <cuda_runtime_api.h>
#endif

enum {
    STARTS = 15
};

int time_one_start(const char *what)
{
    trivet_context *ctx = NULL;
    const double start = seconds_now();
    if (strcmp(what, "auto") == 0)
        must(trivet_open(&ctx, what));
#ifdef TRIVET_WITH_CUDA
    else if (cudaFree(NULL) != cudaSuccess)
        return EXIT_FAILURE;
#endif
    const double seconds = seconds_now() - start;
    trivet_close(ctx);
    return fwrite(&seconds, sizeof seconds, 1, stdout) == 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}

static double start_apart(const char *what)
{
    int ends[2];
    pid_t child;
    double seconds;
    posix_spawn_file_actions_t actions;
    char *const arguments[] = {(char *)"bench", (char *)"--start", (char *)what, NULL};
    if (pipe(ends) != 0 || posix_spawn_file_actions_init(&actions) != 0 ||
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO) != 0 ||
        posix_spawn(&child, "/proc/self/exe", &actions, NULL, arguments, environ) != 0 ||
        close(ends[1]) != 0 || read(ends[0], &seconds, sizeof seconds) != sizeof seconds) {
        fprintf(stderr, "bench: a process that opens %s gave no time\n", what);
        exit(EXIT_FAILURE);
    }
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    waitpid(child, NULL, 0);
    return seconds;
}

void bench_start_up(const devices *d)
{
    double ours[STARTS];
    double bare[STARTS];
    for (size_t i = 0; i < STARTS; i++) {
        ours[i] = start_apart("auto");
        bare[i] = d->cuda ? start_apart("bare") : 0;
    }
    printf("\nStart-up, medians of %d processes\n\ntrivet_open under auto: %.2f ms\n", STARTS,
           median_of(ours, STARTS) * 1e3);
    if (d->cuda)
        printf("a bare CUDA context: %.2f ms; the target is at most 10 ms more\n",
               median_of(bare, STARTS) * 1e3);
    else
        puts("the target is 2 ms with no GPU driver, and 20 ms with PoCL alone");
}
