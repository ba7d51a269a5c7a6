/* The loops of sparse products, which are built for each instruction set. Each stops at a bad index
   or row start, and returns false. */
#ifndef TRIVET_KERNELS_SPARSE_CPU_H
#define TRIVET_KERNELS_SPARSE_CPU_H

#include "kernels/common/isa.h"
#include "kernels/sparse/product.h"

enum {
    PANEL_BYTES = 512
};

/* A product whose rows of c have at most PANEL_BYTES. */
typedef struct trivet_sparse_panel {
    trivet_sparse_product p;
    size_t start_size;
    size_t index_size;
    /* There are thousands of entries, and neighbours name rows of b that lie far apart. */
    bool is_scattered;
    /* For the rows that threads share: a row of sums for each whole block, by its first entry over
       BLOCK. */
    void *blocks;
    size_t block_stride;
} trivet_sparse_panel;

typedef struct trivet_sparse_steps {
    bool (*make_rows)(const trivet_sparse_panel *panel, size_t first_row, size_t end_row);
    /* The entries are in range. */
    bool (*make_blocks)(const trivet_sparse_panel *panel, size_t first_entry, size_t end_entry);
    /* When all its whole blocks are made. */
    bool (*end_row)(const trivet_sparse_panel *panel, size_t row);
} trivet_sparse_steps;

typedef struct trivet_sparse_code {
    const trivet_sparse_steps *of_type[TRIVET_TYPE_LIMIT];
} trivet_sparse_code;

TRIVET_DECLARE_PER_ISA(trivet_sparse_code, trivet_sparse_cpu);

/* Of indices or row starts. */
HELPER uint64_t trivet_index_at(const void *array, size_t size, size_t i)
{
    return size == sizeof(uint32_t) ? ((const uint32_t *)array)[i] : ((const uint64_t *)array)[i];
}

HELPER uint64_t trivet_start_of_row(const trivet_sparse_panel *panel, size_t row)
{
    return trivet_index_at(panel->p.a.row_starts.data, panel->start_size, row);
}

#endif
