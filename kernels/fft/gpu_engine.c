/* A GPU's engine: it chooses the tiles, and launches them. */
#include "kernels/common/element.h"
#include "kernels/fft/lines.h"
#include "kernels/fft/padded_f32_kernels.h"
#include "kernels/fft/padded_f64_kernels.h"
#include "kernels/fft/powers_kernels.h"
#include "kernels/fft/program.h"
#include "kernels/fft/step_kernels.h"
#include "kernels/fft/tiles_f32_kernels.h"
#include "kernels/fft/tiles_f64_kernels.h"

enum {
    /* Lines that lie side by side are best taken so many bytes at a time. */
    RUN_BYTES = 128,
    BANK_BYTES = 128,
    /* Lines up to this many points are padded by one, since more would waste much of the tile. */
    MAX_SHORT_SPAN = 128,
    /* A tile is this large if its lines allow; may be that large for longer runs; and at most. */
    USUAL_TILE_BYTES = 32 << 10,
    ROOMY_TILE_BYTES = 72 << 10,
    MAX_TILE_BYTES = 136 << 10,
    MIN_POWER = 256,
    POINTS_PER_ITEM = 24,
    ITEMS_AT_ONCE = 32,
    MIN_BUSY_ITEMS = 128, /* in a unit */
    /* A line's pitch may exceed its length by the rows' padding and its own. */
    MAX_PADDING = 2 * FFT_MAX_RADIX
};

static size_t point_bytes(const trivet_fft_recipe *r)
{
    return 2 * trivet_type_size(r->type);
}

/* In points. */
static size_t capacity_of(const trivet_context *ctx, const trivet_fft_recipe *r)
{
    const trivet_abilities *can = trivet_abilities_of(ctx);
    return (can->launch_memory ? trivet_min(can->launch_memory, MAX_TILE_BYTES)
                               : FFT_FIXED_BYTES(can->local_memory)) /
           point_bytes(r);
}

static size_t max_pass(trivet_context *ctx, const trivet_fft_recipe *r)
{
    return capacity_of(ctx, r) / (TRIVET_SECTOR_BYTES / point_bytes(r)) - MAX_PADDING;
}

static bool is_closer(ptrdiff_t line_stride, ptrdiff_t stride)
{
    return line_stride != 0 && trivet_stride_size(line_stride) < trivet_stride_size(stride);
}

static size_t max_whole(trivet_context *ctx, const trivet_fft_recipe *r,
                        const trivet_fft_lines *lines)
{
    size_t neighbours = 1;
    for (const trivet_fft_axis *a = lines->axes; a < lines->axes + lines->rank; a++) {
        if (is_closer(a->in_stride, lines->in.stride) ||
            is_closer(a->out_stride, lines->out.stride))
            neighbours *= a->length;
    }
    return capacity_of(ctx, r) / trivet_min(neighbours, TRIVET_SECTOR_BYTES / point_bytes(r)) -
           MAX_PADDING;
}

static size_t piece_bytes(trivet_context *ctx)
{
    return trivet_spare_bytes(ctx);
}

static size_t spread_of(const trivet_fft_axis *a)
{
    const size_t out = trivet_stride_size(a->out_stride);
    return a->in_stride ? trivet_min(trivet_stride_size(a->in_stride), out) : out;
}

/* Neighbours in memory go to one tile, or to tiles that run at the same time. */
static void sort_axes(trivet_fft_lines *lines)
{
    for (size_t i = 1; i < lines->rank; i++) {
        const trivet_fft_axis a = lines->axes[i];
        size_t place = i;
        for (; place > 0 && spread_of(&lines->axes[place - 1]) > spread_of(&a); place--)
            lines->axes[place] = lines->axes[place - 1];
        lines->axes[place] = a;
    }
}

static fft_side side_for(const trivet_fft_lines *lines, const trivet_fft_side *side)
{
    size_t bits = (size_t)(side->origin | side->stride) |
                  trivet_start_of(&side->array) / trivet_type_size(side->array.type);
    for (const trivet_fft_axis *a = lines->axes; a < lines->axes + lines->rank; a++)
        bits |= (size_t)(side == &lines->in ? a->in_stride : a->out_stride);
    const int64_t size = (int64_t)trivet_type_size(side->array.type);
    return (fft_side){side->origin * size, side->stride * size, side->imaginary * size,
                      side->imaginary == 1 && bits % 2 == 0};
}

static fft_axes axes_from(const trivet_fft_lines *lines, size_t first)
{
    const int64_t size = (int64_t)trivet_type_size(lines->in.array.type);
    fft_axes axes = {0, -1};
    for (const trivet_fft_axis *a = lines->axes + first; a < lines->axes + lines->rank; a++) {
        axes.numbered = a->numbers_columns ? axes.count : axes.numbered;
        axes.at[axes.count++] =
            (fft_axis){(int64_t)a->length, a->in_stride * size, a->out_stride * size};
    }
    return axes;
}

static size_t floor_power_of_two(size_t count)
{
    return (size_t)1 << (63 - __builtin_clzll(count));
}

/* The lines of a tile, if there are enough. */
static size_t choose_width(const trivet_context *ctx, const trivet_fft_recipe *r, size_t span,
                           size_t lines, bool are_side_by_side, size_t usual_bytes)
{
    const size_t size = point_bytes(r);
    const size_t line_bytes = span * size;
    size_t width = trivet_max((usual_bytes + usual_bytes / 8) / line_bytes, 1);
    /* A few lines are better spread over the device than gathered in full tiles. */
    width = trivet_min(
        width, trivet_max(lines / trivet_abilities_of(ctx)->units, trivet_divide_up(512, span)));
    if (are_side_by_side)
        width = trivet_max(width,
                           trivet_max(trivet_min(ROOMY_TILE_BYTES / line_bytes, RUN_BYTES / size),
                                      TRIVET_SECTOR_BYTES / size));
    width = trivet_min(width, capacity_of(ctx, r) /
                                  (span + (span > MAX_SHORT_SPAN ? BANK_BYTES / size : 1)));
    return are_side_by_side || width < ITEMS_AT_ONCE ? floor_power_of_two(width) : width / 8 * 8;
}

/* Neighbouring items have a few lines, and then neighbouring places, which fill the banks between.
 */
static size_t choose_pitch(size_t span, size_t width, size_t size)
{
    const size_t banks = BANK_BYTES / size;
    const size_t wanted =
        span > MAX_SHORT_SPAN ? banks / floor_power_of_two(trivet_min(width, banks)) : 1;
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a point is smaller than the banks */
    return width == 1 ? span : span + (3 * wanted - span % (2 * wanted)) % (2 * wanted);
}

/* Gives the axes that number the tiles. */
static fft_axes cut_into_tiles(fft_tiling *t, const trivet_fft_lines *lines, size_t max_width)
{
    const trivet_fft_axis *first = lines->axes;
    const int64_t size = (int64_t)trivet_type_size(lines->in.array.type);
    const bool has_runs = lines->rank > 1 && 2 * first->length <= max_width;
    const trivet_fft_axis *cut = first + has_runs;
    const int64_t run = (int64_t)trivet_min(first->length, max_width);
    const size_t each = has_runs ? first->length : 1; /* lines for one along the cut axis */
    const size_t taken = trivet_min(max_width / each, cut->length);
    fft_axes axes = axes_from(lines, has_runs);
    axes.at->length = (int64_t)trivet_divide_up(cut->length, taken);
    axes.at->in_stride *= (int64_t)taken;
    axes.at->out_stride *= (int64_t)taken;
    *t = (fft_tiling){
        .in = {first->in_stride * size, (cut->in_stride - run * first->in_stride) * size},
        .out = {first->out_stride * size, (cut->out_stride - run * first->out_stride) * size},
        .width = (int)(taken * each),
        .last_width = (int)(((cut->length - 1) % taken + 1) * each),
        .run_inverse = trivet_small_inverse((size_t)run),
        .column_stride = first->numbers_columns,
        .column_jump = cut->numbers_columns - (int)run * first->numbers_columns,
        .numbered_columns = axes.numbered == 0 ? (int)taken : 1};
    return axes;
}

static size_t count_tiles(const fft_axes *axes)
{
    size_t count = 1;
    for (int a = 0; a < axes->count; a++)
        count *= (size_t)axes->at[a].length;
    return count;
}

/* Within a row, a stage's neighbouring items must at least fill a sector. */
static void let_stages_reach(trivet_fft_access *access, const trivet_fft_recipe *r,
                             const trivet_fft_digits *digits, size_t length, const fft_side *to,
                             const fft_side *from)
{
    const size_t min_units = (size_t)2 * TRIVET_SECTOR_BYTES / point_bytes(r);
    const size_t last = digits->radices[trivet_is_padded(r) ? 0 : digits->count - 1];
    access->loads_in_stage =
        from->is_packed && (access->loads_lines_first || length / digits->radices[0] >= min_units);
    access->stores_in_stage =
        to->is_packed && (access->stores_lines_first || length / last >= min_units) &&
        (digits->count > 1 || access->loads_lines_first == access->stores_lines_first);
}

/* Of the groups that hold their share of points, the one in which the fewest items idle. If the
   tiles do not fill the device, it is the one that takes the fewest turns. */
static size_t choose_items(const trivet_context *ctx, const trivet_fft_recipe *r,
                           const trivet_fft_digits *digits, size_t points, size_t tiles,
                           bool is_power)
{
    size_t max_items = FFT_MAX_GROUP(point_bytes(r) / 2);
    /* Such items have twice the registers, and two groups should fit a unit if their tiles do. */
    if (is_power)
        max_items /= points * point_bytes(r) > ROOMY_TILE_BYTES ? 2 : 4;
    size_t wanted = points / POINTS_PER_ITEM;
    if (tiles * wanted < (size_t)trivet_abilities_of(ctx)->units * MIN_BUSY_ITEMS)
        wanted = points / 4;
    size_t best = 0;
    size_t min_slots = SIZE_MAX;
    for (size_t subgroups = trivet_divide_up(trivet_max(wanted, 1), ITEMS_AT_ONCE),
                end = subgroups + subgroups / 2;
         subgroups <= end; subgroups++) {
        const size_t items = trivet_min(subgroups * ITEMS_AT_ONCE, max_items);
        size_t slots = 0;
        for (size_t i = 0; i < digits->count; i++)
            slots +=
                trivet_divide_up(points / digits->radices[i], items) * digits->radices[i] * items;
        best = slots < min_slots ? items : best;
        min_slots = trivet_min(slots, min_slots);
    }
    return best;
}

/* The first and the last stage of such a length can always reach packed numbers themselves. */
static bool suits_powers(const trivet_context *ctx, const trivet_fft_digits *digits)
{
    size_t length = 1;
    for (size_t i = 0; i < digits->count; i++)
        length *= digits->radices[i] % 8 == 0 ? digits->radices[i] : 0;
    return length >= MIN_POWER && trivet_abilities_of(ctx)->registers >= FFT_MANY_REGISTERS;
}

static trivet_status in_tiles(trivet_context *ctx, const trivet_fft_recipe *r,
                              trivet_fft_lines *lines, const trivet_fft_step *steps, size_t count)
{
    const trivet_scratch_mark mark = trivet_mark_scratch(ctx);
    const trivet_fft_step *stages = trivet_first_stages(steps, count);
    const trivet_fft_digits digits = trivet_digits_of(stages);
    const size_t size = point_bytes(r);
    const size_t span = trivet_line_span(&digits);
    sort_axes(lines);
    const trivet_fft_axis *first = lines->axes;
    const fft_side from = side_for(lines, &lines->in);
    const fft_side to = side_for(lines, &lines->out);
    trivet_fft_access access = {
        .loads_lines_first = first->length > 1 && is_closer(first->in_stride, lines->in.stride),
        .stores_lines_first = first->length > 1 && is_closer(first->out_stride, lines->out.stride)};
    const bool is_power =
        count == 1 && from.is_packed && to.is_packed && suits_powers(ctx, &digits);
    const bool can_grow = trivet_abilities_of(ctx)->launch_memory > 0;
    fft_tiling tiling;
    const fft_axes axes = cut_into_tiles(
        &tiling, lines,
        choose_width(ctx, r, span, trivet_count_lines(lines),
                     access.loads_lines_first || access.stores_lines_first,
                     is_power && can_grow ? USUAL_TILE_BYTES / 2 : USUAL_TILE_BYTES));
    const size_t width = access.width = (size_t)tiling.width;
    const size_t tiles = count_tiles(&axes);
    access.works_lines_first =
        is_power ? access.loads_lines_first
                 : width >= BANK_BYTES / size || floor_power_of_two(width) == width;
    if (digits.count > 0)
        let_stages_reach(&access, r, &digits, stages->count, &to, &from);
    tiling.pitch = (int)choose_pitch(span, width, size);
    tiling.items = can_grow
                       ? (int)choose_items(ctx, r, &digits, width * trivet_max(stages->count, 1),
                                           tiles, is_power)
                       : FFT_FIXED_GROUP / (is_power ? 2 : 1);
    const bool is_f64 = r->type == TRIVET_F64;
    fft_program program;
    trivet_array entries;
    trivet_write_program(&program, &digits, steps, count, access);
    TRIVET_TRY(trivet_borrow_entries(ctx, &entries, &digits));
    TRIVET_TRY((is_power ? launch_transform_powers
                : program.core_length > 0
                    ? (is_f64 ? launch_transform_padded_f64 : launch_transform_padded_f32)
                    : (is_f64 ? launch_transform_tiles_f64 : launch_transform_tiles_f32))(
        ctx, r->type,
        (trivet_grid){tiles, (uint32_t)tiling.items,
                      can_grow ? (uint32_t)(width * (size_t)tiling.pitch * size) : 0},
        lines->out.array, to, lines->in.array, from, tiling, axes, program, entries, r->table,
        r->pair_table, trivet_element_of(r->type, steps[count - 1].scale)));
    trivet_release_scratch(ctx, mark);
    return TRIVET_OK;
}

static trivet_status in_memory(trivet_context *ctx, const trivet_fft_recipe *r,
                               trivet_fft_lines *lines, const trivet_fft_step *step)
{
    const fft_side from = side_for(lines, &lines->in);
    const fft_side to = side_for(lines, &lines->out);
    const trivet_twiddles at = r->pair_twiddles;
    trivet_add_fft_axis(
        lines, (trivet_fft_axis){trivet_units_of(step), lines->in.stride, lines->out.stride, true});
    sort_axes(lines);
    fft_axes axes = axes_from(lines, 0);
    if (axes.numbered >= 0)
        axes.at[axes.numbered].in_stride = axes.at[axes.numbered].out_stride = 0;
    const size_t units = trivet_count_lines(lines);
    return launch_step_in_memory(
        ctx, r->type, (trivet_grid){trivet_divide_up(units, FFT_FIXED_GROUP), FFT_FIXED_GROUP},
        lines->out.array, to, lines->in.array, from, axes, (int64_t)units, step->kind, step->flags,
        (int64_t)step->count, (int64_t)step->first, (int64_t)step->to_first,
        trivet_element_of(r->type, step->scale), step->kind == FFT_PAIRS ? r->pair_table : r->table,
        (int64_t)step->factors, (fft_twiddles){at.first, at.pitch, at.low_bits, at.high_offset});
}

const trivet_fft_engine trivet_fft_on_gpu = {max_whole,      max_pass, piece_bytes,
                                             trivet_scratch, in_tiles, in_memory};
