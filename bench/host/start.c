/* Starting the device of auto, against a bare CUDA context; and a short program under auto, against
   the same on the CPU. */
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
    STARTS = 15,
    SAMPLES = 12 << 20,
    LEVELS = 256
};

/* The calls of examples/equalize, on a large photograph. */
static void run_short_program(trivet_context *ctx)
{
    static uint8_t samples[SAMPLES];
    uint64_t counts[LEVELS];
    uint8_t curve[LEVELS];
    const trivet_array all = trivet_host(samples, SAMPLES);
    must(trivet_random_bits(ctx, all, 1, 0, 0, 0));
    must(trivet_histogram(ctx, trivet_host(counts, LEVELS), all, 0));
    must(trivet_scan(ctx, trivet_host(counts, LEVELS), TRIVET_ADD, trivet_host(counts, LEVELS), 0));
    for (size_t level = 0; level < LEVELS; level++)
        curve[level] = (uint8_t)(counts[level] * (LEVELS - 1) / SAMPLES);
    must(trivet_gather(ctx, all, trivet_host(curve, LEVELS), all, 0));
}

int time_one_start(const char *what)
{
    trivet_context *ctx = NULL;
    const double start = seconds_now();
    if (strcmp(what, "device") == 0) {
        must(trivet_open(&ctx, "auto"));
        trivet_context_device(ctx);
    } else if (strcmp(what, "bare") != 0) {
        must(trivet_open(&ctx, what));
        run_short_program(ctx);
    }
#ifdef TRIVET_WITH_CUDA
    else if (cudaFree(NULL) != cudaSuccess)
        return EXIT_FAILURE;
#endif
    const double seconds = seconds_now() - start;
    trivet_close(ctx);
    return write(STDOUT_FILENO, &seconds, sizeof seconds) == sizeof seconds ? EXIT_SUCCESS
                                                                            : EXIT_FAILURE;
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

static double time_whole_process(const char *selector)
{
    const double start = seconds_now();
    start_apart(selector);
    return seconds_now() - start;
}

static void compare_short_programs(void)
{
    double under_auto[STARTS];
    double on_cpu[STARTS];
    for (size_t i = 0; i < STARTS; i++) {
        under_auto[i] = time_whole_process("auto");
        on_cpu[i] = time_whole_process("cpu");
    }
    printf("a short program on host arrays, as a whole process: %.2f ms under auto, and %.2f ms on "
           "cpu\n",
           median_of(under_auto, STARTS) * 1e3, median_of(on_cpu, STARTS) * 1e3);
}

void bench_start_up(const devices *d)
{
    double ours[STARTS];
    double bare[STARTS];
    for (size_t i = 0; i < STARTS; i++) {
        ours[i] = start_apart("device");
        bare[i] = d->cuda ? start_apart("bare") : 0;
    }
    printf(
        "\nStart-up, medians of %d processes\n\nopening and starting the device of auto: %.2f ms\n",
        STARTS, median_of(ours, STARTS) * 1e3);
    if (d->cuda)
        printf("a bare CUDA context: %.2f ms\n", median_of(bare, STARTS) * 1e3);
    compare_short_programs();
}
