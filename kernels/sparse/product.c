#include "kernels/sparse/product.h"

enum {
    SUMS_PER_ROUND = 1 << 24
};

size_t trivet_columns_per_round(const trivet_sparse_product *p, size_t nodes, size_t panel)
{
    const size_t affordable = trivet_max(SUMS_PER_ROUND / trivet_max(nodes, 1) / panel, 1);
    return trivet_min(trivet_divide_up(p->c.columns, panel), affordable) * panel;
}

static trivet_matrix columns_of(trivet_matrix m, size_t first, size_t count)
{
    if (m.rows > 0)
        m.array = trivet_slice(m.array, first, m.array.count - first);
    m.columns = trivet_min(count, m.columns - first);
    return m;
}

trivet_sparse_product trivet_some_columns(const trivet_sparse_product *p, size_t first,
                                          size_t count)
{
    trivet_sparse_product some = *p;
    some.c = columns_of(p->c, first, count);
    some.b = columns_of(p->b, first, count);
    return some;
}
