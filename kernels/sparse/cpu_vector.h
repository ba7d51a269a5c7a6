/* The chains of a product with a vector. Included once for each type T. The sizes and the spread
   are constants. */

/* Apart from the panel, so that it stays in registers. */
typedef struct {
    const T *values;
    const void *indices;
    const T *x;
    uint64_t last;
} TYPED(factors);

HELPER bool TYPED(add_term)(T *sum, TYPED(factors) f, size_t size, size_t entry)
{
    const uint64_t index = trivet_index_at(f.indices, size, entry);
    if (IS_RARE(index > f.last))
        return false;
    *sum += f.values[entry] * f.x[index];
    return true;
}

/* A regular matrix's short rows are quickest with a branch for each length. */
HELPER bool TYPED(regular_chain)(T *sum, TYPED(factors) f, size_t size, size_t first, size_t count,
                                 bool is_whole_row)
{
    if (is_whole_row) {
        FOR_UNROLLED (size_t k = 0; k < CHAIN; k++) {
            if (k == count)
                break;
            if (!TYPED(add_term)(sum, f, size, first + k))
                return false;
        }
        return true;
    }
#pragma GCC unroll 2
    for (size_t entry = first; entry != first + count; entry++) {
        if (!TYPED(add_term)(sum, f, size, entry))
            return false;
    }
    return true;
}

/* A scattered matrix has lengths that no branch foresees, so it goes four entries at a time, and
   takes those past the chain's end as +0. It also stops if one of those is bad. */
HELPER bool TYPED(scattered_chain)(T *sum, TYPED(factors) f, size_t size, spread how, size_t first,
                                   size_t count)
{
    typedef T quad __attribute__((vector_size(4 * sizeof(T))));
    typedef T_WORD quad_words __attribute__((vector_size(4 * sizeof(T))));
    static const T_WORD masks[CHAIN + 4] = {EIGHT_MASKS, EIGHT_MASKS, EIGHT_MASKS, EIGHT_MASKS};
    size_t k = 0;
    do {
        uint64_t at[4];
        FOR_UNROLLED (size_t i = 0; i < 4; i++) {
            const size_t entry = first + k + i;
            at[i] = trivet_index_at(f.indices, size, entry);
            if (IS_RARE(at[i] > f.last))
                return false;
            if (how == DISTANT)
                trivet_prefetch(
                    f.x, trivet_index_at(f.indices, size, entry + ELEMENTS_AHEAD) * sizeof(T), 1);
        }
        quad terms;
        quad_words mask;
        memcpy(&terms, f.values + first + k, sizeof terms);
        memcpy(&mask, masks + CHAIN - count + k, sizeof mask);
        terms *= (quad){f.x[at[0]], f.x[at[1]], f.x[at[2]], f.x[at[3]]};
        terms = (quad)((quad_words)terms & mask);
        *sum = *sum + terms[0] + terms[1] + terms[2] + terms[3];
        k += 4;
    } while (k < count);
    return true;
}

HELPER bool TYPED(chain)(T *sum, TYPED(factors) f, size_t size, spread how, size_t first,
                         size_t count, bool is_whole_row)
{
    *sum = 0;
    return how == REGULAR ? TYPED(regular_chain)(sum, f, size, first, count, is_whole_row)
                          : TYPED(scattered_chain)(sum, f, size, how, first, count);
}

/* Returns the number of sums. They stop at a row that is bad or longer than a block, and where a
   scattered one would read past the arrays. */
HELPER size_t TYPED(sized_rows)(T *sums, const trivet_sparse_product *p, some_rows rows,
                                size_t start_size, size_t size, spread how)
{
    const TYPED(factors) f = {p->a.values.data, p->a.indices.data, p->b.array.data, p->last_index};
    const size_t limit = p->entries - (how == REGULAR ? 0 : ELEMENTS_AHEAD + 4);
    uint64_t start = trivet_index_at(rows.starts, start_size, 0);
    if (start > limit)
        return 0;
    for (size_t made = 0; made < rows.count; made++) {
        const uint64_t stop = trivet_index_at(rows.starts, start_size, made + 1);
        T sum;
        if (IS_RARE(stop > limit))
            return made;
        if (IS_RARE(stop - start > CHAIN)) {
            if (stop - start > BLOCK)
                return made;
            for (sum = 0; start < stop; start += CHAIN) {
                T part;
                if (!TYPED(chain)(&part, f, size, how, start, trivet_min(stop - start, CHAIN),
                                  false))
                    return made;
                sum += part;
            }
        } else if (!TYPED(chain)(&sum, f, size, how, start, stop - start, true)) {
            return made;
        }
        sums[made] = sum;
        start = stop;
    }
    return rows.count;
}

HELPER size_t TYPED(rows_by_sizes)(T *sums, const trivet_sparse_panel *panel, some_rows rows,
                                   spread how)
{
    const trivet_sparse_product *p = &panel->p;
    if (panel->index_size == 4)
        return rows.start_size == 4 ? TYPED(sized_rows)(sums, p, rows, 4, 4, how)
                                    : TYPED(sized_rows)(sums, p, rows, 8, 4, how);
    return rows.start_size == 4 ? TYPED(sized_rows)(sums, p, rows, 4, 8, how)
                                : TYPED(sized_rows)(sums, p, rows, 8, 8, how);
}

/* The regular way reads only a row's own entries, and so has the last word. */
static size_t TYPED(sum_rows)(T *sums, const trivet_sparse_panel *panel, const some_rows *rows)
{
    size_t made = 0;
    if (panel->is_scattered)
        made = trivet_bytes_of(panel->p.b.array) < MIN_DISTANT_BYTES
                   ? TYPED(rows_by_sizes)(sums, panel, *rows, SCATTERED)
                   : TYPED(rows_by_sizes)(sums, panel, *rows, DISTANT);
    return made > 0 ? made : TYPED(rows_by_sizes)(sums, panel, *rows, REGULAR);
}

/* A block poses as a row. */
static bool TYPED(vector_block)(T *sum, const trivet_sparse_panel *panel, size_t first, size_t end)
{
    const uint64_t bounds[] = {first, end};
    return TYPED(sum_rows)(sum, panel, &(some_rows){bounds, sizeof *bounds, 1}) == 1;
}

/* Returns the end, or else a row that is left to the caller, as any long or bad one is. The sums
   wait in a buffer: if x and y are aligned alike, a store to y holds up the next row's loads. */
static size_t TYPED(short_vector_rows)(const trivet_sparse_panel *panel, size_t row, size_t end)
{
    const trivet_sparse_product *p = &panel->p;
    for (size_t made = ROWS_AT_ONCE; made == ROWS_AT_ONCE && row < end; row += made) {
        T sums[ROWS_AT_ONCE];
        const some_rows rows = {(const char *)p->a.row_starts.data + row * panel->start_size,
                                panel->start_size, trivet_min(end - row, ROWS_AT_ONCE)};
        trivet_prefetch(p->c.array.data, row * sizeof(T), rows.count * sizeof(T));
        made = TYPED(sum_rows)(sums, panel, &rows);
        TYPED(scale_into)((T *)p->c.array.data + row, sums, made, (T)p->alpha, (T)p->beta);
    }
    return row;
}
