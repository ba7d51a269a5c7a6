/* Shares a generated kernel's range among threads. */
#include "lib/cpu/cpu.h"

#include "lib/cpu/pool.h"
#include "lib/types.h"

enum {
    /* Several parts a thread even out items of unequal cost. */
    PARTS_PER_THREAD = 16,
    /* Parts of a line are whole vectors and cache lines. */
    LINE_GRAIN = 64,
    MIN_ITEMS_PER_THREAD = 2048
};

typedef struct launch {
    trivet_cpu_code *code;
    const void *const *arguments;
    trivet_share whole;
    size_t axis; /* the one that is cut */
} launch;

trivet_cpu_code *trivet_cpu_code_of(const trivet_cpu *cpu, const trivet_kernel *kernel)
{
    size_t level = cpu->isa;
    while (!kernel->cpu[level])
        level--;
    return kernel->cpu[level];
}

static void run_part(void *data, size_t first, size_t end, size_t thread)
{
    (void)thread;
    const launch *l = data;
    trivet_share share = l->whole;
    share.first[l->axis] = first;
    share.end[l->axis] = end;
    l->code(&share, l->arguments);
}

void trivet_cpu_launch(const trivet_cpu *cpu, const trivet_kernel *kernel, trivet_range range,
                       const void *const *arguments)
{
    launch l = {.code = trivet_cpu_code_of(cpu, kernel), .arguments = arguments};
    const bool has_groups = kernel->group_size[0] != 0;
    for (size_t d = 0; d < 3; d++) {
        const size_t unit = has_groups && d < 2 ? kernel->group_size[d] : 1;
        l.whole.size[d] = range.size[d];
        l.whole.end[d] = trivet_divide_up(range.size[d], unit);
    }
    const size_t items = range.size[0] * range.size[1] * range.size[2];
    const size_t threads = trivet_most(trivet_least(cpu->threads, items / MIN_ITEMS_PER_THREAD), 1);
    /* The slowest axis that has enough to share keeps each part's memory together. */
    l.axis = 2;
    while (l.axis > 0 && l.whole.end[l.axis] < 4 * threads)
        l.axis--;
    const size_t count = l.whole.end[l.axis];
    const size_t grain = l.axis == 0 && !has_groups ? LINE_GRAIN : 1;
    const size_t parts = threads == 1 ? 1 : threads * PARTS_PER_THREAD;
    trivet_parallel(threads, count, trivet_divide_up(count, parts * grain) * grain, run_part, &l);
}
