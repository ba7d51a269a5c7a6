/* Reductions whose order does not matter: those of integers, and the extremes of floats among
   which there is no NaN. */

/* The instructions for extremes know no NaN, and only those of AVX-512 know the signs of zeros. */
#define TRACKS_SIGNS (T_FLOAT && VECTOR_BYTES < 64)

typedef struct {
    TYPED(vector) results[CHAINS];
    TYPED(vector) sums[CHAINS]; /* of floats, in which a NaN shows */
    TYPED(bits) signs;
} TYPED(chains);

/* Unoptimised, gcc's own macros for these instructions draw this warning. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion"
HELPER TYPED(vector) TYPED(combine_numbers)(int op, TYPED(vector) a, TYPED(vector) b)
{
#if TRACKS_SIGNS
    return TYPED(pick)(op, a, b);
#elif T_FLOAT && T_BITS == 32
    return op == OP_MIN ? _mm512_range_ps(a, b, RANGE_MIN) : _mm512_range_ps(a, b, RANGE_MAX);
#elif T_FLOAT
    return op == OP_MIN ? _mm512_range_pd(a, b, RANGE_MIN) : _mm512_range_pd(a, b, RANGE_MAX);
#else
    return TYPED(combine_lanes)(op, a, b);
#endif
}
#pragma GCC diagnostic pop

HELPER void TYPED(take)(TYPED(chains) * c, size_t k, TYPED(vector) terms, int op)
{
    c->results[k] = TYPED(combine_numbers)(op, c->results[k], terms);
    if (T_FLOAT)
        c->sums[k] += terms;
    if (TRACKS_SIGNS)
        c->signs = op == OP_MIN ? c->signs | (TYPED(bits))terms : c->signs & (TYPED(bits))terms;
}

/* Takes the first few of count terms, or the last few. An extreme may see a term twice. */
HELPER void TYPED(take_few)(TYPED(chains) * c, source s, size_t few, size_t count, bool are_last,
                            int op)
{
    const bool is_extreme = op == OP_MIN || op == OP_MAX;
    if (is_extreme && count >= LANES)
        TYPED(take)(c, 1, TYPED(terms)(s, are_last ? count - LANES : 0), op);
    else
        TYPED(take)(c, 1, TYPED(few_terms)(s, are_last ? count - few : 0, few, op), op);
}

/* If there may be a NaN, as with infinities of both signs, this says so and the result is of no use
   until that is ruled out. */
HELPER T TYPED(in_any_order)(source s, size_t count, int op, bool *may_have_nan)
{
    TYPED(chains) c;
#pragma GCC unroll 4
    for (size_t k = 0; k < CHAINS; k++) {
        c.results[k] = TYPED(splat)(TYPED(identity)(op));
        c.sums[k] = TYPED(splat)(0);
    }
    c.signs = (TYPED(bits))c.results[0];
    size_t i =
        count * sizeof(T) >= MIN_ALIGNED_BYTES ? -(uintptr_t)s.a % VECTOR_BYTES / sizeof(T) : 0;
    if (i > 0)
        TYPED(take_few)(&c, s, i, count, false, op);
    /* A CPU that reads ahead by itself does it best when each chain has a stream of its own. */
    const size_t share = (count - i) / (CHAINS * LANES) * LANES;
    const size_t spacing = s.prefetches ? LANES : share;
    const size_t step = s.prefetches ? CHAINS * LANES : LANES;
    for (size_t at = i, left = share; left > 0; at += step, left -= LANES) {
        prefetch(s, at * sizeof(T), PREFETCH_BYTES, (size_t)CHAINS * VECTOR_BYTES);
#pragma GCC unroll 4
        for (size_t k = 0; k < CHAINS; k++)
            TYPED(take)(&c, k, TYPED(terms)(s, at + k * spacing), op);
    }
    i += CHAINS * share;
#pragma GCC unroll 1
    for (; i + LANES <= count; i += LANES)
        TYPED(take)(&c, 0, TYPED(terms)(s, i), op);
    if (i < count)
        TYPED(take_few)(&c, s, count - i, count, true, op);
    *may_have_nan =
        T_FLOAT && marks_of(TYPED(are_nan)((c.sums[0] + c.sums[1]) + (c.sums[2] + c.sums[3]))) != 0;
    const TYPED(bits) lanes = (TYPED(bits))TYPED(combine_numbers)(
        op, TYPED(combine_numbers)(op, c.results[0], c.results[1]),
        TYPED(combine_numbers)(op, c.results[2], c.results[3]));
    const T_WORD sign = (T_WORD)((T_WORD)TRACKS_SIGNS << (T_BITS - 1));
    return TYPED(fold)(op, (TYPED(vector))(lanes ^ ((lanes ^ c.signs) & sign)));
}

#undef TRACKS_SIGNS

static T TYPED(extreme)(const trivet_cpu_terms *terms, bool *may_have_nan)
{
    const source s = source_of(terms, false, false);
    if (terms->op == TRIVET_MIN)
        return TYPED(in_any_order)(s, terms->count, OP_MIN, may_have_nan);
    return TYPED(in_any_order)(s, terms->count, OP_MAX, may_have_nan);
}
