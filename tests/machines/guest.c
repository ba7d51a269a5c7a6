/* Usage: guest sum|fork|clean   Uses Trivet as an application does, and says what happened. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include "tests/kernels/expect.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    COUNT = 1 << 20
};

static void sum(trivet_context *ctx, const char *who)
{
    static double values[COUNT];
    double total = 0;
    for (size_t i = 0; i < COUNT; i++)
        values[i] = (double)i;
    if (trivet_reduce(ctx, trivet_host(&total, 1), TRIVET_ADD, trivet_host(values, COUNT), 0) !=
        TRIVET_OK) {
        printf("%s refused: %s\n", who, trivet_error());
    } else {
        EXPECT(total == (double)COUNT * (COUNT - 1) / 2);
        printf("%s right on %s\n", who, trivet_backend_name(ctx));
    }
    fflush(stdout);
}

static void work_in_child(trivet_context *inherited)
{
    trivet_array array;
    OK(trivet_alloc(inherited, &array, TRIVET_U8, 1));
    const pid_t child = fork();
    if (child == 0) {
        trivet_context *own;
        alarm(60);
        sum(inherited, "child");
        trivet_free(&array);
        trivet_close(inherited);
        OK(trivet_open(&own, NULL));
        sum(own, "child's own");
        _exit(EXIT_SUCCESS);
    }
    int status;
    EXPECT(waitpid(child, &status, 0) == child && status == 0);
    trivet_free(&array);
    sum(inherited, "parent again");
}

static int count_handlers(void)
{
    int count = 0;
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action;
        count += sigaction(number, NULL, &action) == 0 && action.sa_handler != SIG_DFL;
    }
    return count;
}

static void expect_no_driver_mapped(void)
{
    char line[4096];
    FILE *maps = fopen("/proc/self/maps", "r");
    EXPECT(maps != NULL);
    while (fgets(line, sizeof line, maps))
        EXPECT(!strstr(line, "pocl") && !strstr(line, "libOpenCL"));
    fclose(maps);
}

int main(int argc, char **argv)
{
    const char *task = argc > 1 ? argv[1] : "sum";
    const int handlers = count_handlers();
    trivet_context *ctx;
    OK(trivet_open(&ctx, NULL));
    sum(ctx, "parent");
    if (strcmp(task, "fork") == 0)
        work_in_child(ctx);
    if (strcmp(task, "clean") == 0) {
        expect_no_driver_mapped();
        EXPECT(count_handlers() == handlers);
        EXPECT(waitpid(-1, NULL, WNOHANG) == -1);
    }
    trivet_close(ctx);
    return EXIT_SUCCESS;
}
