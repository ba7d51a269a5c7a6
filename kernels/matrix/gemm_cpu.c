/* Cuts products into blocks that threads make on their own, each packing what it needs. */
#include "kernels/matrix/cpu.h"
#include "kernels/matrix/product.h"

enum {
    LARGEST_BLOCK_SIDE = 2048,
    /* With a beta, the sums need memory of their own until they are complete. */
    LARGEST_BUFFERED_SIDE = 768,
    /* About what one thread does in the time that it takes to wake another. */
    TERMS_PER_THREAD = 1 << 21,
    LINE_ELEMENTS = 16
};

typedef struct blocking {
    const trivet_product *p;
    const trivet_matrix_steps *steps;
    size_t rows; /* of a block */
    size_t columns;
    size_t down; /* blocks in one slice */
    size_t across;
    trivet_array room;
    size_t packing_room; /* elements that a thread packs into; its buffered sums follow */
    size_t thread_room;
} blocking;

static void *element_of(trivet_array array, size_t i)
{
    return (char *)array.data + i * trivet_type_size(array.type);
}

static trivet_lines lines_of(const trivet_factor *f, bool along_depth, size_t product, size_t line,
                             size_t term, size_t count)
{
    const size_t line_step = along_depth ? f->stride : 1;
    const size_t term_step = along_depth ? 1 : f->stride;
    return (trivet_lines){
        element_of(f->array, product * f->step + line * line_step + term * term_step), count,
        line_step, term_step};
}

static void make_block(const blocking *b, size_t block, size_t thread)
{
    const trivet_product *p = b->p;
    const size_t layer = block / (b->down * b->across);
    const size_t product = layer / p->slices;
    const size_t term = layer % p->slices * p->slice_length;
    const size_t top = block / b->across % b->down * b->rows;
    const size_t left = block % b->across * b->columns;
    const size_t rows = trivet_min(p->m - top, b->rows);
    const size_t columns = trivet_min(p->n - left, b->columns);
    const size_t room = thread * b->thread_room;
    const trivet_array c = trivet_slice(p->c, (layer * p->m + top) * p->c_stride + left, 0);
    const trivet_array sums = p->beta == 0 ? c : trivet_slice(b->room, room + b->packing_room, 0);
    const size_t stride = p->beta == 0 ? p->c_stride : b->columns;
    b->steps->multiply(sums.data, stride,
                       lines_of(&p->a, !p->a.is_transposed, product, top, term, rows),
                       lines_of(&p->b, p->b.is_transposed, product, left, term, columns),
                       trivet_min(p->k - term, p->slice_length), element_of(b->room, room));
    for (size_t r = 0; r < rows && (p->alpha != 1 || p->beta != 0); r++)
        b->steps->finish(element_of(c, r * p->c_stride), element_of(sums, r * stride), columns, 1,
                         0, p->alpha, p->beta);
}

static void make_blocks(void *data, size_t first, size_t end, size_t thread)
{
    for (size_t block = first; block < end; block++)
        make_block(data, block, thread);
}

static size_t part_of(size_t side, size_t parts, size_t grain)
{
    return trivet_divide_up(side, parts * grain) * grain;
}

/* As few and as square blocks as keep the threads evenly busy, since each packs its own edges. */
static void cut(blocking *b, size_t threads)
{
    const trivet_product *p = b->p;
    const size_t largest = p->beta == 0 ? LARGEST_BLOCK_SIDE : LARGEST_BUFFERED_SIDE;
    size_t down = trivet_divide_up(p->m, largest);
    size_t across = trivet_divide_up(p->n, largest);
    for (;;) {
        b->rows = part_of(p->m, down, b->steps->tile_rows);
        b->columns = part_of(p->n, across, b->steps->tile_columns);
        b->down = trivet_divide_up(p->m, b->rows);
        b->across = trivet_divide_up(p->n, b->columns);
        const size_t blocks = b->down * b->across * p->slices * p->count;
        const size_t idle = trivet_divide_up(blocks, threads) * threads - blocks;
        const bool can_cut_rows = b->rows > b->steps->tile_rows;
        const bool can_cut_columns = b->columns > b->steps->tile_columns;
        if (idle <= blocks / 8 || (!can_cut_rows && !can_cut_columns))
            return;
        if (can_cut_rows && (b->rows >= b->columns || !can_cut_columns))
            down++;
        else
            across++;
    }
}

trivet_status trivet_gemm_on_cpu(trivet_context *ctx, const trivet_product *p)
{
    const double worth = (double)(p->count * p->m * p->n) * (double)p->k / TERMS_PER_THREAD;
    const size_t threads = worth < (double)trivet_cpu_of(ctx)->threads
                               ? trivet_max((size_t)worth, 1)
                               : trivet_cpu_of(ctx)->threads;
    blocking b = {p, trivet_matrix_steps_for(trivet_cpu_of(ctx), p->c.type)};
    cut(&b, threads);
    b.packing_room = b.steps->depth * (b.steps->panel_columns + b.rows);
    b.thread_room =
        part_of(b.packing_room + (p->beta == 0 ? 0 : b.rows * b.columns), 1, LINE_ELEMENTS);
    TRIVET_TRY(trivet_host_scratch(ctx, &b.room, p->c.type, threads * b.thread_room));
    const size_t blocks = b.down * b.across * p->slices * p->count;
    trivet_parallel(threads, blocks, trivet_divide_up(blocks, 64 * threads), make_blocks, &b);
    return TRIVET_OK;
}
