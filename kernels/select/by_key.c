/* Plans the launches of by_key.trv. */
#include "kernels/select/by_key.h"

#include "kernels/common/element.h"
#include "kernels/common/lookback.h"
#include "kernels/common/word_op.h"
#include "kernels/scan/scan.h"
#include "kernels/select/by_key_kernels.h"

enum {
    BOARD_ROWS = 3 /* see gpu_carry.h */
};

static trivet_status count_before_tiles(trivet_context *ctx, trivet_array *words, trivet_type type,
                                        trivet_grid tiles, trivet_array keys)
{
    tiles.groups--;
    TRIVET_TRY(trivet_scratch(ctx, words, TRIVET_U64, tiles.groups));
    TRIVET_TRY(launch_count_runs(ctx, type, tiles, *words, keys, trivet_size_of(keys)));
    return trivet_scan_on_gpu(ctx, *words, *words, (trivet_scan_kind){TRIVET_ADD, false});
}

static trivet_grid an_item_each(size_t count)
{
    return (trivet_grid){trivet_divide_up(count, SELECT_GROUP), SELECT_GROUP};
}

trivet_status trivet_reduce_by_key_on_gpu(trivet_context *ctx, const trivet_selection *keys,
                                          trivet_array out, trivet_array values, trivet_op op)
{
    const size_t length = values.count;
    const trivet_type type = trivet_unsigned_type(out.type);
    const trivet_word_op word_op = trivet_word_op_of(out.type, op);
    const uint64_t sign = trivet_sign_bit(values.type);
    const uint32_t group = SELECT_KEYED_GROUP(trivet_type_size(type), trivet_can_look_back(ctx));
    const trivet_grid tiles = {length / group / SELECT_FAN + 1, group};
    trivet_array upper = {0};
    trivet_array places = {0};
    trivet_array last_runs = {0};
    trivet_array words = {0};
    uint32_t tag = 0;
    const bool is_finished_later = !trivet_can_look_back(ctx) && tiles.groups > 1;
    if (trivet_can_look_back(ctx))
        TRIVET_TRY(trivet_lookback_words(ctx, &words, &tag, BOARD_ROWS * tiles.groups));
    if (is_finished_later) {
        TRIVET_TRY(trivet_scratch(ctx, &upper, type, length / (SELECT_FAN - 1)));
        TRIVET_TRY(trivet_scratch(ctx, &places, TRIVET_U64, trivet_min(out.count, length) + 1));
        TRIVET_TRY(trivet_scratch(ctx, &last_runs, TRIVET_U64, tiles.groups - 1));
        TRIVET_TRY(count_before_tiles(ctx, &words, type, tiles, keys->in));
    }
    TRIVET_TRY(launch_reduce_tiles_by_key(
        ctx, type, tiles, keys->out, out, keys->count, keys->in, trivet_size_of(keys->in), values,
        trivet_size_of(values), sign, word_op.op, word_op.flip, (int64_t)length, words, upper,
        places, last_runs, tag,
        trivet_elements_ahead(
            ctx, 2 * (trivet_type_size(keys->in.type) + trivet_type_size(values.type)))));
    if (!is_finished_later)
        return TRIVET_OK;
    int top = (group == SELECT_FAN * SELECT_FAN ? 3 : 2) * SELECT_FAN_BITS;
    while (length >> top >= (size_t)SELECT_GROUP * SELECT_FAN) {
        top += SELECT_FAN_BITS;
        TRIVET_TRY(launch_build_level(ctx, type, an_item_each(length >> top), upper,
                                      (int64_t)length, top, word_op.op));
    }
    return launch_finish_runs(ctx, type, an_item_each(last_runs.count), out, last_runs, places,
                              values, trivet_size_of(values), sign, word_op.op, word_op.flip,
                              (int64_t)length, upper, top);
}
