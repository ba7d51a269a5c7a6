/* A block is made a few hundred terms at a time. For each panel of columns and band of rows, the
   factors are recoded if they must be, and packed if they will be read often enough to repay it. */
#include "kernels/matrix/gemm_block.h"

#include "kernels/common/stream.h"

enum {
    /* So much stays in the first-level cache while it is read again. */
    NEAR_BYTES = 16 << 10,
    /* Rows this short follow each other closely enough to be one stream. */
    SHORT_ROW_BYTES = 256,
    /* With no more rows than this, b is read where it lies, so many of its rows at a time. */
    FEW_ROWS = 12,
    STREAMED_TERMS = 16,
    /* With more tiles than this in a row, a is packed. */
    FEW_TILES = 8,
    LONGEST_DEPTH = 4096,
    /* Whole tiles of every height, and whole cache lines of a transposed a. */
    BAND_GRAIN = 48
};

static size_t align_up(size_t x, size_t power_of_2)
{
    return (x + power_of_2 - 1) & ~(power_of_2 - 1);
}

static size_t words_in(const trivet_gemm_plan *plan, size_t terms)
{
    const size_t each = plan->steps->terms_per_word;
    return each == 1 ? terms * plan->parts : trivet_divide_up(terms, each);
}

static void choose_packing(trivet_gemm_plan *plan, size_t words, size_t columns)
{
    const trivet_matrix_steps *s = plan->steps;
    const bool is_left_near = plan->left.how.is_along_rows || plan->left.is_recoded ||
                              plan->left.factor->stride * s->word_size <= SHORT_ROW_BYTES ||
                              words <= STREAMED_TERMS ||
                              plan->rows * words * s->word_size <= NEAR_BYTES;
    const bool is_right_near = columns * words * s->word_size <= NEAR_BYTES / 4;
    plan->left.is_packed = s->seal_rows || !is_left_near ||
                           (columns > FEW_TILES * s->tile_columns && plan->rows > FEW_ROWS);
    plan->right.is_packed =
        plan->right.how.is_along_rows
            ? plan->right.is_recoded || !trivet_goes_crosswise(s, plan->rows, words)
            : plan->rows > FEW_ROWS && !is_right_near;
}

static bool is_crosswise(const trivet_gemm_plan *plan)
{
    return plan->right.how.is_along_rows && !plan->right.is_packed;
}

/* In words. */
static size_t depth_for(const trivet_gemm_plan *plan, size_t columns)
{
    const trivet_matrix_steps *s = plan->steps;
    const size_t deepest = plan->left.is_packed || plan->left.is_recoded ? s->depth : LONGEST_DEPTH;
    if (is_crosswise(plan))
        return deepest;
    if (!plan->right.is_packed)
        return trivet_min(trivet_max(NEAR_BYTES / (columns * s->word_size), STREAMED_TERMS),
                          deepest);
    if (plan->left.is_packed || plan->left.is_recoded || !plan->left.how.is_along_rows ||
        plan->rows <= FEW_ROWS)
        return s->depth;
    return trivet_min(trivet_max(s->panel_words / columns, s->depth), LONGEST_DEPTH);
}

static size_t reserve(trivet_gemm_plan *plan, bool is_needed, size_t words)
{
    const size_t at = plan->room;
    plan->room += is_needed ? align_up(words * plan->steps->word_size, TRIVET_CACHE_LINE) : 0;
    return at;
}

static void choose_sides(trivet_gemm_plan *plan)
{
    const trivet_product *p = plan->p;
    trivet_side a = {&p->a, trivet_left_recoding(&p->a)};
    trivet_side b = {&p->b, trivet_right_recoding(&p->a, &p->b)};
    a.how.is_right = plan->is_swapped;
    b.how.is_right = !plan->is_swapped;
    a.is_recoded = trivet_needs_recoding(&a.how);
    b.is_recoded = trivet_needs_recoding(&b.how);
    plan->left = plan->is_swapped ? b : a;
    plan->right = plan->is_swapped ? a : b;
}

void trivet_plan_blocks(trivet_gemm_plan *plan)
{
    const trivet_product *p = plan->p;
    const trivet_matrix_steps *s = plan->steps;
    plan->parts = trivet_is_complex(p->c.type) ? 2 : 1;
    const size_t terms = trivet_min(p->k, p->slice_length);
    const size_t columns = align_up(plan->columns * plan->parts, s->tile_columns);
    choose_sides(plan);
    choose_packing(plan, words_in(plan, terms), columns);

    const size_t deepest = depth_for(plan, columns) * s->terms_per_word / plan->parts;
    plan->depth = terms <= deepest ? terms
                  : plan->right.is_packed
                      ? trivet_divide_up(terms, trivet_divide_up(terms, deepest))
                      : deepest;
    const size_t depth = words_in(plan, plan->depth);
    const bool is_read_once =
        plan->rows <= FEW_ROWS && (plan->right.is_packed || plan->right.is_recoded);
    const size_t panel_words = is_read_once ? NEAR_BYTES / s->word_size : s->panel_words;
    const size_t panel =
        columns * depth <= panel_words
            ? columns
            : trivet_max(panel_words / depth & ~(s->tile_columns - 1), s->tile_columns);
    plan->panel = panel / plan->parts;
    const size_t grain_bytes = BAND_GRAIN * (depth + panel) * s->word_size;
    plan->band = plan->rows <= BAND_GRAIN || plan->left.is_packed
                     ? BAND_GRAIN
                     : BAND_GRAIN * trivet_max(NEAR_BYTES / grain_bytes, 1);
    plan->keeps_left = plan->left.is_packed && panel < columns;
    plan->buffers_sums = plan->is_swapped || (p->beta != 0 && plan->depth < terms);

    const size_t band = trivet_min(plan->band, plan->rows);
    plan->room = 0;
    plan->right.packed_at = reserve(plan, plan->right.is_packed, depth * panel);
    plan->right.recoded_at = reserve(plan, plan->right.is_recoded, depth * panel);
    plan->left.recoded_at = reserve(plan, plan->left.is_recoded, depth * band);
    plan->left.packed_at =
        reserve(plan, plan->left.is_packed,
                (s->depth + TRIVET_ROW_MARGIN) * (plan->keeps_left ? plan->rows : band));
    plan->sums_at = reserve(plan, plan->buffers_sums,
                            plan->rows * columns * (plan->is_swapped && p->beta != 0 ? 2 : 1));
}

typedef struct span {
    size_t first;
    size_t count;
} span;

/* Part of a factor as rows of words, the way round that it is stored. */
static trivet_rows words_of(const trivet_gemm_plan *plan, const trivet_side *side, size_t product,
                            span lines, span terms, char *room)
{
    const trivet_factor *f = side->factor;
    const bool is_along = side->how.is_along_rows;
    const span rows = is_along ? lines : terms;
    const span columns = is_along ? terms : lines;
    const size_t first = product * f->step + rows.first * f->stride + columns.first;
    const char *start = (const char *)f->array.data + first * trivet_type_size(f->array.type);
    if (!side->is_recoded)
        return (trivet_rows){start, rows.count, columns.count * plan->parts,
                             f->stride * plan->parts};
    room += side->recoded_at;
    plan->steps->recode(room, &(trivet_rows){start, rows.count, columns.count, f->stride},
                        &side->how);
    const size_t line_count = lines.count * (side->how.is_right ? plan->parts : 1);
    const size_t words = words_in(plan, terms.count);
    return is_along ? (trivet_rows){room, line_count, words, words}
                    : (trivet_rows){room, words, line_count, line_count};
}

static void prepare_right(const trivet_gemm_plan *plan, trivet_tiles *t, trivet_rows b, char *room)
{
    const trivet_matrix_steps *s = plan->steps;
    if (!plan->right.is_packed) {
        t->b = b.first;
        t->b_term_step = t->b_column_step = b.stride;
        t->b_tile_step = s->tile_columns;
        return;
    }
    char *packed = room + plan->right.packed_at;
    t->b = packed;
    t->b_term_step = s->tile_columns;
    t->b_tile_step = s->tile_columns * t->terms;
    if (!plan->right.how.is_along_rows) {
        s->pack_columns(packed, &b);
        return;
    }
    for (size_t left = 0; left < b.count; left += s->tile_columns) {
        const trivet_rows tile = {(const char *)b.first + left * b.stride * s->word_size,
                                  trivet_min(b.count - left, s->tile_columns), b.length, b.stride};
        trivet_transposer_for(plan->cpu, s->word_size)(packed + left * t->terms * s->word_size,
                                                       s->tile_columns, &tile);
    }
}

static void pack_left(const trivet_gemm_plan *plan, char *packed, trivet_rows a, size_t rows,
                      size_t words)
{
    const trivet_matrix_steps *s = plan->steps;
    const size_t stride = s->depth + TRIVET_ROW_MARGIN;
    if (plan->left.how.is_along_rows) {
        for (size_t r = 0; r < rows; r++)
            memcpy(packed + r * stride * s->word_size,
                   (const char *)a.first + r * a.stride * s->word_size, words * s->word_size);
    } else {
        trivet_transposer_for(plan->cpu, s->word_size)(packed, stride, &a);
    }
    if (s->seal_rows)
        s->seal_rows(packed, rows, words);
}

/* Where a block's chains are kept until they end, and where its results go then. */
typedef struct block_work {
    size_t product;
    span rows;
    span columns;
    char *room;
    char *sums;
    size_t sums_stride; /* words */
    char *results;
    size_t results_stride;
    double beta;
} block_work;

static void prepare_left(const trivet_gemm_plan *plan, const block_work *w, trivet_tiles *t,
                         size_t top, span terms, bool is_first_panel)
{
    const trivet_side *side = &plan->left;
    const span rows = {w->rows.first + top, t->rows};
    if (!side->is_packed) {
        const trivet_rows a = words_of(plan, side, w->product, rows, terms, w->room);
        t->a = a.first;
        t->a_row_step = side->how.is_along_rows ? a.stride : 1;
        t->a_term_step = side->how.is_along_rows ? 1 : a.stride;
        return;
    }
    t->a_row_step = plan->steps->depth + TRIVET_ROW_MARGIN;
    t->a_term_step = 1;
    char *packed = w->room + side->packed_at +
                   (plan->keeps_left ? top * t->a_row_step * plan->steps->word_size : 0);
    t->a = packed;
    if (is_first_panel)
        pack_left(plan, packed, words_of(plan, side, w->product, rows, terms, w->room), t->rows,
                  t->terms);
}

static void extend_block(const trivet_gemm_plan *plan, const block_work *w, span terms,
                         bool is_first, bool is_last)
{
    const size_t size = plan->steps->word_size;
    trivet_tiles t;
    t.terms = words_in(plan, terms.count);
    t.count = 1;
    t.a_step = t.b_step = t.c_step = 0;
    t.c_stride = is_last ? w->results_stride : w->sums_stride;
    t.sums_stride = w->sums_stride;
    t.alpha = is_last ? plan->p->alpha : 1;
    t.beta = is_last ? w->beta : 0;
    for (size_t left = 0; left < w->columns.count; left += plan->panel) {
        const span columns = {w->columns.first + left,
                              trivet_min(w->columns.count - left, plan->panel)};
        t.columns = columns.count * plan->parts;
        prepare_right(plan, &t, words_of(plan, &plan->right, w->product, columns, terms, w->room),
                      w->room);
        for (size_t top = 0; top < w->rows.count; top += plan->band) {
            char *sums = w->sums + (top * w->sums_stride + left * plan->parts) * size;
            t.rows = trivet_min(w->rows.count - top, plan->band);
            t.sums = is_first ? NULL : sums;
            t.c = is_last ? w->results + (top * t.c_stride + left * plan->parts) * size : sums;
            prepare_left(plan, w, &t, top, terms, left == 0);
            (is_crosswise(plan) ? plan->steps->multiply_crosswise : plan->steps->multiply)(&t);
        }
    }
}

/* The sums have had alpha already. */
static void store_transposed(const trivet_gemm_plan *plan, const block_work *w, char *c)
{
    const trivet_product *p = plan->p;
    const trivet_rows sums = {w->sums, w->rows.count, w->columns.count, w->sums_stride};
    trivet_transposer *transpose = trivet_transposer_for(plan->cpu, plan->steps->word_size);
    if (p->beta == 0) {
        transpose(c, p->c_stride, &sums);
        return;
    }
    char *upright = w->sums + sums.count * sums.stride * plan->steps->word_size;
    transpose(upright, sums.count, &sums);
    trivet_finish_steps_for(plan->cpu, p->c.type)
        ->scale(c, p->c_stride, &(trivet_rows){upright, sums.length, sums.count, sums.count}, 1,
                p->beta);
}

void trivet_make_block(const trivet_gemm_plan *plan, const trivet_gemm_block *block, char *room)
{
    const trivet_product *p = plan->p;
    const bool is_swapped = plan->is_swapped;
    const size_t row = (block->product * p->slices + block->slice) * p->m +
                       (is_swapped ? block->left : block->top);
    char *c = (char *)p->c.data + (row * p->c_stride + (is_swapped ? block->top : block->left)) *
                                      trivet_type_size(p->c.type);
    block_work w = {
        block->product,
        {block->top, trivet_min((is_swapped ? p->n : p->m) - block->top, plan->rows)},
        {block->left, trivet_min((is_swapped ? p->m : p->n) - block->left, plan->columns)},
        room,
        .sums = plan->buffers_sums ? room + plan->sums_at : c,
        .sums_stride = plan->buffers_sums
                           ? align_up(plan->columns * plan->parts, plan->steps->tile_columns)
                           : p->c_stride * plan->parts};
    w.results = is_swapped ? w.sums : c;
    w.results_stride = is_swapped ? w.sums_stride : p->c_stride * plan->parts;
    w.beta = is_swapped ? 0 : p->beta;
    const size_t first = block->slice * p->slice_length;
    const size_t end = trivet_min(first + p->slice_length, p->k);
    for (size_t term = first; term < end; term += plan->depth)
        extend_block(plan, &w, (span){term, trivet_min(end - term, plan->depth)}, term == first,
                     end - term <= plan->depth);
    if (is_swapped)
        store_transposed(plan, &w, c);
}
