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

static void against_highway(trivet_array original, size_t threads, double target)
{
    void *keys = new_host_memory(COUNT * trivet_type_size(original.type));
    keyed k = {.original = original, .keys = trivet_view(keys, original.type, COUNT)};
    k.ctx = open_cpu(threads);
    char name[64];
    snprintf(name, sizeof name, "sort %s, %zu thread%s", trivet_type_name(original.type), threads,
             threads == 1 ? "" : "s");
    compare((row){name, "Mkeys/s", 1, target},
            (contender){"Trivet", call_sort, NULL, &k, COUNT * 1e-6, restore_on_host},
            (contender){"vqsort", call_highway, NULL, &k, COUNT * 1e-6, restore_on_host});
    trivet_close(k.ctx);
    free(keys);
}

void bench_sort_on_cpu(const devices *d)
{
    uint32_t *words = new_random_words((size_t)2 * COUNT);
    float *floats = new_random_floats(COUNT);
    const trivet_array inputs[] = {trivet_host(words, COUNT), trivet_host(floats, COUNT)};
    const size_t units = trivet_context_device(d->cpu)->units;
    print_heading("Sorts, 2^24 keys, against one thread", d->cpu);
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        against_highway(inputs[i], 1, 0.9);
        against_highway(inputs[i], 2, 1.5);
        if (units > 2)
            against_highway(inputs[i], units, 0);
    }
    against_highway(trivet_view(words, TRIVET_U64, COUNT), 1, 0);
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
