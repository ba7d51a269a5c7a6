/* Shares a generated kernel's range among threads. */
#include "lib/backend/cpu/cpu.h"

#include "lib/backend/cpu/workers.h"
#include "lib/base/sizes.h"
#include "lib/os/os.h"

enum {
    /* Several parts a thread even out items of unequal cost. */
    PARTS_PER_THREAD = 16,
    /* Parts of a line are whole vectors. */
    LINE_GRAIN = 16,
    /* What an item costs is unknown. Below this many, a sample of them is timed first. */
    SURELY_WORTH_THREADS = 1 << 20,
    SAMPLE_FRACTION = 64,
    NANOSECONDS_PER_THREAD = 40000
};

typedef struct launch {
    trivet_cpu_code *code;
    const void *const *arguments;
    trivet_share whole;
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

static void run_part(void *data, size_t first, size_t end, size_t thread)
{
    (void)thread;
    const launch *l = data;
    trivet_share share = l->whole;
    share.first[l->axis] = l->sampled + first;
    share.end[l->axis] = l->sampled + end;
    l->code(&share, l->arguments);
}

/* Runs the start of the range, and returns how many threads the rest is worth. */
static size_t sample(launch *l, size_t grain)
{
    const size_t count = l->whole.end[l->axis];
    const size_t taken =
        trivet_min(trivet_divide_up(count, SAMPLE_FRACTION * grain) * grain, count);
    const uint64_t start = trivet_os_nanoseconds();
    run_part(l, 0, taken, 0);
    l->sampled = taken;
    const uint64_t rest = (trivet_os_nanoseconds() - start) * ((count - taken) / taken);
    return 1 + (size_t)(rest / NANOSECONDS_PER_THREAD);
}

void trivet_cpu_launch(const trivet_cpu *cpu, const trivet_kernel *kernel, trivet_range range,
                       const void *const *arguments)
{
    launch l = {trivet_cpu_code_of(cpu, kernel), arguments, trivet_whole_share(kernel, range), 2,
                0};
    /* The slowest axis that has enough to share keeps each part's memory together. */
    const size_t *ends = l.whole.end;
    for (size_t d = 2; d-- > 0 && ends[l.axis] < 4 * cpu->threads;)
        l.axis = ends[d] > ends[l.axis] ? d : l.axis;
    const size_t grain = l.axis == 0 && kernel->group_size[0] == 0 ? LINE_GRAIN : 1;
    size_t threads = cpu->threads;
    if (threads > 1 && range.size[0] * range.size[1] * range.size[2] < SURELY_WORTH_THREADS)
        threads = trivet_min(threads, sample(&l, grain));
    const size_t count = ends[l.axis] - l.sampled;
    const size_t parts = threads <= 1 ? 1 : threads * PARTS_PER_THREAD;
    trivet_parallel(threads, count, trivet_divide_up(count, parts * grain) * grain, run_part, &l);
}
