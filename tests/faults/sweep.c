/* Usage: sweep allocation|cuda|opencl error|memory|loss SELECTOR [STEP]...

   For each step of the workload, fails the first call of that kind, then the second, and so on
   until a run meets no fault. A loss fails every later call too. The step "start" opens, lists and
   closes. Each run has a process of its own, unless SWEEP_IN_ONE_PROCESS is set for a driver that
   is slow to start. SWEEP_BLIND is for an imitated GPU, whose kernels compute nothing. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include "tests/faults/injector.h"
#include "tests/faults/workload.h"
#include "tests/kernels/expect.h"

#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SECONDS_PER_RUN = 300,
    MET_NO_FAULT = 77,
    SPARE_HANDLES = 64
};

static struct {
    fault_kind kind;
    fault fault;
    bool lasts;
    const char *selector;
    const char *step;
    long target; /* the call that fails; 0 while none does */
} plan;

static atomic_long calls;
static atomic_long objects[FAULT_KINDS];
static workspace initial;
static workspace expected;
static workspace actual;

fault next_fault(fault_kind kind)
{
    if (kind != plan.kind || plan.target == 0)
        return NO_FAULT;
    const long call = ++calls;
    return call == plan.target || (plan.lasts && call > plan.target) ? plan.fault : NO_FAULT;
}

void count_objects(fault_kind kind, int change)
{
    objects[kind] += change;
}

static bool has_struck(void)
{
    return plan.target > 0 && calls >= plan.target;
}

static bool is_auto(void)
{
    return strcmp(plan.selector, "auto") == 0;
}

static trivet_options options_for(const char *selector, size_t memory_limit)
{
    return (trivet_options){sizeof(trivet_options), selector, .threads = 2,
                            .memory_limit = memory_limit, .prefer_device = 1};
}

static void expect_documented(trivet_status status, trivet_status also_allowed)
{
    EXPECT(has_struck());
    EXPECT(status == TRIVET_ERROR_MEMORY ||
           (plan.kind != FAULT_ALLOCATION && status == TRIVET_ERROR_DEVICE) ||
           status == also_allowed);
    EXPECT(strlen(trivet_error()) > 20);
}

static void run_step(trivet_context *ctx, const step *s)
{
    const trivet_counters *counters = trivet_context_counters(ctx);
    const uint64_t device_calls = counters->device_calls;
    const bool was_struck = has_struck();
    actual = initial;
    const trivet_status status = s->run(ctx, &actual);
    if (status == TRIVET_OK) {
        if (!getenv("SWEEP_BLIND") || counters->device_calls == device_calls)
            EXPECT(memcmp((char *)&actual, (char *)&expected, sizeof actual) == 0);
        return;
    }
    expect_documented(status, TRIVET_ERROR_MEMORY);
    /* One fault costs one call, and under auto only one that the CPU cannot do either. */
    EXPECT(plan.lasts || !was_struck || s->needs_device);
    EXPECT(!is_auto() || s->needs_device || plan.kind == FAULT_ALLOCATION);
}

static void expect_no_more_tries(trivet_context *ctx, const step *s)
{
    const long calls_so_far = calls;
    trivet_context *again;
    run_step(ctx, s);
    EXPECT(trivet_wait(ctx) == TRIVET_ERROR_DEVICE && strstr(trivet_error(), "is lost"));
    EXPECT(calls == calls_so_far);
    if (!is_auto())
        return;
    /* Even if the driver now answers. */
    const long target = plan.target;
    plan.target = 0;
    OK(trivet_open(&again, "auto"));
    EXPECT(strcmp(trivet_backend_name(again), "cpu") == 0);
    trivet_close(again);
    plan.target = target;
}

static void try_step(const step *s, long target)
{
    const trivet_options options = options_for(plan.selector, s->memory_limit);
    trivet_context *ctx;
    OK(trivet_open_with(&ctx, &options));
    const trivet_counters *counters = trivet_context_counters(ctx);
    const bool has_device = strcmp(trivet_backend_name(ctx), "cpu") != 0;
    EXPECT(has_device || plan.kind == FAULT_ALLOCATION);
    plan.target = target;
    run_step(ctx, s);
    EXPECT(counters->rescued_calls == 0 ||
           (has_struck() && strstr(counters->last_rescue, "left to the CPU")));
    EXPECT(has_struck() || !has_device ||
           (counters->cpu_calls == 0 && counters->streamed_calls == (s->memory_limit > 0)));
    if (counters->is_device_lost)
        expect_no_more_tries(ctx, s);
    else if (has_struck())
        run_step(ctx, s);
    EXPECT(plan.lasts || !counters->is_device_lost);
    trivet_close(ctx);
}

static void ignore_line(void *data, trivet_log_level level, const char *line)
{
    (void)data;
    (void)level;
    (void)line;
}

/* Under auto the device starts late here, after a mark, and with a profile being kept. */
static void try_late_start(void)
{
    trivet_options options = options_for(plan.selector, 0);
    trivet_context *ctx;
    trivet_mark *mark = NULL;
    options.prefer_device = 0;
    options.profile = 1;
    options.log = ignore_line;
    trivet_status status = trivet_open_with(&ctx, &options);
    if (status == TRIVET_OK)
        status = trivet_make_mark(ctx, &mark);
    if (status == TRIVET_OK) {
        EXPECT(trivet_context_device(ctx)->is_gpu || has_struck());
        status = trivet_iota(ctx, ALL(actual.keys), 0, 1, 0);
    }
    if (status != TRIVET_OK)
        expect_documented(status, TRIVET_ERROR_MEMORY);
    EXPECT(status == TRIVET_OK ? actual.keys[LENGTH - 1] == LENGTH - 1
                               : plan.kind == FAULT_ALLOCATION);
    trivet_close(ctx);
    trivet_free_mark(mark);
}

static void try_start(long target)
{
    const trivet_options options = options_for(plan.selector, 0);
    trivet_context *ctx;
    trivet_device_list *list;
    plan.target = target;
    trivet_status status = trivet_open_with(&ctx, &options);
    if (status != TRIVET_OK)
        expect_documented(status, is_auto() ? TRIVET_ERROR_MEMORY : TRIVET_ERROR_NO_DEVICE);
    EXPECT(status == TRIVET_OK || !is_auto() || plan.kind == FAULT_ALLOCATION);
    trivet_close(ctx);
    if (is_auto())
        try_late_start();
    status = plan.kind == FAULT_ALLOCATION ? trivet_list_devices(&list, &options) : TRIVET_OK;
    if (status != TRIVET_OK)
        expect_documented(status, TRIVET_ERROR_MEMORY);
    else if (plan.kind == FAULT_ALLOCATION)
        trivet_free_devices(list);
}

/* The library keeps the handles of freed arrays. Using more than any step does fixes their number.
 */
static long count_kept_allocations(void)
{
    trivet_context *ctx;
    trivet_array arrays[SPARE_HANDLES];
    OK(trivet_open(&ctx, "cpu"));
    for (size_t i = 0; i < SPARE_HANDLES; i++)
        OK(trivet_alloc(ctx, &arrays[i], TRIVET_U8, 1));
    for (size_t i = 0; i < SPARE_HANDLES; i++)
        trivet_free(&arrays[i]);
    trivet_close(ctx);
    return objects[FAULT_ALLOCATION];
}

/* Returns whether the run met its fault. */
static bool run_here(const step *s, long target)
{
    alarm(SECONDS_PER_RUN);
    calls = 0;
    if (s)
        try_step(s, target);
    else
        try_start(target);
    const bool was_struck = has_struck();
    /* A lost CUDA context cannot be entered, and what is in it goes with it. */
    const bool is_out_of_reach = plan.lasts && plan.kind == FAULT_CUDA && was_struck;
    plan.target = 0;
    EXPECT(objects[FAULT_OPENCL] == 0 && (objects[FAULT_CUDA] == 0 || is_out_of_reach));
    EXPECT(plan.kind != FAULT_ALLOCATION || count_kept_allocations() == SPARE_HANDLES);
    return was_struck;
}

static bool run_apart(const step *s, long target)
{
    const pid_t child = fork();
    if (child == 0)
        _exit(run_here(s, target) ? EXIT_SUCCESS : MET_NO_FAULT);
    int status;
    EXPECT(waitpid(child, &status, 0) == child);
    EXPECT(status == 0 || (WIFEXITED(status) && WEXITSTATUS(status) == MET_NO_FAULT));
    return status == 0;
}

static long current_target;

static void say_where(void)
{
    if (current_target > 0)
        fprintf(stderr, "in step %s, with call %ld failing\n", plan.step, current_target);
}

static long sweep(const step *s)
{
    plan.step = s ? s->name : "start";
    if (s) {
        trivet_context *cpu;
        expected = initial;
        OK(trivet_open(&cpu, "cpu"));
        OK(s->run(cpu, &expected));
        trivet_close(cpu);
        EXPECT(memcmp((char *)&initial, (char *)&expected, sizeof initial) != 0);
    }
    bool (*run)(const step *, long) = s && getenv("SWEEP_IN_ONE_PROCESS") ? run_here : run_apart;
    for (current_target = 1; run(s, current_target);)
        current_target++;
    const long faults = current_target - 1;
    current_target = 0;
    return faults;
}

int main(int argc, char **argv)
{
    static const char *const kinds[FAULT_KINDS] = {"allocation", "cuda", "opencl"};
    EXPECT(argc >= 4);
    while (plan.kind < FAULT_KINDS && strcmp(kinds[plan.kind], argv[1]) != 0)
        plan.kind++;
    plan.fault = strcmp(argv[2], "memory") == 0 ? FAULT_OUT_OF_MEMORY : FAULT_ERROR;
    plan.lasts = strcmp(argv[2], "loss") == 0;
    plan.selector = argv[3];
    atexit(say_where);
    fill_workspace(&initial);
    long faults = is_chosen_step("start", argv + 4) ? sweep(NULL) : 0;
    /* As an application's own context would, this keeps a real driver from starting over. */
    trivet_context *keeper = NULL;
    if (getenv("SWEEP_IN_ONE_PROCESS") && plan.kind == FAULT_CUDA)
        OK(trivet_open(&keeper, plan.selector));
    objects[FAULT_CUDA] = 0;
    for (const step *const *list = step_lists; *list; list++) {
        for (const step *s = *list; s->name; s++)
            faults += is_chosen_step(s->name, argv + 4) ? sweep(s) : 0;
    }
    trivet_close(keeper);
    EXPECT(faults > 0);
    printf("%ld\n", faults);
    return EXIT_SUCCESS;
}
