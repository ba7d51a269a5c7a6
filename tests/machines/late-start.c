/* Usage: late-start SCENE   Under auto, on a machine with an imitated GPU, checks that no driver
   is touched until it is needed. Then it prints the device. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include "bump.h"
#include "tests/kernels/expect.h"
#include "tests/machines/fake-clock.h"

#include <fenv.h>
#include <pthread.h>
#include <stdbool.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <trivet/cuda.h>
#include <trivet/opencl.h>

enum {
    COUNT = 1 << 18,
    LARGE_SIDE = 4096
};

static trivet_context *ctx;
static int values[COUNT];

/* OpenCL's drivers are listed by a child process. */
static bool has_touched_a_driver(void)
{
    char line[4096];
    struct rusage children;
    FILE *maps = fopen("/proc/self/maps", "r");
    EXPECT(maps && getrusage(RUSAGE_CHILDREN, &children) == 0);
    bool is_mapped = false;
    while (fgets(line, sizeof line, maps))
        is_mapped |= strstr(line, "cuda.so") || strstr(line, "libcudart") ||
                     strstr(line, "libOpenCL") || strstr(line, "pocl");
    fclose(maps);
    return is_mapped || children.ru_maxrss > 0;
}

static void count_up(void)
{
    OK(trivet_iota(ctx, trivet_host(values, COUNT), 5, 1, 0));
}

static void work_without_the_device(void)
{
    trivet_mark *mark;
    trivet_array array;
    double seconds;
    count_up();
    OK(trivet_sort(ctx, trivet_host(values, COUNT), TRIVET_DESCENDING));
    OK(trivet_copy(ctx, trivet_host(values + 1, 1), trivet_host(values, 1)));
    EXPECT(values[1] == COUNT + 4);
    OK(trivet_make_mark(ctx, &mark));
    OK(trivet_time_between(ctx, &seconds, mark, mark));
    trivet_free_mark(mark);
    OK(trivet_wait(ctx));
    OK(trivet_trim(ctx));
    REFUSED("type is 0", trivet_alloc(ctx, &array, TRIVET_UNTYPED, 1));
    EXPECT(trivet_context_counters(ctx)->cpu_calls == 2 && !has_touched_a_driver());
}

static void ask_name(void)
{
    fesetround(FE_DOWNWARD);
    EXPECT(strcmp(trivet_backend_name(ctx), "cpu") != 0 && fegetround() == FE_DOWNWARD);
    EXPECT(strstr(trivet_error(), "trivet_alloc: type is 0") != NULL);
    EXPECT(trivet_context_counters(ctx)->cpu_calls == 2);
}

static void *ask_device(void *answer)
{
    *(const trivet_device **)answer = trivet_context_device(ctx);
    return NULL;
}

static void ask_on_threads(void)
{
    pthread_t threads[4];
    const trivet_device *answers[4];
    for (size_t i = 0; i < 4; i++)
        EXPECT(pthread_create(&threads[i], NULL, ask_device, &answers[i]) == 0);
    for (size_t i = 0; i < 4; i++)
        EXPECT(pthread_join(threads[i], NULL) == 0 && answers[i]->is_gpu &&
               strstr(answers[i]->summary, "wherever is quicker"));
}

static void allocate(void)
{
    trivet_array array;
    OK(trivet_alloc(ctx, &array, TRIVET_I32, COUNT));
    OK(trivet_copy(ctx, array, trivet_host(values, COUNT)));
    OK(trivet_iota(ctx, array, 0, 1, 0));
    trivet_free(&array);
    const trivet_counters *counters = trivet_context_counters(ctx);
    EXPECT(counters->bytes_to_device == sizeof values && counters->device_calls == 1);
}

static void pin(void)
{
    trivet_array array;
    OK(trivet_alloc_pinned(ctx, &array, TRIVET_I32, COUNT));
    trivet_free(&array);
}

static void ask_queue(void)
{
    EXPECT(trivet_cuda_get_stream(ctx, NULL, NULL) == TRIVET_OK ||
           trivet_opencl_get_queue(ctx, NULL, NULL, NULL) == TRIVET_OK);
}

/* The start is taken to cost 400 ms. */
static void add_up_savings(void)
{
    milliseconds_a_cpu_call = 30;
    for (int call = 0; call < 13; call++)
        count_up();
    EXPECT(!has_touched_a_driver());
    count_up();
}

/* Such calls take a GPU's copies longer than they take the CPU, however many there are. */
static void save_nothing(void)
{
    for (int call = 0; call < 2000; call++) {
        count_up();
        clock_milliseconds += 10;
    }
    trivet_close(ctx);
    EXPECT(!has_touched_a_driver());
    OK(trivet_open(&ctx, "gpu"));
}

static void multiply_large_matrices(void)
{
    static float cells[2][LARGE_SIDE * LARGE_SIDE];
    trivet_matrix m[2];
    for (size_t i = 0; i < 2; i++)
        m[i] = trivet_as_matrix(trivet_host(cells[i], (size_t)LARGE_SIDE * LARGE_SIDE), LARGE_SIDE,
                                LARGE_SIDE, LARGE_SIDE);
    OK(trivet_gemm(ctx, m[0], 1, m[1], m[1], 0, 0));
    EXPECT(trivet_context_counters(ctx)->device_calls == 1);
}

/* The sample that is timed first must not be done twice. */
static void run_own_kernel(size_t count)
{
    static int counts[COUNT];
    memset(counts, 0, sizeof counts);
    for (size_t i = 0; i < count; i++)
        values[i] = (int)i;
    const trivet_array in_place = trivet_host(values, count);
    OK(bump(ctx, trivet_range1(count), trivet_host(counts, count), in_place, in_place));
    const bool has_computed = trivet_context_counters(ctx)->device_calls == 0 ||
                              strcmp(trivet_backend_name(ctx), "cuda") != 0;
    for (size_t i = 0; i < count && has_computed; i++)
        EXPECT(counts[i] == 1 && values[i] == 2 * (int)i);
}

static void run_light_then_heavy(void)
{
    run_own_kernel(COUNT / 4);
    EXPECT(!has_touched_a_driver());
    milliseconds_a_reading = 10;
    run_own_kernel(COUNT);
    milliseconds_a_reading = 0;
    EXPECT(trivet_context_counters(ctx)->device_calls == 1);
}

/* As in a picture whose first rows are empty. The clock slows down after some slices. */
static void run_heavy_later(void)
{
    quick_readings = 30;
    milliseconds_a_reading = 50;
    run_own_kernel(COUNT);
    EXPECT(quick_readings <= 0 && trivet_context_counters(ctx)->device_calls == 1);
}

static void run_few_heavy_items(void)
{
    milliseconds_a_reading = 500;
    run_own_kernel(2000);
    EXPECT(trivet_context_counters(ctx)->device_calls == 1);
}

/* A tall range is sampled by rows, and a wide one by columns. */
static void run_planes(void)
{
    static int counts[COUNT];
    const int widths[] = {100, 25000};
    for (size_t round = 0; round < 4; round++) {
        const int width = widths[round % 2];
        const size_t height = COUNT / width;
        const size_t count = height * width;
        trivet_close(ctx);
        OK(trivet_open_with(&ctx, &(trivet_options){sizeof(trivet_options), .threads = 3}));
        memset(counts, 0, sizeof counts);
        memset(values, -1, sizeof values);
        milliseconds_a_reading = round < 2 ? 0 : 100;
        OK(bump_plane(ctx, trivet_range2(width, height), trivet_host(counts, count),
                      trivet_host(values, count), width));
        milliseconds_a_reading = 0;
        EXPECT(trivet_context_counters(ctx)->device_calls == round / 2);
        for (size_t i = 0; i < count; i++)
            EXPECT(counts[i] == 1 && values[i] == (int)i);
    }
}

static void change_variables(void)
{
    setenv("CUDA_VISIBLE_DEVICES", "", 1);
    setenv("OCL_ICD_VENDORS", "nowhere", 1);
    setenv("TRIVET_DEVICE", "cpu", 1);
    setenv("TRIVET_MEMORY_LIMIT", "much", 1);
    allocate();
    const char *visible = getenv("CUDA_VISIBLE_DEVICES");
    EXPECT(visible && !visible[0] && getenv("OCL_ICD_VENDORS"));
}

static void start_in_child_first(void)
{
    int status;
    fflush(stdout);
    if (fork() == 0) {
        allocate();
        _exit(EXIT_SUCCESS);
    }
    EXPECT(wait(&status) > 0 && status == 0);
    allocate();
    if (fork() == 0)
        _exit(trivet_wait(ctx) == TRIVET_ERROR_DEVICE ? EXIT_SUCCESS : EXIT_FAILURE);
    EXPECT(wait(&status) > 0 && status == 0);
}

static void open_another(trivet_options options)
{
    trivet_close(ctx);
    OK(trivet_open_with(&ctx, &options));
}

static void prefer(void)
{
    open_another((trivet_options){sizeof(trivet_options), .prefer_device = 1});
}

static void need_kernels(void)
{
    const trivet_kernel *const kernels[] = {&bump_kernel, NULL};
    open_another((trivet_options){sizeof(trivet_options), .kernels = kernels});
}

static void name_one_first(void)
{
    open_another((trivet_options){sizeof(trivet_options), "gpu,auto"});
}

static void work_at_exit(void)
{
    milliseconds_a_cpu_call = 1000;
    count_up();
    count_up();
    const bool has_started = has_touched_a_driver();
    trivet_array array;
    if (has_started || trivet_alloc(ctx, &array, TRIVET_I32, COUNT) != TRIVET_OK ||
        trivet_iota(ctx, array, 0, 1, 0) != TRIVET_OK)
        _exit(EXIT_FAILURE);
    printf("at exit, on %s\n", trivet_backend_name(ctx));
    trivet_free(&array);
    trivet_close(ctx);
}

static const struct {
    const char *name;
    void (*start)(void);
} scenes[] = {{"name", ask_name},
              {"threads", ask_on_threads},
              {"array", allocate},
              {"pinned", pin},
              {"queue", ask_queue},
              {"savings", add_up_savings},
              {"light", save_nothing},
              {"large", multiply_large_matrices},
              {"kernel", run_light_then_heavy},
              {"planes", run_planes},
              {"later", run_heavy_later},
              {"few", run_few_heavy_items},
              {"variables", change_variables},
              {"fork", start_in_child_first},
              {"preferred", prefer},
              {"kernels", need_kernels},
              {"named", name_one_first}};

int main(int argc, char **argv)
{
    EXPECT(argc == 2);
    const bool is_at_exit = strcmp(argv[1], "exit") == 0;
    if (is_at_exit)
        atexit(work_at_exit);
    OK(trivet_open_with(&ctx, &timed_options));
    work_without_the_device();
    if (is_at_exit)
        return EXIT_SUCCESS;
    for (size_t i = 0; i < sizeof scenes / sizeof scenes[0]; i++) {
        if (strcmp(scenes[i].name, argv[1]) == 0)
            scenes[i].start();
    }
    EXPECT(has_touched_a_driver());
    printf("started %s\n", trivet_context_device(ctx)->selector);
    trivet_close(ctx);
    return EXIT_SUCCESS;
}
