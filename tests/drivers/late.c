/* Usage: late exit|memory   Sorts and opens in an atexit handler, or has saboteur.c report that
   queued work ran out of memory. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include "tests/kernels/expect.h"

#include <unistd.h>

enum {
    COUNT = 1 << 20
};

static trivet_context *ctx;
static trivet_array on_device;
static float values[COUNT];

static void sort_and_close(void)
{
    float last = 0;
    trivet_context *another;
    const int is_right =
        trivet_iota(ctx, trivet_slice(on_device, 0, 100), 0, 1, 0) == TRIVET_OK &&
        trivet_copy(ctx, trivet_slice(on_device, 0, COUNT / 2),
                    trivet_slice(on_device, COUNT / 2, COUNT / 2)) == TRIVET_OK &&
        trivet_sort(ctx, on_device, TRIVET_DESCENDING) == TRIVET_OK &&
        trivet_copy(ctx, trivet_host(&last, 1), trivet_slice(on_device, 0, 1)) == TRIVET_OK &&
        last == COUNT - 1;
    trivet_free(&on_device);
    trivet_close(ctx);
    if (!is_right || trivet_open(&another, "auto") != TRIVET_OK)
        _exit(EXIT_FAILURE);
    trivet_close(another);
    puts("sorted at exit");
}

static void queue_failing_work(void)
{
    OK(trivet_axpy(ctx, on_device, 2, on_device, 0));
    setenv("FAIL_NEXT_WAIT", "1", 1);
}

/* By the call that met it, or else by the next wait. */
static void expect_one_report(trivet_status of_call)
{
    EXPECT(!getenv("FAIL_NEXT_WAIT"));
    EXPECT((of_call == TRIVET_OK ? trivet_wait(ctx) : of_call) == TRIVET_ERROR_MEMORY);
    OK(trivet_wait(ctx));
}

static void run_out_of_memory(void)
{
    trivet_array pinned;
    OK(trivet_alloc_pinned(ctx, &pinned, TRIVET_F32, COUNT));
    queue_failing_work();
    trivet_free(&pinned);
    expect_one_report(TRIVET_OK);
    queue_failing_work();
    expect_one_report(
        trivet_axpy(ctx, trivet_host(values, COUNT), 2, trivet_host(values, COUNT), 0));
    trivet_free(&on_device);
    trivet_close(ctx);
}

int main(int argc, char **argv)
{
    EXPECT(argc == 2);
    const int is_at_exit = strcmp(argv[1], "exit") == 0;
    if (is_at_exit)
        atexit(sort_and_close);
    OK(trivet_open(&ctx, NULL));
    OK(trivet_alloc(ctx, &on_device, TRIVET_F32, COUNT));
    OK(trivet_iota(ctx, on_device, 0, 1, 0));
    OK(trivet_wait(ctx));
    if (!is_at_exit)
        run_out_of_memory();
    return EXIT_SUCCESS;
}
