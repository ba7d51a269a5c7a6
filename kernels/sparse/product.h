/* A sparse product, with its arrays where the context works. A vector is a matrix of one column. */
#ifndef TRIVET_KERNELS_SPARSE_PRODUCT_H
#define TRIVET_KERNELS_SPARSE_PRODUCT_H

#include "kernels/common/element.h"

#include <trivet/sparse.h>

typedef struct trivet_sparse_product {
    trivet_matrix c;
    trivet_csr a;
    trivet_matrix b;
    double alpha; /* rounded to the element type, and not 0 */
    double beta;
    /* The greatest row start and index that are in range. Signed ones are read as unsigned: a
       negative one is then past these. */
    size_t entries;
    uint64_t last_index;
} trivet_sparse_product;

static inline bool trivet_is_by_vector(const trivet_sparse_product *p)
{
    return p->c.columns == 1 && p->c.row_stride == 1 && p->b.row_stride == 1;
}

static inline size_t trivet_element_bytes(const trivet_sparse_product *p)
{
    return trivet_max(trivet_type_size(p->c.array.type), 1);
}

/* See order.h. The last lies past every row, even one whose start is too large. */
static inline size_t trivet_positions_of(const trivet_sparse_product *p)
{
    return p->a.rows + p->entries + 1;
}

/* Wide products go in rounds of whole panels, which bound the scratch memory for their nodes. */
size_t trivet_columns_per_round(const trivet_sparse_product *p, size_t nodes, size_t panel);

/* The product for up to so many of the columns. */
trivet_sparse_product trivet_some_columns(const trivet_sparse_product *p, size_t first,
                                          size_t count);

trivet_status trivet_sparse_product_on_cpu(trivet_context *ctx, const trivet_sparse_product *p);
trivet_status trivet_sparse_product_on_gpu(trivet_context *ctx, const trivet_sparse_product *p);

#endif
