/* The neighbour of a value that has one, above or below it. */
static T TYPED(step)(T value, bool upward)
{
#if T_FLOAT
    const T smallest = TYPED(from_bits)(1);
    if (value == 0)
        return upward ? smallest : -smallest;
    const T_WORD bits = TYPED(bits_of)(value);
    return TYPED(from_bits)((value > 0) == upward ? bits + 1 : bits - 1);
#else
    return TYPED(add)(value, (T)(upward ? 1 : -1));
#endif
}

/* The least T that is not below bound. False if there is none. */
static bool TYPED(round_up)(T *least, double bound)
{
#if T_FLOAT
    *least = (T)bound;
#else
    const T lowest = TYPED(identity)(OP_MAX);
    const double past_highest = 2.0 * (double)((T_WORD)1 << (T_BITS - 1 - T_SIGNED));
    if (bound >= past_highest)
        return false;
    *least = (T)(bound <= (double)lowest ? lowest : (T)bound);
    if ((double)*least < bound && *least == TYPED(identity)(OP_MIN))
        return false;
#endif
    if ((double)*least < bound)
        *least = TYPED(step)(*least, true);
    return true;
}

/* Returns the number of bins that an element can fall in. */
static size_t TYPED(set_edges)(trivet_bins *bins, double lower, double upper)
{
    T *edges = bins->edges.data;
    T highest = TYPED(identity)(OP_MIN);
    T past;
    if (TYPED(round_up)(&past, upper)) {
        if (past == TYPED(identity)(OP_MAX))
            return 0;
        highest = TYPED(step)(past, false);
    }
    memcpy(&bins->highest, &highest, sizeof highest);
    size_t used = 0;
    while (used < bins->edges.count &&
           TYPED(round_up)(&edges[used], edge_of(used, bins->edges.count, lower, upper)) &&
           edges[used] <= highest)
        used++;
    return used;
}
