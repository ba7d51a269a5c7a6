/* The latest values lie in the slots of one table, so a constant is sent once. The queue is in
   order, so a slot may get its next value while earlier work has yet to read it. */
#include "lib/memory/scalars.h"

#include "lib/memory/copies.h"
#include "lib/memory/pool.h"
#include "lib/memory/tables.h"

#include <string.h>

_Static_assert((int)TRIVET_SCALAR_SLOTS > (int)TRIVET_MAX_PARAMETERS, "see pool.h");

static trivet_status forget_values(trivet_context *ctx, trivet_array table, const void *key)
{
    (void)table;
    (void)key;
    ctx->pool->scalars = (trivet_scalar_slots){0};
    return TRIVET_OK;
}

static bool holds(const trivet_scalar_slots *slots, size_t slot, const trivet_element *value,
                  size_t size)
{
    return slots->sizes[slot] >= size &&
           memcmp(slots->values[slot].bytes, value->bytes, sizeof value->bytes) == 0;
}

/* The one that holds the value, or else the one that has been idle longest. */
static size_t slot_for(const trivet_scalar_slots *slots, const trivet_element *value, size_t size)
{
    size_t oldest = 0;
    for (size_t slot = 0; slot < TRIVET_SCALAR_SLOTS; slot++) {
        if (holds(slots, slot, value, size))
            return slot;
        if (slots->last_use[slot] < slots->last_use[oldest])
            oldest = slot;
    }
    return oldest;
}

static trivet_status place_in_slot(trivet_context *ctx, trivet_array *bytes,
                                   const trivet_element *value, size_t value_size)
{
    static const trivet_table_request request = {forget_values, TRIVET_U8,
                                                 TRIVET_SCALAR_SLOTS * sizeof *value, ""};
    trivet_scalar_slots *slots = &ctx->pool->scalars;
    size_t size = sizeof(uint32_t);
    while (size < value_size)
        size *= 2;
    TRIVET_TRY(trivet_borrow_table(ctx, bytes, &request));
    const size_t slot = slot_for(slots, value, size);
    *bytes = trivet_slice(*bytes, slot * sizeof *value, sizeof *value);
    if (!holds(slots, slot, value, size)) {
        slots->sizes[slot] = 0;
        ctx->has_queued_work = true;
        TRIVET_TRY(
            ctx->backend->store(ctx->queue, trivet_place_of(*bytes), value, size, trivet_why()));
        ctx->counters.bytes_to_device += size;
        slots->values[slot] = *value;
        slots->sizes[slot] = (uint8_t)size;
    }
    slots->last_use[slot] = ++slots->uses;
    return TRIVET_OK;
}

static trivet_status upload(trivet_context *ctx, trivet_array table, const void *value)
{
    return trivet_upload(ctx, table, trivet_const_view(value, table.type, table.count));
}

trivet_status trivet_place_scalar(trivet_context *ctx, trivet_array *array)
{
    if (!trivet_is_scalar(*array) || trivet_is_cpu(ctx))
        return TRIVET_OK;
    const trivet_element value = trivet_element_in(*array);
    /* A graph's replays need the value for good, and a captured table is kept so. */
    const trivet_table_request for_good = {upload, TRIVET_U8, sizeof value, &value, sizeof value};
    trivet_array bytes;
    TRIVET_TRY(ctx->capture ? trivet_borrow_table(ctx, &bytes, &for_good)
                            : place_in_slot(ctx, &bytes, &value, trivet_bytes_of(*array)));
    *array = trivet_retype(trivet_slice(bytes, 0, trivet_bytes_of(*array)), array->type);
    return TRIVET_OK;
}
