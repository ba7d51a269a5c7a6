/* trivet_indexing_steps for one width of index. A constant size gives each branch its own loop. */

HELPER bool TYPED(load_batch)(size_t *batch, const T *indices, uint64_t last)
{
    FOR_UNROLLED (size_t i = 0; i < INDEX_BATCH; i++) {
        batch[i] = indices[i];
        if (__builtin_expect(batch[i] > last, 0))
            return false;
    }
    return true;
}

HELPER void TYPED(prefetch_batch)(const char *places, const T *indices, size_t size)
{
    FOR_UNROLLED (size_t i = 0; i < INDEX_BATCH; i++) {
        trivet_prefetch(places, indices[i] * size, 1);
    }
}

HELPER size_t TYPED(gather_sized)(const trivet_moves m, size_t size)
{
    const T *indices = m.indices;
    const size_t end = m.count / INDEX_BATCH * INDEX_BATCH;
    const size_t prefetched = less_by(m.foreseen, ELEMENTS_AHEAD + INDEX_BATCH);
    size_t batch[INDEX_BATCH];
    size_t done = 0;
    for (; done < end; done += INDEX_BATCH) {
        if (done < prefetched)
            TYPED(prefetch_batch)(m.in, indices + done + ELEMENTS_AHEAD, size);
        if (!TYPED(load_batch)(batch, indices + done, m.last))
            break;
        FOR_UNROLLED (size_t i = 0; i < INDEX_BATCH; i++) {
            copy_piece(m.out + (done + i) * size, m.in + batch[i] * size, size);
        }
    }
    return done;
}

static size_t TYPED(gather)(const trivet_moves *m)
{
    if (m->length <= 2)
        return m->length == 1 ? TYPED(gather_sized)(*m, 1) : TYPED(gather_sized)(*m, 2);
    if (m->length <= 8)
        return m->length == 4 ? TYPED(gather_sized)(*m, 4) : TYPED(gather_sized)(*m, 8);
    return m->length == 16 ? TYPED(gather_sized)(*m, 16) : TYPED(gather_sized)(*m, 32);
}

HELPER size_t TYPED(gather_in_pieces)(const trivet_moves m, size_t piece)
{
    const T *indices = m.indices;
    const size_t prefetched = less_by(m.foreseen, ROWS_AHEAD);
    const size_t bytes = trivet_min(m.length, MAX_PREFETCHED_BYTES);
    char *out = m.out;
    size_t row = 0;
    for (; row < m.count && indices[row] <= m.last; row++, out += m.out_stride) {
        if (__builtin_expect(row < prefetched, 0)) {
            const size_t ahead = indices[row + ROWS_AHEAD] * m.in_stride;
            trivet_prefetch(m.in, ahead, piece > 0 ? piece : bytes);
            trivet_prefetch(m.in, ahead + bytes - 1, 1);
        }
        copy_row(out, m.in + indices[row] * m.in_stride, m.length, piece);
    }
    return row;
}

static size_t TYPED(gather_rows)(const trivet_moves *m)
{
    switch (63 - __builtin_clzll(m->length)) {
    case 0:
        return TYPED(gather_in_pieces)(*m, 1);
    case 1:
        return TYPED(gather_in_pieces)(*m, 2);
    case 2:
        return TYPED(gather_in_pieces)(*m, 4);
    case 3:
        return TYPED(gather_in_pieces)(*m, 8);
    case 4:
        return TYPED(gather_in_pieces)(*m, 16);
    case 5:
        return TYPED(gather_in_pieces)(*m, 32);
    case 6:
        return TYPED(gather_in_pieces)(*m, 64);
    default:
        return TYPED(gather_in_pieces)(*m, 0);
    }
}

/* Stores leave in order, so one that misses the cache would hold up all the rest. */
HELPER size_t TYPED(scatter_sized)(const trivet_moves m, size_t size)
{
    const T *indices = m.indices;
    const char *in = m.in;
    const size_t end = m.count / INDEX_BATCH * INDEX_BATCH;
    const size_t prefetched = less_by(m.foreseen, ELEMENTS_AHEAD + INDEX_BATCH);
    size_t batch[INDEX_BATCH];
    size_t done = 0;
    for (; done < end; done += INDEX_BATCH, in += INDEX_BATCH * m.in_stride) {
        if (done < prefetched)
            TYPED(prefetch_batch)(m.out, indices + done + ELEMENTS_AHEAD, size);
        if (!TYPED(load_batch)(batch, indices + done, m.last))
            break;
        FOR_UNROLLED (size_t i = 0; i < INDEX_BATCH; i++) {
            memcpy(m.out + batch[i] * size, in + i * size, size);
        }
    }
    return done;
}

static size_t TYPED(scatter)(const trivet_moves *m)
{
    if (m->length <= 2)
        return m->length == 1 ? TYPED(scatter_sized)(*m, 1) : TYPED(scatter_sized)(*m, 2);
    return m->length == 4 ? TYPED(scatter_sized)(*m, 4) : TYPED(scatter_sized)(*m, 8);
}

static const trivet_indexing_steps TYPED(steps) = {TYPED(gather), TYPED(gather_rows),
                                                   TYPED(scatter)};
