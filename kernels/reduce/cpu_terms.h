/* A source's terms from i on, as a vector of T. */

HELPER TYPED(vector) TYPED(factors)(const char *array, size_t i, bool widens)
{
    return (TYPED(vector))(widens ? load_as_doubles(array + i * sizeof(float))
                                  : load_words(array + i * sizeof(T)));
}

HELPER TYPED(vector) TYPED(terms)(source s, size_t i)
{
    const TYPED(vector) a = TYPED(factors)(s.a, i, s.widens);
    return s.multiplies ? TYPED(combine_lanes)(OP_MUL, a, TYPED(factors)(s.b, i, s.widens)) : a;
}

HELPER TYPED(vector)
    TYPED(few_factors)(const char *array, size_t i, size_t count, bool widens, T padding)
{
#if T_FLOAT && T_BITS == 64
    if (widens)
        return (TYPED(vector))doubles_of(
            (words)load_few_f32((const float *)array + i, count, (float)padding));
#endif
    (void)widens;
    return TYPED(load_few)((const T *)array + i, count, padding);
}

/* Fewer than LANES, and then op's identity. */
HELPER TYPED(vector) TYPED(few_terms)(source s, size_t i, size_t count, int op)
{
    const TYPED(vector) a = TYPED(few_factors)(s.a, i, count, s.widens, TYPED(identity)(op));
    if (!s.multiplies)
        return a;
    return TYPED(combine_lanes)(OP_MUL, a, TYPED(few_factors)(s.b, i, count, s.widens, 1));
}
