/* The CPU back end: its memory is the host's, and its work is done by the time a call returns. */
#include "lib/backend/backend.h"
#include "lib/base/words.h"
#include "lib/os/os.h"

#include <string.h>

#ifdef __x86_64__
#include <cpuid.h>
#endif

static trivet_status count_devices(size_t *count, trivet_reason *why)
{
    (void)why;
    *count = 1;
    return TRIVET_OK;
}

static trivet_status describe(size_t device, trivet_facts *facts, trivet_reason *why)
{
    (void)device;
    (void)why;
    unsigned brand[13] = {0};
#ifdef __x86_64__
    const unsigned first_brand_leaf = 0x80000002;
    for (unsigned leaf = 0, *b = brand; leaf < 3; leaf++, b += 4)
        __get_cpuid(first_brand_leaf + leaf, &b[0], &b[1], &b[2], &b[3]);
#endif
    const trivet_word name = trivet_word_of(brand[0] ? (const char *)brand : "CPU");
    snprintf(facts->name, sizeof facts->name, "%.*s", (int)name.length, name.start);
    facts->memory = trivet_os_memory_size();
    facts->can = (trivet_abilities){.has_f64 = true,
                                    .has_wide_atomics = true,
                                    .keeps_denormals = true,
                                    .rounds_division = true,
                                    .has_addresses = true,
                                    .subgroup_width = 1};
    return TRIVET_OK;
}

static trivet_status open_queue(void **queue, size_t device, const trivet_facts *facts,
                                const trivet_native *adopted, trivet_reason *why)
{
    (void)adopted;
    (void)facts;
    (void)device;
    (void)why;
    *queue = NULL;
    return TRIVET_OK;
}

static trivet_status nothing_is_queued(void *queue, trivet_reason *why)
{
    (void)queue;
    (void)why;
    return TRIVET_OK;
}

static trivet_status allocate(void *queue, void **memory, size_t bytes, trivet_reason *why)
{
    (void)queue;
    *memory = trivet_os_allocate(bytes);
    return *memory ? TRIVET_OK : TRIVET_EXPLAIN(why, TRIVET_ERROR_MEMORY, "out of memory");
}

static trivet_status release(void *queue, void *memory, trivet_reason *why)
{
    (void)queue;
    (void)why;
    trivet_os_release(memory);
    return TRIVET_OK;
}

const trivet_backend trivet_cpu_backend = {
    .abi = TRIVET_BACKEND_ABI,
    .count_devices = count_devices,
    .describe = describe,
    .open = open_queue,
    .close = nothing_is_queued,
    .allocate = allocate,
    .release = release,
    .wait = nothing_is_queued,
};
