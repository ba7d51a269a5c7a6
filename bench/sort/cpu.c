#include "config.h"

#include "bench/common/data.h"
#include "bench/sort/keyed.h"
#include "bench/sort/peers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef BENCH_WITH_HIGHWAY

enum {
    COUNT = 1 << 24
};

/* Each side restores with the same plain copy, which leaves the caches alike. */
static void restore_on_host(void *data)
{
    const keyed *k = data;
    memcpy(k->keys.data, k->original.data, k->keys.count * trivet_type_size(k->keys.type));
}

static void call_highway(void *data)
{
    const keyed *k = data;
    highway_sort(k->keys.data, k->keys.type, k->keys.count);
}

/* Highway has no threads, so several are compared with one of ours. */
static void compare_sorts(trivet_array original, size_t threads)
{
    void *keys = new_host_memory(COUNT * trivet_type_size(original.type));
    keyed ours = {.original = original, .keys = trivet_view(keys, original.type, COUNT)};
    keyed alone = ours;
    ours.ctx = open_cpu(threads);
    alone.ctx = open_cpu(1);
    char name[64];
    snprintf(name, sizeof name, "sort %s, %zu thread%s", trivet_type_name(original.type), threads,
             threads == 1 ? "" : "s");
    compare((row){name, "Mkeys/s", 1},
            (contender){"Trivet", call_sort, NULL, &ours, COUNT * 1e-6, restore_on_host},
            (contender){threads == 1 ? "vqsort" : "Trivet on one",
                        threads == 1 ? call_highway : call_sort, NULL, &alone, COUNT * 1e-6,
                        restore_on_host});
    trivet_close(ours.ctx);
    trivet_close(alone.ctx);
    free(keys);
}

void bench_sort_on_cpu(const devices *d)
{
    uint32_t *words = new_random_words((size_t)2 * COUNT);
    float *floats = new_random_floats(COUNT);
    const trivet_array inputs[] = {trivet_host(words, COUNT), trivet_host(floats, COUNT)};
    const size_t units = trivet_context_device(d->cpu)->units;
    print_heading("Sorts, 2^24 keys", d->cpu);
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        compare_sorts(inputs[i], 1);
        compare_sorts(inputs[i], 2);
        if (units > 2)
            compare_sorts(inputs[i], units);
    }
    compare_sorts(trivet_view(words, TRIVET_U64, COUNT), 1);
    free(words);
    free(floats);
}

#else

void bench_sort_on_cpu(const devices *d)
{
    (void)d;
    puts("\nSkipping the CPU sort: Highway was not found.");
}

#endif
