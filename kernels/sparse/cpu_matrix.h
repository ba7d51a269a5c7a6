/* The chains of a product with a matrix. Included once for each type T. */

typedef T TYPED(vector_16) __attribute__((vector_size(16), aligned(sizeof(T)), may_alias));
typedef T TYPED(vector_32) __attribute__((vector_size(32), aligned(sizeof(T)), may_alias));

/* Rows that are one chain each. A chain of a longer row poses as one too. */
typedef struct {
    const void *starts;
    size_t start_size;
    T *out;
    size_t stride;
    T alpha;
    T beta;
} TYPED(chains);

HELPER void TYPED(add_columns)(T *restrict sums, const T *restrict more, size_t columns)
{
    for (size_t i = 0; i < columns; i++)
        sums[i] += more[i];
}

HELPER void TYPED(scale_into)(T *restrict to, const T *restrict sums, size_t count, T alpha, T beta)
{
    if (beta == 0) {
        for (size_t i = 0; i < count; i++)
            to[i] = alpha * sums[i];
    } else {
        for (size_t i = 0; i < count; i++)
            to[i] = alpha * sums[i] + beta * to[i];
    }
}

/* Width is a constant, so that the sums stay in registers. */
HELPER bool TYPED(chain_strip)(T *sums, const trivet_sparse_panel *panel, size_t column,
                               size_t width, size_t first, size_t end)
{
    const trivet_sparse_product *p = &panel->p;
    const T *values = p->a.values.data;
    const T *b = (const T *)p->b.array.data;
    const size_t ahead = panel->is_scattered ? reach_after(panel, end, ROWS_AHEAD) : 0;
    VECTOR_OF(T) wide[MAX_VECTORS];
    /* A strip that is narrower than a vector is one of these three. */
    const size_t narrow_bytes = width % LANES * sizeof(T);
    const size_t singles = narrow_bytes % 16 == 0 ? 0 : width;
    TYPED(vector_32) of_32 = {0};
    TYPED(vector_16) of_16 = {0};
    T narrow[LANES];
    FOR_UNROLLED (size_t v = 0; v < width / LANES; v++)
        wide[v] = (VECTOR_OF(T)){0};
    FOR_UNROLLED (size_t i = 0; i < singles; i++)
        narrow[i] = 0;
    for (size_t entry = first; entry < end; entry++) {
        const uint64_t index = trivet_index_at(p->a.indices.data, panel->index_size, entry);
        if (IS_RARE(index > p->last_index))
            return false;
        if (ahead > 0) {
            const uint64_t later =
                trivet_index_at(p->a.indices.data, panel->index_size, entry + ahead);
            trivet_prefetch(b, (later * p->b.row_stride + column) * sizeof(T), width * sizeof(T));
        }
        const T *row = b + index * p->b.row_stride + column;
        FOR_UNROLLED (size_t v = 0; v < width / LANES; v++)
            wide[v] += values[entry] * (VECTOR_OF(T))load_words(row + v * LANES);
        if (narrow_bytes == 32)
            of_32 += values[entry] * *(const TYPED(vector_32) *)row;
        if (narrow_bytes == 16)
            of_16 += values[entry] * *(const TYPED(vector_16) *)row;
        FOR_UNROLLED (size_t i = 0; i < singles; i++)
            narrow[i] += values[entry] * row[i];
    }
    FOR_UNROLLED (size_t v = 0; v < width / LANES; v++)
        store_words(sums + v * LANES, (words)wide[v]);
    if (narrow_bytes == 32)
        memcpy(sums, &of_32, sizeof of_32);
    if (narrow_bytes == 16)
        memcpy(sums, &of_16, sizeof of_16);
    FOR_UNROLLED (size_t i = 0; i < singles; i++)
        sums[i] = narrow[i];
    return true;
}

/* A ragged last strip starts early, and stores only its new columns. A row with a bad index is left
   at its first strip, so nothing of it is stored. */
HELPER size_t TYPED(chains_in_strips)(const trivet_sparse_panel *panel, TYPED(chains) c,
                                      size_t width, size_t row, size_t end)
{
    const size_t columns = panel->p.c.columns;
    for (; row < end; row++) {
        const uint64_t start = trivet_index_at(c.starts, c.start_size, row);
        const uint64_t stop = trivet_index_at(c.starts, c.start_size, row + 1);
        if (IS_RARE(stop > panel->p.entries || start > stop || stop - start > CHAIN))
            return row;
        for (size_t column = 0; column < columns; column += width) {
            T sums[MAX_VECTORS * LANES];
            T *to = c.out + row * c.stride + column;
            const size_t first = trivet_min(column, columns - width);
            if (!TYPED(chain_strip)(sums, panel, first, width, start, stop))
                return row;
            if (first == column)
                TYPED(scale_into)(to, sums, width, c.alpha, c.beta);
            else
                TYPED(scale_into)(to, sums + column - first, columns - column, c.alpha, c.beta);
        }
    }
    return row;
}

/* Returns the first row that is long or bad, or else the end. */
static size_t TYPED(make_chains)(const trivet_sparse_panel *panel, const TYPED(chains) * c,
                                 size_t row, size_t end)
{
    const size_t columns = panel->p.c.columns;
    if (columns >= MAX_VECTORS * LANES)
        return TYPED(chains_in_strips)(panel, *c, MAX_VECTORS * LANES, row, end);
    if (columns >= 4 * LANES)
        return TYPED(chains_in_strips)(panel, *c, 4 * LANES, row, end);
    if (columns >= 2 * LANES)
        return TYPED(chains_in_strips)(panel, *c, 2 * LANES, row, end);
    if (columns >= LANES)
        return TYPED(chains_in_strips)(panel, *c, LANES, row, end);
    if (LANES > 8 && columns >= 8)
        return TYPED(chains_in_strips)(panel, *c, 8, row, end);
    if (LANES > 4 && columns >= 4)
        return TYPED(chains_in_strips)(panel, *c, 4, row, end);
    if (LANES > 2 && columns == 3)
        return TYPED(chains_in_strips)(panel, *c, 3, row, end);
    if (LANES > 2 && columns == 2)
        return TYPED(chains_in_strips)(panel, *c, 2, row, end);
    return TYPED(chains_in_strips)(panel, *c, 1, row, end);
}

static size_t TYPED(short_matrix_rows)(const trivet_sparse_panel *panel, size_t row, size_t end)
{
    const trivet_sparse_product *p = &panel->p;
    const TYPED(chains) c = {p->a.row_starts.data, panel->start_size, p->c.array.data,
                             p->c.row_stride,      (T)p->alpha,       (T)p->beta};
    return TYPED(make_chains)(panel, &c, row, end);
}

/* A beta of 1 adds each chain to those before. */
static bool TYPED(matrix_block)(T *sums, const trivet_sparse_panel *panel, size_t first, size_t end)
{
    uint64_t bounds[2] = {first, first};
    TYPED(chains) c = {bounds, sizeof *bounds, sums, 0, 1, 0};
    do {
        bounds[0] = bounds[1];
        bounds[1] = trivet_min(bounds[0] + CHAIN, end);
        if (TYPED(make_chains)(panel, &c, 0, 1) == 0)
            return false;
        c.beta = 1;
    } while (bounds[1] < end);
    return true;
}
