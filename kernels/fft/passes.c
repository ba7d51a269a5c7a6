/* Lines that do not fit a tile go through scratch memory, a piece of the batch at a time. */
#include "kernels/fft/lines.h"

enum {
    /* Of lines that lie side by side, a piece has at least so many. */
    MIN_NEIGHBOURS = 32,
    /* A GPU numbers its tiles in 32 bits. */
    MAX_LINES = INT32_MAX
};

typedef struct job {
    trivet_context *ctx;
    const trivet_fft_engine *engine;
    const trivet_fft_recipe *recipe;
    bool is_whole; /* a tile holds a line through all its steps */
} job;

static bool lie_side_by_side(const trivet_fft_lines *lines)
{
    const trivet_fft_axis *first = lines->axes;
    return first->length > 1 &&
           trivet_stride_size(first->in_stride) < trivet_stride_size(lines->in.stride) &&
           trivet_stride_size(first->out_stride) < trivet_stride_size(lines->out.stride);
}

/* Gives lines of the model's shape that are both read and written in dense scratch memory. */
static trivet_status borrow_lines(const job *j, trivet_fft_lines *dense,
                                  const trivet_fft_lines *model, size_t length)
{
    const size_t inner = lie_side_by_side(model);
    size_t stride = 2;
    *dense = *model;
    for (size_t i = 0; i <= dense->rank; i++) {
        if (i == inner) {
            dense->in = (trivet_fft_side){.stride = (ptrdiff_t)stride, 1, length};
            stride *= length;
        }
        if (i < dense->rank) {
            dense->axes[i].in_stride = dense->axes[i].out_stride = (ptrdiff_t)stride;
            stride *= dense->axes[i].length;
        }
    }
    TRIVET_TRY(j->engine->borrow(j->ctx, &dense->in.array, j->recipe->type, stride));
    dense->out = dense->in;
    return TRIVET_OK;
}

/* From the in of one to the out of the other. */
static trivet_fft_lines joined(const trivet_fft_lines *from, const trivet_fft_lines *to)
{
    trivet_fft_lines lines = *from;
    lines.out = to->out;
    for (size_t i = 0; i < lines.rank; i++)
        lines.axes[i].out_stride = to->axes[i].out_stride;
    return lines;
}

/* Gives the number of passes, when each takes as many stages as it can. */
static size_t split_stages(size_t *ends, const trivet_fft_plan *plan, size_t max_length)
{
    size_t count = 0;
    for (size_t first = 0; first < plan->stage_count; first = ends[count++]) {
        ends[count] = first + 1;
        while (ends[count] < plan->stage_count &&
               trivet_length_of_stages(plan, first, ends[count] + 1) <= max_length)
            ends[count]++;
    }
    return count;
}

/* The fewest passes, but at least two, of which the longest is as short as it can be. */
static size_t choose_passes(size_t *ends, const trivet_fft_plan *plan, size_t max_length)
{
    const size_t fewest = trivet_max(split_stages(ends, plan, max_length), 2);
    for (size_t first = 0; first < plan->stage_count; first++) {
        for (size_t end = first + 1; end <= plan->stage_count; end++) {
            const size_t length = trivet_length_of_stages(plan, first, end);
            if (length < max_length && split_stages(ends, plan, length) <= fewest)
                max_length = length;
        }
    }
    return split_stages(ends, plan, max_length);
}

/* A pass transforms one digit of the index where it stands, from the highest digit down. The last
   pass stores the digits in the other order, which is that of the results. */
static void aim_at_pass(trivet_fft_lines *lines, const trivet_fft_plan *plan, const size_t *ends,
                        size_t pass)
{
    const ptrdiff_t in_stride = lines->in.stride;
    const ptrdiff_t out_stride = lines->out.stride;
    const size_t columns = plan->stages[ends[pass] - 1].columns;
    size_t done = 1;
    for (size_t earlier = 0; earlier < pass; earlier++) {
        const size_t place = plan->stages[ends[earlier] - 1].columns;
        const size_t length = plan->length / done / place;
        trivet_add_fft_axis(
            lines, (trivet_fft_axis){length, in_stride * (ptrdiff_t)place,
                                     out_stride * (ptrdiff_t)(columns > 1 ? place : done)});
        done *= length;
    }
    trivet_add_fft_axis(lines, (trivet_fft_axis){columns, in_stride, out_stride, true});
    lines->in.stride *= (ptrdiff_t)columns;
    lines->out.stride *= (ptrdiff_t)(columns > 1 ? columns : done);
    lines->in.count = lines->out.count = plan->length / done / columns;
}

static trivet_status take_stages(const job *j, const trivet_fft_lines *lines,
                                 const trivet_fft_step *step)
{
    const trivet_scratch_mark mark = trivet_mark_scratch(j->ctx);
    size_t ends[TRIVET_FFT_MAX_STAGES];
    const size_t passes = choose_passes(ends, step->plan, j->engine->max_pass(j->ctx, j->recipe));
    trivet_fft_lines between = *lines;
    TRIVET_TRY(borrow_lines(j, &between, lines, step->count));
    for (size_t pass = 0; pass < passes; pass++) {
        const bool is_last = pass + 1 == passes;
        trivet_fft_lines these = joined(pass == 0 ? lines : &between, is_last ? lines : &between);
        trivet_fft_step part = *step;
        aim_at_pass(&these, step->plan, ends, pass);
        part.flags = (pass == 0 ? step->flags & (FFT_CONJUGATES_FIRST | FFT_READS_REAL) : 0) |
                     (is_last ? step->flags & FFT_CONJUGATES_LAST : 0) | FFT_READS_IN |
                     FFT_WRITES_OUT;
        part.count = these.in.count;
        part.scale = is_last ? step->scale : 1;
        part.first_stage = pass > 0 ? ends[pass - 1] : 0;
        part.end_stage = ends[pass];
        TRIVET_TRY(j->engine->in_tiles(j->ctx, j->recipe, &these, &part, 1));
    }
    trivet_release_scratch(j->ctx, mark);
    return TRIVET_OK;
}

static trivet_status take_steps(const job *j, const trivet_fft_lines *lines)
{
    if (j->is_whole) {
        trivet_fft_lines these = *lines;
        return j->engine->in_tiles(j->ctx, j->recipe, &these, j->recipe->steps,
                                   j->recipe->step_count);
    }
    const trivet_scratch_mark mark = trivet_mark_scratch(j->ctx);
    const trivet_fft_recipe *r = j->recipe;
    trivet_fft_lines work = *lines;
    if (r->step_count > 1)
        TRIVET_TRY(borrow_lines(j, &work, lines, r->plan.length));
    for (const trivet_fft_step *step = r->steps; step < r->steps + r->step_count; step++) {
        trivet_fft_lines these = joined(step->flags & FFT_READS_IN ? lines : &work,
                                        step->flags & FFT_WRITES_OUT ? lines : &work);
        TRIVET_TRY(step->kind == FFT_STAGES ? take_stages(j, &these, step)
                                            : j->engine->in_memory(j->ctx, r, &these, step));
    }
    trivet_release_scratch(j->ctx, mark);
    return TRIVET_OK;
}

/* NOLINTNEXTLINE(misc-no-recursion): once for each axis */
static trivet_status take_pieces(const job *j, const trivet_fft_lines *lines, size_t max_lines)
{
    const size_t count = trivet_count_lines(lines);
    if (count <= max_lines)
        return take_steps(j, lines);
    const trivet_fft_axis outer = lines->axes[lines->rank - 1];
    const size_t pieces =
        trivet_divide_up(outer.length, trivet_max(max_lines / (count / outer.length), 1));
    const size_t step = trivet_divide_up(outer.length, pieces);
    for (size_t first = 0; first < outer.length; first += step) {
        trivet_fft_lines piece = *lines;
        trivet_fft_axis kept = outer;
        kept.length = trivet_min(step, outer.length - first);
        piece.in.origin += (ptrdiff_t)first * outer.in_stride;
        piece.out.origin += (ptrdiff_t)first * outer.out_stride;
        piece.rank--;
        trivet_add_fft_axis(&piece, kept);
        TRIVET_TRY(take_pieces(j, &piece, max_lines));
    }
    return TRIVET_OK;
}

trivet_status trivet_transform_lines(trivet_context *ctx, const trivet_fft_engine *engine,
                                     const trivet_fft_recipe *r, const trivet_fft_lines *lines)
{
    if (r->plan.stage_count <= 1 || r->plan.length <= engine->max_whole(ctx, r, lines))
        return take_pieces(&(job){ctx, engine, r, true}, lines, MAX_LINES);
    const size_t line_bytes = 2 * r->plan.length * trivet_type_size(r->type);
    size_t max_lines = trivet_max(engine->piece_bytes(ctx) / line_bytes, 1);
    if (lie_side_by_side(lines))
        max_lines = trivet_max(
            max_lines,
            trivet_min(MIN_NEIGHBOURS,
                       trivet_max(trivet_spare_bytes(ctx), engine->piece_bytes(ctx)) / line_bytes));
    return take_pieces(&(job){ctx, engine, r}, lines, max_lines);
}
