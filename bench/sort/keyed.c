#include "bench/sort/keyed.h"

#include "bench/common/data.h"

keyed new_keyed(trivet_context *ctx, const void *keys, trivet_type type, size_t count,
                bool has_values)
{
    keyed k = {.ctx = ctx, .original = device_copy_of(ctx, keys, type, count)};
    must(trivet_alloc(ctx, &k.keys, type, count));
    must(trivet_alloc(ctx, &k.values, TRIVET_U32, has_values ? count : 0));
    must(trivet_iota(ctx, k.values, 0, 1, 0));
    return k;
}

void free_keyed(keyed *k)
{
    trivet_free(&k->original);
    trivet_free(&k->keys);
    trivet_free(&k->values);
}

void restore_keys(void *data)
{
    const keyed *k = data;
    must(trivet_copy(k->ctx, k->keys, k->original));
    wait_for_context(data);
}

void call_sort(void *data)
{
    const keyed *k = data;
    must(k->values.count ? trivet_sort_pairs(k->ctx, k->keys, k->values, 0)
                         : trivet_sort(k->ctx, k->keys, 0));
}
