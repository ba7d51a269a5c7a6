/* Usage: callers cancelled|pinned|first   Calls Trivet from a thread with a cancellation pending,
   from one that is pinned to a CPU, or from the first. Prints the CPUs that its threads may use. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include "tests/kernels/expect.h"

#include <dirent.h>
#include <pthread.h>
#include <sched.h>
#include <unistd.h>

enum {
    COUNT = 1 << 21
};

static float values[COUNT];
static int has_finished;

/* Writing is a cancellation point. */
static void write_line(void *unused, trivet_log_level level, const char *line)
{
    (void)unused;
    (void)level;
    EXPECT(write(STDERR_FILENO, line, strlen(line)) > 0);
}

static void *call_when_cancelled(void *unused)
{
    trivet_context *ctx;
    trivet_device_list *list;
    trivet_array array;
    pthread_cancel(pthread_self());
    OK(trivet_list_devices(&list, NULL));
    trivet_free_devices(list);
    OK(trivet_open_with(
        &ctx, &(trivet_options){sizeof(trivet_options), .threads = 4, .log = write_line}));
    OK(trivet_alloc(ctx, &array, TRIVET_F32, COUNT));
    OK(trivet_fill(ctx, array, trivet_host(&(float){3}, 1), 0));
    OK(trivet_wait(ctx));
    OK(trivet_copy(ctx, trivet_host(values, COUNT), array));
    trivet_free(&array);
    OK(trivet_trim(ctx));
    trivet_close(ctx);
    has_finished = values[COUNT - 1] == 3;
    pthread_testcancel();
    return unused;
}

static void print_other_threads(void)
{
    DIR *threads = opendir("/proc/self/task");
    EXPECT(threads != NULL);
    for (const struct dirent *entry; (entry = readdir(threads));) {
        const pid_t thread = (pid_t)strtol(entry->d_name, NULL, 10);
        cpu_set_t cpus;
        if (thread > 0 && thread != getpid() && thread != gettid() &&
            sched_getaffinity(thread, sizeof cpus, &cpus) == 0)
            printf("a worker has %d CPUs\n", CPU_COUNT(&cpus));
    }
    closedir(threads);
}

static void *call(void *unused)
{
    trivet_context *ctx;
    OK(trivet_open(&ctx, "cpu"));
    OK(trivet_fill(ctx, trivet_host(values, COUNT), trivet_host(&(float){3}, 1), 0));
    print_other_threads();
    trivet_close(ctx);
    return unused;
}

static void *call_when_pinned(void *unused)
{
    cpu_set_t cpus;
    CPU_ZERO(&cpus);
    CPU_SET((size_t)sched_getcpu(), &cpus);
    EXPECT(sched_setaffinity(0, sizeof cpus, &cpus) == 0);
    call(NULL);
    EXPECT(sched_getaffinity(0, sizeof cpus, &cpus) == 0 && CPU_COUNT(&cpus) == 1);
    return unused;
}

int main(int argc, char **argv)
{
    EXPECT(argc == 2);
    if (strcmp(argv[1], "first") == 0) {
        call(NULL);
        return EXIT_SUCCESS;
    }
    const int is_cancelled = strcmp(argv[1], "cancelled") == 0;
    pthread_t thread;
    void *result;
    EXPECT(!pthread_create(&thread, NULL, is_cancelled ? call_when_cancelled : call_when_pinned,
                           NULL));
    EXPECT(pthread_join(thread, &result) == 0);
    EXPECT(!is_cancelled || (result == PTHREAD_CANCELED && has_finished));
    return EXIT_SUCCESS;
}
