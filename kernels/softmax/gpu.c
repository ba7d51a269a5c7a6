#include "kernels/common/divisor_host.h"
#include "kernels/softmax/blocks_kernels.h"
#include "kernels/softmax/short_kernels.h"
#include "kernels/softmax/softmax.h"

enum {
    OUT,
    IN
};
enum {
    /* A line so short has too little work for that many items. */
    MAX_HALF_SECTOR_LENGTH = 48,
    /* Offsets within a group's slabs must fit an int. */
    MAX_GAP = 1 << 17
};

static size_t max_staged_length(const trivet_lines *lines)
{
    return SOFTMAX_STAGED_BYTES / trivet_type_size(lines->array.type);
}

static trivet_grid grid_for(size_t count, size_t per_group)
{
    return (trivet_grid){trivet_divide_up(count, per_group), SOFTMAX_GROUP};
}

static bool has_slabs(const trivet_lines *lines)
{
    return lines->stride == lines->inner &&
           lines->outer_stride - lines->length * lines->inner < MAX_GAP;
}

static trivet_status staged(trivet_context *ctx, const trivet_lines *lines)
{
    const trivet_lines *in = &lines[IN];
    const size_t size = in->length * in->inner;
    /* Otherwise the items of neighbouring slabs would meet in a few banks. */
    const size_t pitch = in->length % 8 == 0 ? size + in->inner : size;
    size_t per_group = SOFTMAX_GROUP * max_staged_length(in) / pitch;
    /* A last round with few lines would leave most items idle. */
    const size_t rounds = per_group * in->inner / SOFTMAX_GROUP;
    per_group = rounds > 0 ? rounds * SOFTMAX_GROUP / in->inner : per_group;
    return launch_softmax_staged(
        ctx, in->array.type, grid_for(in->outer, per_group), lines[OUT].array, in->array,
        (softmax_slabs){(int64_t)in->outer, (int)per_group, (int)in->length, (int)in->inner,
                        (int)pitch, (int)(lines[OUT].outer_stride - size),
                        (int)(in->outer_stride - size), trivet_small_inverse(size),
                        trivet_small_inverse(in->inner)});
}

static trivet_status shallow(trivet_context *ctx, const trivet_lines *lines)
{
    const trivet_lines *out = &lines[OUT];
    const trivet_lines *in = &lines[IN];
    const size_t count = in->outer * in->inner;
    return launch_softmax_shallow(ctx, in->array.type,
                                  grid_for(count, (size_t)SOFTMAX_SHALLOW_LINES * SOFTMAX_GROUP),
                                  out->array, (int64_t)out->outer_stride, (int64_t)out->stride,
                                  in->array, (int64_t)in->outer_stride, (int64_t)in->stride,
                                  (int64_t)count, (int)in->length, (int64_t)in->inner);
}

static trivet_status in_two_visits(trivet_context *ctx, const trivet_lines *lines,
                                   const softmax_shape *s)
{
    const trivet_array in = lines[IN].array;
    const size_t count = lines->outer * lines->inner;
    const size_t blocks = (size_t)s->blocks;
    const trivet_grid grid = grid_for(count * blocks, (size_t)s->group_lines);
    const int column_bits = trivet_bits_for(trivet_min(blocks, SOFTMAX_COLUMNS));
    trivet_array summaries;
    trivet_array totals;
    TRIVET_TRY(trivet_scratch(ctx, &summaries, in.type, 2 * count * blocks));
    TRIVET_TRY(trivet_scratch(ctx, &totals, in.type, 2 * count));
    TRIVET_TRY(launch_softmax_blocks(ctx, in.type, grid, (trivet_array){0}, in, *s,
                                     SOFTMAX_SUMMARISE, summaries, totals));
    TRIVET_TRY(launch_softmax_totals(ctx, in.type, grid_for(count << column_bits, SOFTMAX_GROUP),
                                     totals, summaries, s->blocks, column_bits));
    return launch_softmax_blocks(ctx, in.type, grid, lines[OUT].array, in, *s, SOFTMAX_FINISH,
                                 summaries, totals);
}

static trivet_status in_blocks(trivet_context *ctx, const trivet_lines *lines)
{
    const trivet_lines *out = &lines[OUT];
    const trivet_lines *in = &lines[IN];
    const size_t size = trivet_type_size(in->array.type);
    const size_t blocks = trivet_divide_up(in->length, SOFTMAX_BLOCK);
    const size_t sharers = trivet_max(
        trivet_divide_up(trivet_min(in->length, SOFTMAX_BLOCK), SOFTMAX_SHARE),
        trivet_divide_up((size_t)(in->length > MAX_HALF_SECTOR_LENGTH || size > sizeof(float)
                                      ? TRIVET_SECTOR_BYTES
                                      : TRIVET_SECTOR_BYTES / 2),
                         in->inner * size));
    const size_t slots = SOFTMAX_GROUP >> trivet_bits_for(sharers);
    const bool is_whole = slots / blocks >= trivet_min(in->inner, TRIVET_SECTOR_BYTES / size);
    const softmax_shape s = {(int64_t)in->outer,
                             (int64_t)in->length,
                             (int64_t)in->inner,
                             (int64_t)blocks,
                             (int64_t)out->outer_stride,
                             (int64_t)out->stride,
                             (int64_t)in->outer_stride,
                             (int64_t)in->stride,
                             trivet_bits_for(sharers),
                             in->inner * size < (size_t)2 * TRIVET_SECTOR_BYTES,
                             (int)(is_whole ? slots / blocks : slots)};
    if (!is_whole)
        return in_two_visits(ctx, lines, &s);
    return launch_softmax_blocks(ctx, in->array.type,
                                 grid_for(in->outer * in->inner, (size_t)s.group_lines), out->array,
                                 in->array, s, SOFTMAX_WHOLE, (trivet_array){0}, (trivet_array){0});
}

trivet_status trivet_softmax_on_gpu(trivet_context *ctx, const trivet_lines *lines,
                                    const void *details)
{
    (void)details;
    const bool is_thin =
        lines->inner * trivet_type_size(lines->array.type) < (size_t)2 * TRIVET_SECTOR_BYTES;
    if (lines->length <= max_staged_length(lines) && is_thin && has_slabs(&lines[OUT]) &&
        has_slabs(&lines[IN]))
        return staged(ctx, lines);
    return lines->length <= SOFTMAX_SHALLOW ? shallow(ctx, lines) : in_blocks(ctx, lines);
}
