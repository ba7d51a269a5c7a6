/* Decoupled look-back (Merrill and Garland), for CUDA, on values of type T.

   Each tile publishes its own total at once, and its running total when it knows it. A tile finds
   the nearest running total before it, and combines the totals in between from left to right.
   That is the same chain whichever running total it happens to find, so floats are reproducible.
   It relies on CUDA starting groups in order, which OpenCL does not promise.

   A word holds 32 bits of a value under a tag: the launch's for a total, one more for a running
   total. So one load gets both, and stale words need no clearing. */

#define WARP 32
#define WHOLE_WARP 0xffffffffu
#define LOOKBACK_WORDS (T_BITS == 64 ? 2 : 1)
#define LOOKBACK_REACH 256
#define LOOKBACK_PAUSE_NS 100

HELPER void publish(volatile uint64_t *words, trivet_index tile, uint32_t tag, T value)
{
    const uint64_t bits = TYPED(bits_of)(value);
    UNROLLED for (int w = 0; w < LOOKBACK_WORDS; w++) words[tile * LOOKBACK_WORDS + w] =
        (uint64_t)tag << 32 | (uint32_t)(bits >> 32 * w);
}

/* The tile's tag, or 0 if its words disagree because they are being replaced. */
HELPER uint32_t peek(const volatile uint64_t *words, trivet_index tile, T *value)
{
    const uint64_t low = words[tile * LOOKBACK_WORDS];
    const uint64_t high = LOOKBACK_WORDS == 2 ? words[tile * LOOKBACK_WORDS + 1] : low;
    *value = TYPED(from_bits)((T_WORD)(high << 32 | (uint32_t)low));
    return low >> 32 == high >> 32 ? (uint32_t)(low >> 32) : 0;
}

/* Fills seen with the values of the tiles before this one, nearest first, up to a running total.
   Returns that one's place. */
HELPER int gather_totals(const volatile uint64_t *words, trivet_index tile, uint32_t tag, T *seen,
                         int op)
{
    for (int reached = 0;;) {
        const trivet_index other = tile - 1 - reached - ITEM;
        T value = TYPED(identity)(op);
        const uint32_t state = other < 0 ? tag + 1 : peek(words, other, &value);
        const unsigned running = __ballot_sync(WHOLE_WARP, state == tag + 1);
        const unsigned missing = __ballot_sync(WHOLE_WARP, state - tag > 1);
        const unsigned needed = running ? running ^ (running - 1) : WHOLE_WARP;
        if (missing & needed) {
#if __CUDA_ARCH__ >= 700
            __nanosleep(LOOKBACK_PAUSE_NS);
#endif
            continue;
        }
        seen[reached + ITEM] = value;
        if (running)
            return reached + __ffs(running) - 1;
        reached = (reached + WARP) % LOOKBACK_REACH;
    }
}

/* For the group's first warp. Its first thread gets the running total before the tile. */
HELPER T look_back(volatile uint64_t *words, trivet_index tile, uint32_t tag, T total, int op)
{
    LOCAL T seen[LOOKBACK_REACH];
    if (ITEM == 0)
        publish(words, tile, tag, total);
    const int farthest = gather_totals(words, tile, tag, seen, op);
    __syncwarp();
    T before = TYPED(identity)(op);
    if (ITEM == 0) {
        _Pragma("unroll 8") for (int i = farthest; i >= 0; i--) before =
            TYPED(combine)(op, before, seen[i]);
        publish(words, tile, tag + 1, TYPED(combine)(op, before, total));
    }
    return before;
}
