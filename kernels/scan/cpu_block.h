/* The scan of one block, for one type. In may be the block itself. */

HELPER TYPED(vector) TYPED(add_moved)(int op, TYPED(vector) v, words moved)
{
    return TYPED(combine_lanes)(op, v, (TYPED(vector))moved);
}

/* Each step doubles the number of lanes that a lane has seen. */
HELPER TYPED(vector) TYPED(scan_lanes)(int op, TYPED(vector) v)
{
    const TYPED(vector) none = TYPED(splat)(TYPED(identity)(op));
    if (T_BITS <= 8)
        v = TYPED(add_moved)(op, v, (words)v << 8 | SHUFFLE(none, v, MOVED_UP, 1) >> 24);
    if (T_BITS <= 16)
        v = TYPED(add_moved)(op, v, (words)v << 16 | SHUFFLE(none, v, MOVED_UP, 1) >> 16);
    if (T_BITS <= 32)
        v = TYPED(add_moved)(op, v, SHUFFLE(none, v, MOVED_UP, 1));
    v = TYPED(add_moved)(op, v, SHUFFLE(none, v, MOVED_UP, 2));
    if (VECTOR_WORDS > 4)
        v = TYPED(add_moved)(op, v, SHUFFLE(none, v, MOVED_UP, 4));
    if (VECTOR_WORDS > 8)
        v = TYPED(add_moved)(op, v, SHUFFLE(none, v, MOVED_UP, 8));
    return v;
}

HELPER TYPED(vector) TYPED(last_throughout)(TYPED(vector) v)
{
    words last = SHUFFLE(v, v, LAST, (T_BITS + 31) / 32);
    if (T_BITS == 8)
        last = last >> 24 << 16 | (last & 0xff000000);
    if (T_BITS <= 16)
        last = last >> 16 | (last & 0xffff0000);
    return (TYPED(vector))last;
}

/* For integers, and for the extremes of floats that are not NaN, any order gives the same bits. */
HELPER void TYPED(scan_vectors)(T *block, const T *in, size_t count, T before, int op)
{
    const T none = TYPED(identity)(op);
    TYPED(vector) running = TYPED(splat)(T_FLOAT ? none : before);
    for (size_t i = 0; i < count; i += LANES) {
        const TYPED(vector) own =
            TYPED(scan_lanes)(op, i + LANES <= count ? TYPED(load)(in + i)
                                                     : TYPED(load_few)(in + i, count - i, none));
        const TYPED(vector) all = TYPED(combine_lanes)(op, running, own);
        store_words(block + i,
                    (words)(T_FLOAT ? TYPED(combine_lanes)(op, TYPED(splat)(before), all) : all));
        running = TYPED(combine_lanes)(op, running, TYPED(last_throughout)(own));
    }
}

#if T_FLOAT

HELPER void TYPED(scan_runs)(T *block, const T *in, size_t first, size_t runs, int op)
{
    T in_run[RUNS_AT_ONCE];
#pragma GCC unroll 4
    for (size_t r = 0; r < runs; r++)
        in_run[r] = TYPED(identity)(op);
#pragma GCC unroll 4
    for (size_t i = first; i < first + RUN_LENGTH; i++) {
#pragma GCC unroll 4
        for (size_t r = 0; r < runs; r++)
            block[i + r * RUN_LENGTH] = in_run[r] =
                TYPED(combine)(op, in_run[r], in[i + r * RUN_LENGTH]);
    }
}

HELPER void TYPED(scan_in_order)(T *block, const T *in, size_t count, T blocks, int op)
{
    size_t first = 0;
    for (; count - first >= RUNS_AT_ONCE * RUN_LENGTH; first += RUNS_AT_ONCE * RUN_LENGTH)
        TYPED(scan_runs)(block, in, first, RUNS_AT_ONCE, op);
    for (; first < count; first += RUN_LENGTH) {
        T in_run = TYPED(identity)(op);
        size_t i = first;
        for (; i < trivet_min(first + RUN_LENGTH, count); i++)
            block[i] = in_run = TYPED(combine)(op, in_run, in[i]);
        for (; i < first + RUN_LENGTH; i++)
            block[i] = in_run;
    }
    T runs = TYPED(identity)(op);
    for (T *run = block; run < block + count; run += RUN_LENGTH) {
        const T total = run[RUN_LENGTH - 1];
        for (size_t i = 0; i < RUN_LENGTH; i++)
            run[i] = TYPED(combine)(op, blocks, TYPED(combine)(op, runs, run[i]));
        runs = TYPED(combine)(op, runs, total);
    }
}

static bool TYPED(has_nan)(const T *in, size_t count)
{
    words nans =
        (words)TYPED(are_nan)(TYPED(load_few)(in + count / LANES * LANES, count % LANES, 0));
    for (size_t i = 0; i + LANES <= count; i += LANES)
        nans |= TYPED(are_nan)(TYPED(load)(in + i));
    return marks_of(nans) != 0;
}

HELPER void TYPED(scan_block)(T *block, const T *in, size_t count, T before, int op)
{
    if ((op == OP_MIN || op == OP_MAX) && !TYPED(has_nan)(in, count))
        TYPED(scan_vectors)(block, in, count, before, op);
    else
        TYPED(scan_in_order)(block, in, count, before, op);
}

#else

HELPER void TYPED(scan_block)(T *block, const T *in, size_t count, T running, int op)
{
    /* With few lanes, or no instruction for the operation, one element at a time is quicker. */
    if (LANES >= (op == OP_ADD ? 4 : 8)) {
        TYPED(scan_vectors)(block, in, count, running, op);
        return;
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        block[i] = running = TYPED(combine)(op, running, in[i]);
}

#endif
