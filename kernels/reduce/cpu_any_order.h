/* Reductions whose order does not matter: those of integers, and the extremes of floats among
   which there is no NaN. */

typedef struct {
    TYPED(vector) results[CHAINS];
#if T_FLOAT
    /* The plain instructions for extremes know neither NaN nor the signs of zeros. */
    TYPED(vector) sums[CHAINS];
    TYPED(bits) signs;
#endif
} TYPED(chains);

HELPER void TYPED(take)(TYPED(chains) * c, size_t k, TYPED(vector) terms, int op)
{
#if T_FLOAT
    c->results[k] = TYPED(pick)(op, c->results[k], terms);
    c->sums[k] += terms;
    c->signs = op == OP_MIN ? c->signs | (TYPED(bits))terms : c->signs & (TYPED(bits))terms;
#else
    c->results[k] = TYPED(combine_lanes)(op, c->results[k], terms);
#endif
}

HELPER TYPED(vector) TYPED(join)(const TYPED(vector) v[CHAINS], int op)
{
    return TYPED(combine_lanes)(op, TYPED(combine_lanes)(op, v[0], v[1]),
                                TYPED(combine_lanes)(op, v[2], v[3]));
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
#if T_FLOAT
        c.sums[k] = TYPED(splat)(0);
        c.signs = (TYPED(bits))c.results[k];
#endif
    }
    size_t i =
        count * sizeof(T) >= MIN_ALIGNED_BYTES ? -(uintptr_t)s.a % VECTOR_BYTES / sizeof(T) : 0;
    if (i > 0)
        TYPED(take_few)(&c, s, i, count, false, op);
    for (; i + CHAINS * LANES <= count; i += CHAINS * LANES) {
        prefetch(s, i * sizeof(T), PREFETCH_BYTES, (size_t)CHAINS * VECTOR_BYTES);
#pragma GCC unroll 4
        for (size_t k = 0; k < CHAINS; k++)
            TYPED(take)(&c, k, TYPED(terms)(s, i + k * LANES), op);
    }
#pragma GCC unroll 1
    for (; i + LANES <= count; i += LANES)
        TYPED(take)(&c, 0, TYPED(terms)(s, i), op);
    if (i < count)
        TYPED(take_few)(&c, s, count - i, count, true, op);
#if T_FLOAT
    const TYPED(vector) sums = TYPED(join)(c.sums, OP_ADD);
    *may_have_nan = marks_of(TYPED(are_nan)(sums)) != 0;
    const T_WORD sign = (T_WORD)1 << (T_BITS - 1);
    const TYPED(vector) lanes = TYPED(pick)(op, TYPED(pick)(op, c.results[0], c.results[1]),
                                            TYPED(pick)(op, c.results[2], c.results[3]));
    return TYPED(fold)(op, (TYPED(vector))(((TYPED(bits))lanes & ~sign) | (c.signs & sign)));
#else
    *may_have_nan = false;
    return TYPED(fold)(op, TYPED(join)(c.results, op));
#endif
}

static T TYPED(extreme)(const trivet_terms *terms, bool *may_have_nan)
{
    const source s = source_of(terms, false, false);
    if (terms->op == TRIVET_MIN)
        return TYPED(in_any_order)(s, terms->count, OP_MIN, may_have_nan);
    return TYPED(in_any_order)(s, terms->count, OP_MAX, may_have_nan);
}
