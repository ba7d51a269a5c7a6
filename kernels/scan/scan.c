#include "kernels/scan/scan.h"

#include "kernels/common/checks.h"
#include "kernels/common/convert.h"
#include "kernels/common/element.h"
#include "kernels/common/fill.h"
#include "kernels/common/lookback.h"
#include "kernels/common/word_op.h"
#include "kernels/scan/scan_kernels.h"
#include "kernels/scan/shape.h"

#include <trivet/reduce.h>

enum {
    OUT,
    IN
};

static trivet_status scan_in_one_pass(trivet_context *ctx, trivet_array out, trivet_array in,
                                      trivet_scan_kind kind)
{
    const size_t tiles = trivet_divide_up(trivet_bytes_of(out), SCAN_TILE_BYTES);
    const trivet_word_op word_op = trivet_word_op_of(out.type, kind.op);
    const int ahead =
        trivet_elements_ahead(ctx, trivet_type_size(in.type) + trivet_type_size(out.type));
    trivet_array words;
    uint32_t tag;
    TRIVET_TRY(trivet_lookback_words(ctx, &words, &tag, tiles));
    return launch_scan_looking_back(ctx, trivet_unsigned_type(out.type),
                                    (trivet_grid){tiles, SCAN_ONE_PASS_GROUP}, out, in,
                                    trivet_size_of(in), trivet_sign_bit(in.type), kind.is_exclusive,
                                    word_op.op, word_op.flip, words, tag, ahead);
}

/* NOLINTNEXTLINE(misc-no-recursion): each level is thousands of times shorter */
static trivet_status scan_in_two_passes(trivet_context *ctx, trivet_array out, trivet_array in,
                                        trivet_scan_kind kind)
{
    const size_t tiles = trivet_divide_up(trivet_bytes_of(out), SCAN_TILE_BYTES);
    const trivet_type type = trivet_unsigned_type(out.type);
    const trivet_word_op word_op = trivet_word_op_of(out.type, kind.op);
    const uint64_t sign = trivet_sign_bit(in.type);
    trivet_array totals = {0};
    if (tiles > 1) {
        TRIVET_TRY(trivet_scratch(ctx, &totals, out.type, tiles - 1));
        TRIVET_TRY(launch_total_tiles(ctx, type, (trivet_grid){tiles - 1, SCAN_TWO_PASS_GROUP},
                                      totals, in, trivet_size_of(in), sign, word_op.op,
                                      word_op.flip));
        if (trivet_is_float(type) && (kind.op == TRIVET_ADD || kind.op == TRIVET_MUL))
            TRIVET_TRY(launch_chain_totals(ctx, type, (trivet_grid){1, SCAN_TWO_PASS_GROUP}, totals,
                                           word_op.op));
        else
            TRIVET_TRY(scan_in_two_passes(ctx, totals, totals, (trivet_scan_kind){kind.op, false}));
    }
    return launch_scan_tiles(ctx, type, (trivet_grid){tiles, SCAN_TWO_PASS_GROUP}, out, in,
                             trivet_size_of(in), sign, kind.is_exclusive, word_op.op, word_op.flip,
                             totals);
}

trivet_status trivet_scan_on_gpu(trivet_context *ctx, trivet_array out, trivet_array in,
                                 trivet_scan_kind kind)
{
    return trivet_can_look_back(ctx) ? scan_in_one_pass(ctx, out, in, kind)
                                     : scan_in_two_passes(ctx, out, in, kind);
}

static trivet_status on_gpu(trivet_context *ctx, const trivet_operand *operands, const void *kind)
{
    return trivet_scan_on_gpu(ctx, operands[OUT].array, operands[IN].array,
                              *(const trivet_scan_kind *)kind);
}

/* The running total goes in front of the chunk as a tile of its own, so that it is combined just as
   the earlier tiles' totals would be. Being inclusive, the scan ends with the next running total.
 */
static trivet_status scan_chunk(trivet_context *ctx, const trivet_operand *operands,
                                const void *details, const trivet_chunk *chunk)
{
    const trivet_scan_kind kind = *(const trivet_scan_kind *)details;
    const trivet_array out = operands[OUT].array;
    const trivet_array running = trivet_slice(trivet_retype(chunk->carried, out.type), 0, 1);
    const size_t lead = SCAN_TILE_BYTES / trivet_type_size(out.type);
    trivet_array all;
    TRIVET_TRY(trivet_scratch(ctx, &all, out.type, lead + out.count));
    TRIVET_TRY(
        trivet_fill_with(ctx, trivet_slice(all, 0, lead), trivet_neutral(out.type, kind.op)));
    if (chunk->first > 0)
        TRIVET_TRY(trivet_copy_array(ctx, trivet_slice(all, 0, 1), running));
    TRIVET_TRY(trivet_widen_into(ctx, trivet_slice(all, lead, out.count), operands[IN].array));
    TRIVET_TRY(trivet_scan_on_gpu(ctx, all, all, (trivet_scan_kind){kind.op, false}));
    TRIVET_TRY(trivet_copy_array(ctx, running, trivet_slice(all, all.count - 1, 1)));
    TRIVET_TRY(trivet_copy_array(ctx, out, trivet_slice(all, lead - kind.is_exclusive, out.count)));
    if (kind.is_exclusive && chunk->first == 0)
        return trivet_fill_with(ctx, trivet_slice(out, 0, 1), trivet_identity(out.type, kind.op));
    return TRIVET_OK;
}

static trivet_status on_cpu(trivet_context *ctx, const trivet_operand *operands, const void *kind)
{
    return trivet_scan_on_cpu(ctx, &operands[OUT].array, &operands[IN].array,
                              *(const trivet_scan_kind *)kind);
}

static trivet_status check(const trivet_operand *operands, const void *kind)
{
    TRIVET_TRY(trivet_check_combining_op(((const trivet_scan_kind *)kind)->op));
    TRIVET_TRY(trivet_check_accumulator(&operands[OUT], &operands[IN]));
    return trivet_check_same_length(&operands[IN], &operands[OUT]);
}

trivet_status trivet_scan(trivet_context *ctx, trivet_array out, trivet_op op, trivet_array in,
                          unsigned flags)
{
    static const trivet_chunking chunking = {0, sizeof(trivet_element), scan_chunk};
    const trivet_operand operands[] = {{"out", out, TRIVET_PASS_OUT, TRIVET_NUMBER_TYPES},
                                       {"in", in, TRIVET_PASS_IN, TRIVET_NUMBER_TYPES, true}};
    const trivet_scan_kind kind = {op, (flags & TRIVET_EXCLUSIVE) != 0};
    return trivet_run(ctx, &(trivet_job){__func__, operands, TRIVET_COUNT_OF(operands), flags,
                                         .known_flags = TRIVET_EXCLUSIVE, .details = &kind,
                                         .check = check, .on_cpu = on_cpu, .on_gpu = on_gpu,
                                         .chunking = &chunking});
}
