/* A few steps down a UNIT of columns, in the order of kernels/scan/shape.h. Included for vectors
   of them and for single ones. */

typedef struct {
    UNIT in_run;
    UNIT runs;
    UNIT blocks;
    UNIT tiles;
} OF_UNIT(progress);

HELPER void OF_UNIT(end_run)(OF_UNIT(progress) * so_far, size_t runs_done, int op)
{
    const UNIT identity = UNIT_SPLAT(TYPED(identity)(op));
    so_far->runs = UNIT_COMBINE(op, so_far->runs, so_far->in_run);
    so_far->in_run = identity;
    if (runs_done % SCAN_BLOCK_RUNS == 0) {
        so_far->blocks = UNIT_COMBINE(op, so_far->blocks, so_far->runs);
        so_far->runs = identity;
    }
    if (runs_done % (SCAN_TILE_BYTES / SCAN_RUN_BYTES) == 0) {
        so_far->tiles = UNIT_COMBINE(op, so_far->tiles, so_far->blocks);
        so_far->blocks = identity;
    }
}

/* The rows from first up to end lie in one run. */
HELPER void OF_UNIT(walk)(OF_UNIT(progress) * kept, const trivet_panel *p, size_t o, size_t first,
                          size_t end, size_t column, size_t count, int op)
{
    const T *from = (const T *)p->in + o * p->in_outer_stride + column;
    T *to = (T *)p->out + o * p->out_outer_stride + column;
    const UNIT identity = UNIT_SPLAT(TYPED(identity)(op));
    OF_UNIT(progress) so_far = {identity, identity, identity, identity};
    if (first > 0 && IS_ROUNDED(op))
        so_far = *kept;
    else if (first > 0)
        so_far.in_run = kept->in_run;
    else if (p->before)
        *(IS_ROUNDED(op) ? &so_far.tiles : &so_far.in_run) =
            UNIT_LOAD((const T *)p->before + column, count);
    /* A load waits for an earlier store whose whole vector it seems to meet, masked or not. */
    const bool loads_first = HAS_MASKS && sizeof(UNIT) == VECTOR_BYTES;
    const size_t held_end = loads_first ? end : first;
    UNIT held[NARROW_ROWS_AT_ONCE];
#pragma GCC unroll 1
    for (size_t j = first; j < held_end; j++)
        held[j - first] = UNIT_LOAD(from + j * p->in_stride, count);
#pragma GCC unroll 1
    for (size_t j = first; j < end; j++) {
        const UNIT next =
            UNIT_COMBINE(op, so_far.in_run,
                         loads_first ? held[j - first] : UNIT_LOAD(from + j * p->in_stride, count));
        UNIT result = p->kind.is_exclusive ? so_far.in_run : next;
        if (IS_ROUNDED(op))
            result = UNIT_COMBINE(
                op, so_far.tiles,
                UNIT_COMBINE(op, so_far.blocks, UNIT_COMBINE(op, so_far.runs, result)));
        UNIT_STORE(to + j * p->out_stride, count, result);
        so_far.in_run = next;
    }
    if (IS_ROUNDED(op) && first == 0 && p->kind.is_exclusive && !p->before)
        UNIT_STORE(to, count, UNIT_SPLAT(TYPED(of_nothing)(op)));
    if (IS_ROUNDED(op) && end % RUN_LENGTH == 0)
        OF_UNIT(end_run)(&so_far, end / RUN_LENGTH, op);
    if (IS_ROUNDED(op))
        *kept = so_far;
    else
        kept->in_run = so_far.in_run;
}

#undef UNIT
#undef OF_UNIT
#undef UNIT_SPLAT
#undef UNIT_COMBINE
#undef UNIT_LOAD
#undef UNIT_STORE
