/* The runs that leave their tiles, where groups cannot wait for each other. The tiles export their
   nodes, and later launches build the pyramid's top and reduce each tile's last run. */

#define NO_RUN (~(uint64_t)0)

HELPER T chain_loaded(T total, const T *loaded, int count, int op)
{
    FOR_UNROLLED (int k = 0; k < TERMS_AT_ONCE; k++)
        total = k < count ? TYPED(combine)(op, total, loaded[k]) : total;
    return total;
}

HELPER T chain_global(T total, const terms from, trivet_index first, int count, int op)
{
    FOR_ROLLED (int done = 0; done < count; done += TERMS_AT_ONCE) {
        T loaded[TERMS_AT_ONCE];
        WITH_CONSTANT_SIZE(from.size, load_sized_terms(loaded, TERMS_AT_ONCE, from, constant_size,
                                                       first + done, 1, count - done));
        WITH_CONSTANT_OP(op, total = chain_loaded(total, loaded, count - done, constant_op));
    }
    return total;
}

/* Upper holds the levels above the values, one after another, each with its whole nodes. */
HELPER trivet_index start_of_level(trivet_index length, int shift)
{
    trivet_index start = 0;
    FOR_ROLLED (int below = SELECT_FAN_BITS; below < shift; below += SELECT_FAN_BITS)
        start += length >> below;
    return start;
}

HELPER void export_node(GLOBAL T *upper, trivet_index length, trivet_index first, int shift, T node)
{
    const trivet_index i = (first >> shift) + ITEM;
    if (length >= TILE_LENGTH && i < length >> shift)
        upper[start_of_level(length, shift) + i] = node;
}

HELPER terms level_of(GLOBAL const T *upper, trivet_index length, int shift)
{
    const terms level = {(GLOBAL const uint8_t *)(upper + start_of_level(length, shift)), sizeof(T),
                         0, 0};
    return level;
}

GROUP_KERNEL(SELECT_GROUP) build_level(INOUT(T) upper, trivet_index length, int shift, int op)
{
    const trivet_index i = GROUP * SELECT_GROUP + ITEM;
    if (i < length >> shift)
        upper[start_of_level(length, shift) + i] =
            chain_global(TYPED(identity)(op), level_of(upper, length, shift - SELECT_FAN_BITS),
                         i * SELECT_FAN, SELECT_FAN, op);
}

/* An item for each tile but the last. Upper ends with the level at top, which has few enough nodes
   that every group builds the rest for itself. */
GROUP_KERNEL(SELECT_GROUP)
finish_runs(INOUT(T) out, IN(uint64_t) last_runs, IN(uint64_t) places, IN(uint8_t) values,
            int value_size, uint64_t sign, int op, uint64_t flip, trivet_index length, IN(T) upper,
            int top)
{
    LOCAL T peak[PADDED(SELECT_GROUP + SELECT_FAN)];
    const trivet_index tile = GROUP * SELECT_GROUP + ITEM;
    const uint64_t run = tile < LENGTH(last_runs) ? last_runs[tile] : NO_RUN;
    trivet_index first = run != NO_RUN ? (trivet_index)places[run] : 0;
    const trivet_index end = run != NO_RUN ? (trivet_index)places[run + 1] : 0;
    const T identity = TYPED(identity)(op);
    const int count = ITEM < length >> (top + SELECT_FAN_BITS) ? SELECT_FAN : 0;
    peak[PADDED(ITEM)] =
        chain_global(identity, level_of(upper, length, top), ITEM * SELECT_FAN, count, op);
    BARRIER();
    if (ITEM < SELECT_FAN)
        peak[PADDED(SELECT_GROUP + ITEM)] = parent_of(peak, ITEM * SELECT_FAN, op);
    BARRIER();

    T total = identity;
    int shift = 0;
    while (first < end) {
        trivet_index stop;
        NEXT_STRETCH(trivet_index, stop, shift, first, end, top + 2 * SELECT_FAN_BITS);
        const int nodes = (int)((stop - first) >> shift);
        if (shift > top) {
            const int node =
                (int)(first >> shift) + (shift > top + SELECT_FAN_BITS ? SELECT_GROUP : 0);
            total = chain_local(total, peak, node, node + nodes, op);
        } else {
            terms from = {values, value_size, sign, flip};
            if (shift > 0)
                from = level_of(upper, length, shift);
            total = chain_global(total, from, first >> shift, nodes, op);
        }
        first = stop;
    }
    if (run != NO_RUN)
        out[run] = FLIPPED(total, flip);
}
