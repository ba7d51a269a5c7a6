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

HELPER size_t TYPED(gather_sized)(const trivet_moves m, size_t size)
{
    const T *indices = m.indices;
    const size_t end = m.count / INDEX_BATCH * INDEX_BATCH;
    size_t batch[INDEX_BATCH];
    size_t done = 0;
    for (; done < end && TYPED(load_batch)(batch, indices + done, m.last); done += INDEX_BATCH) {
        FOR_UNROLLED (size_t i = 0; i < INDEX_BATCH; i++) {
            memcpy(m.out + (done + i) * size, m.in + batch[i] * size, size);
        }
    }
    return done;
}

static size_t TYPED(gather)(const trivet_moves *m)
{
    if (m->length <= 2)
        return m->length == 1 ? TYPED(gather_sized)(*m, 1) : TYPED(gather_sized)(*m, 2);
    return m->length == 4 ? TYPED(gather_sized)(*m, 4) : TYPED(gather_sized)(*m, 8);
}

HELPER size_t TYPED(gather_in_pieces)(const trivet_moves m, size_t piece)
{
    const T *indices = m.indices;
    const size_t prefetched = m.prefetches && m.count > ROWS_AHEAD ? m.count - ROWS_AHEAD : 0;
    const size_t bytes = trivet_min(m.length, MAX_PREFETCHED_BYTES);
    char *out = m.out;
    size_t row = 0;
    for (; row < prefetched && indices[row] <= m.last; row++, out += m.out_stride) {
        const size_t ahead = indices[row + ROWS_AHEAD] * m.in_stride;
        trivet_prefetch(m.in, ahead, piece > 0 ? piece : bytes);
        trivet_prefetch(m.in, ahead + bytes - 1, 1);
        copy_row(out, m.in + indices[row] * m.in_stride, m.length, piece);
    }
    for (; row < m.count && indices[row] <= m.last; row++, out += m.out_stride)
        copy_row(out, m.in + indices[row] * m.in_stride, m.length, piece);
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
    const size_t prefetched = m.prefetches && end > ELEMENTS_AHEAD ? end - ELEMENTS_AHEAD : 0;
    size_t batch[INDEX_BATCH];
    size_t done = 0;
    for (; done < end; done += INDEX_BATCH, in += INDEX_BATCH * m.in_stride) {
        if (done < prefetched) {
            FOR_UNROLLED (size_t i = 0; i < INDEX_BATCH; i++) {
                trivet_prefetch(m.out, indices[done + ELEMENTS_AHEAD + i] * size, 1);
            }
        }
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
