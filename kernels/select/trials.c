#include "kernels/common/trial.h"
#include "kernels/select/by_key_kernels.h"
#include "kernels/select/compact_kernels.h"
#include "kernels/select/shape.h"

#include <string.h>

static void try_compact(trivet_trial *t)
{
    const size_t size = trivet_type_size(t->type);
    const size_t length = 2 * (size_t)SELECT_RUN(size) * SELECT_GROUP + 301;
    const trivet_type type = trivet_integer_type(size, t->is_skewed);
    for (int rule = 0; rule < 3; rule++) {
        const trivet_array out = trivet_draw(t, type, t->is_skewed ? length / 3 : length);
        const trivet_array count = trivet_draw(t, t->is_skewed ? TRIVET_U32 : TRIVET_U64, 1);
        const trivet_array in = trivet_draw_between(t, type, length, -3, 3);
        const trivet_array test =
            trivet_draw_between(t, rule ? type : TRIVET_U8, rule ? 1 : length, 0, 2);
        TRIVET_STEP(t, rule == 0 ? trivet_select(t->ctx, out, count, in, test, 0)
                       : rule == 1
                           ? trivet_select_if(t->ctx, out, count, TRIVET_LESS_EQUAL, in, test, 0)
                           : trivet_unique(t->ctx, out, count, in, 0));
    }
}

/* The keys are runs of these lengths, so that some lie within a tile and some cross several. */
static trivet_status reduce_by_key(trivet_trial *t, trivet_op op, trivet_type value_type)
{
    static const size_t lengths[] = {1, 3, 33, 263, 2, 4411, 1, 1, 16, 9000, 700, 5};
    const size_t total = 14436;
    const size_t room = TRIVET_COUNT_OF(lengths) - t->is_skewed;
    const trivet_type key_type = trivet_integer_type((size_t)1 << (op - TRIVET_ADD), false);
    const trivet_type type = trivet_is_float(t->type)
                                 ? t->type
                                 : trivet_integer_type(trivet_type_size(t->type), t->is_skewed);
    const trivet_array out_keys = trivet_draw(t, key_type, room);
    const trivet_array out = trivet_draw(t, type, room);
    const trivet_array count = trivet_draw(t, t->is_skewed ? TRIVET_U32 : TRIVET_U64, 1);
    const trivet_array keys = trivet_draw(t, key_type, total);
    const trivet_array values = trivet_draw_for(t, op == TRIVET_ADD ? value_type : type, total, op);
    trivet_array on_host;
    TRIVET_TRY(t->status);
    TRIVET_TRY(trivet_host_scratch(t->ctx, &on_host, key_type, total));
    for (size_t run = 0, first = 0; run < TRIVET_COUNT_OF(lengths); first += lengths[run++]) {
        const trivet_array equal = trivet_slice(on_host, first, lengths[run]);
        memset(equal.data, (int)run % 3, trivet_bytes_of(equal));
    }
    TRIVET_TRY(trivet_upload(t->ctx, keys, on_host));
    return trivet_reduce_by_key(t->ctx, out_keys, out, count, op, keys, values, 0);
}

static void try_by_key(trivet_trial *t)
{
    const trivet_type narrow = trivet_is_float(t->type) ? TRIVET_F32 : TRIVET_I8;
    for (trivet_op op = TRIVET_ADD; op <= TRIVET_MAX; op++)
        TRIVET_STEP(t, reduce_by_key(t, op, t->is_skewed ? narrow : t->type));
}

TRIVET_TRIALS(select) = {
    {VARIANTS_OF_compact, try_compact}, {VARIANTS_OF_reduce_tiles_by_key, try_by_key}, {0}};
