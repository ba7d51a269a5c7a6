/* Whole rows, from their blocks. Included once for each type T. */
#include "kernels/sparse/cpu_matrix.h"
#include "kernels/sparse/cpu_vector.h"

typedef T TYPED(sums)[PANEL_BYTES / sizeof(T)];

/* Of up to BLOCK entries. */
HELPER bool TYPED(sum_block)(T *sums, const trivet_sparse_panel *panel, size_t first, size_t end)
{
    return trivet_is_by_vector(&panel->p) ? TYPED(vector_block)(sums, panel, first, end)
                                          : TYPED(matrix_block)(sums, panel, first, end);
}

HELPER T *TYPED(block_at)(const trivet_sparse_panel *panel, size_t entry)
{
    return (T *)panel->blocks + entry / BLOCK * panel->block_stride;
}

/* Puts a row's whole blocks before its rest, which is in sums. Each level has one open chain. */
static bool TYPED(add_blocks)(T *sums, const trivet_sparse_panel *panel, size_t start,
                              size_t blocks, bool are_made)
{
    const size_t columns = panel->p.c.columns;
    TYPED(sums) open[LEVELS];
    size_t levels = 0;
    for (size_t left = blocks; left > 0; left /= CHAIN)
        memset(open[levels++], 0, columns * sizeof(T));
    for (size_t done = 1; done <= blocks; done++, start += BLOCK) {
        TYPED(sums) block;
        if (!are_made && !TYPED(sum_block)(block, panel, start, start + BLOCK))
            return false;
        TYPED(add_columns)(open[0], are_made ? TYPED(block_at)(panel, start) : block, columns);
        for (size_t level = 0, nodes = done; nodes % CHAIN == 0; level++, nodes /= CHAIN) {
            TYPED(add_columns)(open[level + 1], open[level], columns);
            memset(open[level], 0, columns * sizeof(T));
        }
    }
    for (size_t level = 0; level < levels; level++)
        TYPED(add_columns)(sums, open[level], columns);
    return true;
}

static bool TYPED(make_row)(const trivet_sparse_panel *panel, size_t row, bool has_blocks)
{
    const uint64_t start = trivet_start_of_row(panel, row);
    const uint64_t stop = trivet_start_of_row(panel, row + 1);
    if (start > stop || stop > panel->p.entries)
        return false;
    const size_t blocks = (stop - start) / BLOCK;
    TYPED(sums) sums;
    if (!TYPED(sum_block)(sums, panel, start + blocks * BLOCK, stop) ||
        (blocks > 0 && !TYPED(add_blocks)(sums, panel, start, blocks, has_blocks)))
        return false;
    const trivet_sparse_product *p = &panel->p;
    T *to = (T *)p->c.array.data + row * p->c.row_stride;
    TYPED(scale_into)(to, sums, p->c.columns, (T)p->alpha, (T)p->beta);
    return true;
}

static bool TYPED(make_rows)(const trivet_sparse_panel *panel, size_t row, size_t end)
{
    const bool is_by_vector = trivet_is_by_vector(&panel->p);
    for (; row < end; row++) {
        row = is_by_vector ? TYPED(short_vector_rows)(panel, row, end)
                           : TYPED(short_matrix_rows)(panel, row, end);
        if (row < end && !TYPED(make_row)(panel, row, false))
            return false;
    }
    return true;
}

static bool TYPED(make_blocks)(const trivet_sparse_panel *panel, size_t first, size_t end)
{
    for (; first + BLOCK <= end; first += BLOCK) {
        if (!TYPED(sum_block)(TYPED(block_at)(panel, first), panel, first, first + BLOCK))
            return false;
    }
    return true;
}

static bool TYPED(end_row)(const trivet_sparse_panel *panel, size_t row)
{
    return TYPED(make_row)(panel, row, true);
}

static const trivet_sparse_steps TYPED(steps) = {TYPED(make_rows), TYPED(make_blocks),
                                                 TYPED(end_row)};
