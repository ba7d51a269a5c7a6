#include "kernels/select/compact.h"

#include "kernels/common/element.h"
#include "kernels/common/lookback.h"
#include "kernels/scan/scan.h"
#include "kernels/select/compact_kernels.h"
#include "kernels/select/cpu_select.h"

static trivet_status compact_on_gpu(trivet_context *ctx, const trivet_selection *s)
{
    const trivet_type bits = trivet_word_type(s->in.type);
    const size_t tile = (size_t)SELECT_RUN(trivet_type_size(bits)) * SELECT_GROUP;
    const trivet_grid grid = {trivet_divide_up(s->in.count, tile), SELECT_GROUP};
    const int kind = trivet_order_kind(s->in.type, false);
    trivet_array words = {0};
    uint32_t tag = 0;
    if (trivet_can_look_back(ctx)) {
        TRIVET_TRY(trivet_lookback_words(ctx, &words, &tag, grid.groups));
    } else if (grid.groups > 1) {
        TRIVET_TRY(trivet_scratch(ctx, &words, TRIVET_U64, grid.groups - 1));
        TRIVET_TRY(launch_count_kept(ctx, bits, (trivet_grid){words.count, SELECT_GROUP}, words,
                                     s->in, s->test, s->rule, s->comparison, kind));
        TRIVET_TRY(trivet_scan_on_gpu(ctx, words, words, (trivet_scan_kind){TRIVET_ADD, false}));
    }
    return launch_compact(ctx, bits, grid, s->out, s->count, s->in, s->test, s->rule, s->comparison,
                          kind, words, tag,
                          trivet_elements_ahead(ctx, 2 * trivet_type_size(s->in.type)));
}

trivet_status trivet_compact(trivet_context *ctx, const trivet_selection *selection)
{
    return trivet_is_cpu(ctx) ? trivet_compact_on_cpu(ctx, selection)
                              : compact_on_gpu(ctx, selection);
}
