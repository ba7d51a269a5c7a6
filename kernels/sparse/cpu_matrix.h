/* The chains of a product with a matrix. Included once for each type T. */

HELPER void TYPED(add_columns)(T *restrict sums, const T *restrict more, size_t columns)
{
    for (size_t i = 0; i < columns; i++)
        sums[i] += more[i];
}

/* Width is a constant, so that the sums stay in registers. */
HELPER bool TYPED(chain_strip)(T *sums, const trivet_sparse_panel *panel, size_t column,
                               size_t width, size_t first, size_t end)
{
    const trivet_sparse_product *p = &panel->p;
    const T *values = p->a.values.data;
    const size_t ahead = panel->is_scattered ? reach_after(panel, end, ROWS_AHEAD) : 0;
    VECTOR_OF(T) wide[MAX_VECTORS];
    T narrow[LANES];
    FOR_UNROLLED (size_t v = 0; v < width / LANES; v++)
        wide[v] = (VECTOR_OF(T)){0};
    FOR_UNROLLED (size_t i = 0; i < width % LANES; i++)
        narrow[i] = 0;
    for (size_t entry = first; entry < end; entry++) {
        const uint64_t index = trivet_index_at(p->a.indices.data, panel->index_size, entry);
        if (IS_RARE(index > p->last_index))
            return false;
        const T *b = (const T *)p->b.array.data + column;
        if (ahead > 0) {
            const uint64_t later =
                trivet_index_at(p->a.indices.data, panel->index_size, entry + ahead);
            const T *wanted = b + (later < p->last_index ? later : p->last_index) * p->b.row_stride;
            FOR_UNROLLED (size_t i = 0; i < width; i += LINE_BYTES / sizeof(T))
                __builtin_prefetch(wanted + i);
        }
        const T *row = b + index * p->b.row_stride;
        FOR_UNROLLED (size_t v = 0; v < width / LANES; v++)
            wide[v] += values[entry] * (VECTOR_OF(T))load_words(row + v * LANES);
        FOR_UNROLLED (size_t i = 0; i < width % LANES; i++)
            narrow[i] += values[entry] * row[i];
    }
    FOR_UNROLLED (size_t v = 0; v < width / LANES; v++)
        store_words(sums + column + v * LANES, (words)wide[v]);
    FOR_UNROLLED (size_t i = 0; i < width % LANES; i++)
        sums[column + i] = narrow[i];
    return true;
}

/* The last strip overlaps the one before. */
HELPER bool TYPED(chain_strips)(T *sums, const trivet_sparse_panel *panel, size_t width,
                                size_t first, size_t end)
{
    const size_t columns = panel->p.c.columns;
    for (size_t column = 0; column < columns; column += width) {
        if (!TYPED(chain_strip)(sums, panel, trivet_min(column, columns - width), width, first,
                                end))
            return false;
    }
    return true;
}

static bool TYPED(matrix_chain)(T *sums, const trivet_sparse_panel *panel, size_t first, size_t end)
{
    const size_t columns = panel->p.c.columns;
    if (columns >= MAX_VECTORS * LANES)
        return TYPED(chain_strips)(sums, panel, MAX_VECTORS * LANES, first, end);
    if (columns >= 4 * LANES)
        return TYPED(chain_strips)(sums, panel, 4 * LANES, first, end);
    if (columns >= 2 * LANES)
        return TYPED(chain_strips)(sums, panel, 2 * LANES, first, end);
    if (columns >= LANES)
        return TYPED(chain_strips)(sums, panel, LANES, first, end);
    if (LANES > 8 && columns >= 8)
        return TYPED(chain_strips)(sums, panel, 8, first, end);
    if (LANES > 4 && columns >= 4)
        return TYPED(chain_strips)(sums, panel, 4, first, end);
    if (LANES > 2 && columns >= 2)
        return TYPED(chain_strips)(sums, panel, 2, first, end);
    return TYPED(chain_strips)(sums, panel, 1, first, end);
}

static bool TYPED(matrix_block)(T *sums, const trivet_sparse_panel *panel, size_t first, size_t end)
{
    if (!TYPED(matrix_chain)(sums, panel, first, trivet_min(first + CHAIN, end)))
        return false;
    for (first += CHAIN; first < end; first += CHAIN) {
        T part[PANEL_BYTES / sizeof(T)];
        if (!TYPED(matrix_chain)(part, panel, first, trivet_min(first + CHAIN, end)))
            return false;
        TYPED(add_columns)(sums, part, panel->p.c.columns);
    }
    return true;
}
