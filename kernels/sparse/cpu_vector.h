/* The chains of a product with a vector. Included once for each type T. The sizes and is_scattered
   are constants. */

/* Apart from the panel, so that it stays in registers. */
typedef struct {
    const T *values;
    const void *indices;
    const T *x;
    uint64_t last;
} TYPED(factors);

HELPER TYPED(factors) TYPED(factors_of)(const trivet_sparse_product *p)
{
    return (TYPED(factors)){p->a.values.data, p->a.indices.data, p->b.array.data, p->last_index};
}

HELPER bool TYPED(add_term)(T *sum, TYPED(factors) f, size_t size, size_t entry)
{
    const uint64_t index = trivet_index_at(f.indices, size, entry);
    if (IS_RARE(index > f.last))
        return false;
    *sum += f.values[entry] * f.x[index];
    return true;
}

HELPER void TYPED(prefetch_term)(TYPED(factors) f, size_t size, size_t entry)
{
    trivet_prefetch(f.x, trivet_index_at(f.indices, size, entry) * sizeof(T), 1);
}

/* A regular matrix is quickest with a branch for each length. A scattered one waits for x. */
HELPER bool TYPED(chain)(T *sum, TYPED(factors) f, size_t size, bool is_scattered, size_t first,
                         size_t count, size_t ahead)
{
    *sum = 0;
    if (is_scattered) {
        for (size_t entry = first; entry < first + count; entry++) {
            TYPED(prefetch_term)(f, size, entry + ahead);
            if (!TYPED(add_term)(sum, f, size, entry))
                return false;
        }
        return true;
    }
    FOR_UNROLLED (size_t k = 0; k < CHAIN; k++) {
        if (k == count)
            break;
        if (!TYPED(add_term)(sum, f, size, first + k))
            return false;
    }
    return true;
}

HELPER bool TYPED(chain_chains)(T *sum, TYPED(factors) f, size_t size, bool is_scattered,
                                size_t first, size_t end, size_t ahead)
{
    T total = 0;
    for (; first < end; first += CHAIN) {
        T part;
        if (!TYPED(chain)(&part, f, size, is_scattered, first, trivet_min(end - first, CHAIN),
                          ahead))
            return false;
        total += part;
    }
    *sum = total;
    return true;
}

static __attribute__((noinline)) bool TYPED(vector_block)(T *sum, const trivet_sparse_panel *panel,
                                                          size_t first, size_t end)
{
    const TYPED(factors) f = TYPED(factors_of)(&panel->p);
    const size_t ahead = reach_after(panel, end, ELEMENTS_AHEAD);
    if (panel->index_size == 4)
        return panel->is_scattered ? TYPED(chain_chains)(sum, f, 4, true, first, end, ahead)
                                   : TYPED(chain_chains)(sum, f, 4, false, first, end, 0);
    return panel->is_scattered ? TYPED(chain_chains)(sum, f, 8, true, first, end, ahead)
                               : TYPED(chain_chains)(sum, f, 8, false, first, end, 0);
}

HELPER size_t TYPED(sized_rows)(const trivet_sparse_panel *panel, size_t start_size, size_t size,
                                bool is_scattered, size_t row, size_t end)
{
    const TYPED(factors) f = TYPED(factors_of)(&panel->p);
    const T alpha = (T)panel->p.alpha;
    const T beta = (T)panel->p.beta;
    const bool reads_y = beta != 0;
    const size_t entries = panel->p.entries;
    const void *starts = panel->p.a.row_starts.data;
    T *y = panel->p.c.array.data;
    uint64_t start = trivet_index_at(starts, start_size, row);
    if (start > entries)
        return row;
    for (; row < end; row++) {
        const uint64_t stop = trivet_index_at(starts, start_size, row + 1);
        T sum;
        if (IS_RARE(stop > entries) || IS_RARE(stop - start > CHAIN) ||
            !TYPED(chain)(&sum, f, size, is_scattered, start, stop - start,
                          stop + ELEMENTS_AHEAD <= entries ? ELEMENTS_AHEAD : 0))
            break;
        sum *= alpha;
        if (IS_RARE(reads_y))
            sum += beta * y[row];
        y[row] = sum;
        start = stop;
    }
    return row;
}

HELPER size_t TYPED(rows_by_sizes)(const trivet_sparse_panel *panel, bool is_scattered, size_t row,
                                   size_t end)
{
    if (panel->index_size == 4)
        return panel->start_size == 4 ? TYPED(sized_rows)(panel, 4, 4, is_scattered, row, end)
                                      : TYPED(sized_rows)(panel, 8, 4, is_scattered, row, end);
    return panel->start_size == 4 ? TYPED(sized_rows)(panel, 4, 8, is_scattered, row, end)
                                  : TYPED(sized_rows)(panel, 8, 8, is_scattered, row, end);
}

/* Returns the first row that is long or bad, or else the end. */
static __attribute__((noinline)) size_t TYPED(short_vector_rows)(const trivet_sparse_panel *panel,
                                                                 size_t row, size_t end)
{
    return panel->is_scattered ? TYPED(rows_by_sizes)(panel, true, row, end)
                               : TYPED(rows_by_sizes)(panel, false, row, end);
}
