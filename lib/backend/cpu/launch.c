/* Shares a generated kernel's range among threads. */
#include "lib/backend/cpu/cpu.h"

#include "lib/backend/cpu/workers.h"
#include "lib/base/generated_abi.h"
#include "lib/base/sizes.h"
#include "lib/os/os.h"

#include <stdatomic.h>

enum {
    /* Several parts a thread even out items of unequal cost. */
    PARTS_PER_THREAD = 16,
    FEW_PER_THREAD = 4,
    LINE_GRAIN = 16,
    /* What an item costs is unknown. Below this many, a sample of them is timed first. */
    SURELY_WORTH_THREADS = 1 << 20,
    SAMPLE_FRACTION = 64,
    NANOSECONDS_PER_THREAD = 40000,
    SLOW_NANOSECONDS = 200000,
    SLOW_CODE_SLOTS = 61
};

typedef struct launch {
    const trivet_kernel *kernel;
    trivet_cpu_code *code;
    const void *const *arguments;
    trivet_share whole;
    size_t threads;
    size_t axis;    /* the one that is cut */
    size_t sampled; /* how far along it the work is done already */
} launch;

trivet_cpu_code *trivet_cpu_code_of(const trivet_cpu *cpu, const trivet_kernel *kernel)
{
    size_t level = cpu->isa;
    while (!kernel->cpu[level])
        level--;
    return kernel->cpu[level];
}

trivet_share trivet_whole_share(const trivet_kernel *kernel, trivet_range range)
{
    trivet_share whole = {.size = {range.size[0], range.size[1], range.size[2]},
                          .end = {range.size[0], range.size[1], range.size[2]}};
    for (size_t d = 0; d < 2 && kernel->group_size[0] != 0; d++)
        whole.end[d] = trivet_divide_up(range.size[d], kernel->group_size[d]);
    return whole;
}

static size_t length_of(const launch *l, size_t axis)
{
    return l->whole.end[axis] - l->whole.first[axis];
}

static void run_part(void *data, size_t first, size_t end, size_t thread)
{
    (void)thread;
    const launch *l = data;
    trivet_share share = l->whole;
    share.first[l->axis] = l->sampled + first;
    share.end[l->axis] = l->sampled + end;
    l->code(&share, l->arguments);
}

/* Parts of a line are whole vectors, if it has enough of those. */
static size_t grain_of(const launch *l, size_t parts)
{
    const bool is_line = l->axis == 0 && l->kernel->group_size[0] == 0;
    return is_line ? trivet_min(LINE_GRAIN, trivet_divide_up(length_of(l, 0), parts)) : 1;
}

/* Runs the start of the range, and returns how many threads the rest is worth. */
static size_t sample(launch *l)
{
    const size_t count = l->whole.end[l->axis] - l->sampled;
    const size_t grain = grain_of(l, SAMPLE_FRACTION);
    const size_t taken =
        trivet_min(trivet_divide_up(count, SAMPLE_FRACTION * grain) * grain, count);
    const uint64_t start = trivet_os_nanoseconds();
    run_part(l, 0, taken, 0);
    l->sampled += taken;
    const uint64_t rest = (trivet_os_nanoseconds() - start) * ((count - taken) / taken);
    return 1 + (size_t)(rest / NANOSECONDS_PER_THREAD);
}

static void share_rest(launch *l, size_t threads)
{
    const size_t count = l->whole.end[l->axis] - l->sampled;
    const size_t grain = grain_of(l, trivet_max(threads, 1));
    const size_t parts = threads <= 1 ? 1 : threads * PARTS_PER_THREAD;
    trivet_parallel(threads, count, trivet_divide_up(count, parts * grain) * grain, run_part, l);
}

/* With about as many items as threads, a sample would double the time. So code whose last short
   range was slow goes straight to the threads. This is only a hint: the code is never followed. */
static void share_few(launch *l)
{
    static _Atomic uintptr_t slow_code[SLOW_CODE_SLOTS];
    const uintptr_t code = (uintptr_t)l->code;
    _Atomic uintptr_t *slot = &slow_code[code / 16 % SLOW_CODE_SLOTS];
    const bool was_slow = atomic_load_explicit(slot, memory_order_relaxed) == code;
    const size_t threads = was_slow ? l->threads : trivet_min(l->threads, sample(l));
    if (threads == 1) {
        share_rest(l, 1);
        return;
    }
    const uint64_t start = trivet_os_nanoseconds();
    share_rest(l, threads);
    const bool is_slow = trivet_os_nanoseconds() - start > SLOW_NANOSECONDS;
    atomic_store_explicit(slot, is_slow ? code : 0, memory_order_relaxed);
}

static void share_out(void *data)
{
    launch *l = data;
    const uint32_t *group = l->kernel->group_size;
    const size_t items = length_of(l, 0) * length_of(l, 1) * length_of(l, 2) *
                         (group[0] > 0 ? group[0] * group[1] : 1);
    if (l->threads == 1 || items >= SURELY_WORTH_THREADS)
        share_rest(l, l->threads);
    else if (length_of(l, l->axis) < FEW_PER_THREAD * l->threads)
        share_few(l);
    else
        share_rest(l, trivet_min(l->threads, sample(l)));
}

trivet_status trivet_cpu_launch(const trivet_cpu *cpu, const trivet_kernel *kernel,
                                trivet_share share, const void *const *arguments)
{
    const size_t stack_bytes = trivet_stack_bytes_of(kernel);
    launch l = {.kernel = kernel,
                .code = trivet_cpu_code_of(cpu, kernel),
                .arguments = arguments,
                .whole = share,
                .threads = stack_bytes > TRIVET_OS_STACK_BYTES / 2 ? 1 : cpu->threads,
                .axis = 2};
    /* The slowest axis that has enough to share keeps each part's memory together. */
    for (size_t d = 2; d-- > 0 && length_of(&l, l.axis) < FEW_PER_THREAD * cpu->threads;)
        l.axis = length_of(&l, d) > length_of(&l, l.axis) ? d : l.axis;
    l.sampled = share.first[l.axis];
    if (!trivet_run_with_stack(stack_bytes, share_out, &l))
        return TRIVET_FAIL(TRIVET_ERROR_MEMORY,
                           "there is no memory for a stack that holds its %zu bytes of variables",
                           stack_bytes);
    return TRIVET_OK;
}
