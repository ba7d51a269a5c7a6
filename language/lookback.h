/* Decoupled look-back (Merrill and Garland), where CAN_LOOK_BACK.

   Each tile publishes its own total at once, and its running total when it knows it. A tile finds
   the nearest running total before it, and combines that with the totals in between.

   A word holds part of a value under a tag: the launch's, which is even, for a total, and one more
   for a running total. So one load gets both, and stale words need no clearing.

   A tile's number is its group's, since forward progress covers every group with a lower one.
   Taking it from a counter would need less of the device, but is slower: see docs/architecture.md.

   The includer defines:
   LOOKBACK_T, LOOKBACK_COMBINE(op, a, b) and LOOKBACK_IDENTITY(op)
   LOOKBACK_WORD_BITS  64, or 32 for values below 2^30 under tags below 4
   LOOKBACK_COLUMNS    1 for a total a tile, which the first subgroup looks for together; or the
                       group's size, for a total an item
   LOOKBACK_WINDOWS    how many loads an item has under way
   LOOKBACK_PAUSE_NS   how long to rest on meeting a tile that has published nothing */

#if LOOKBACK_WORD_BITS == 64
typedef uint64_t lookback_word;
#define LOOKBACK_VALUE_BITS 32
#else
typedef uint32_t lookback_word;
#define LOOKBACK_VALUE_BITS 30
#endif
#define LOOKBACK_PARTS ((int)(sizeof(LOOKBACK_T) + 3) / 4)

/* The items that look back together. */
#if LOOKBACK_COLUMNS == 1
#define LOOKBACK_LANES SUBGROUP_WIDTH
#define LOOKBACK_VOTE SUBGROUP_VOTE
#else
#define LOOKBACK_LANES 1
#define LOOKBACK_VOTE(condition) (uint32_t)(condition)
#endif
#define LOOKBACK_LANE (ITEM % LOOKBACK_LANES)

/* A chain in order is at most this long; past it, the search starts over. */
#define LOOKBACK_REACH 256

typedef union {
    uint64_t bits;
    LOOKBACK_T value;
} lookback_bits;

HELPER uint64_t lookback_bits_of(LOOKBACK_T value)
{
    lookback_bits both = {0};
    both.value = value;
    return both.bits;
}

HELPER GLOBAL volatile lookback_word *lookback_words_of(GLOBAL lookback_word *words, int tile)
{
    const int column = LOOKBACK_COLUMNS == 1 ? 0 : ITEM;
    return words + (tile * LOOKBACK_COLUMNS + column) * LOOKBACK_PARTS;
}

/* Only the first lane's value counts. */
HELPER void lookback_publish(GLOBAL lookback_word *words, int tile, uint32_t tag, LOOKBACK_T value)
{
    if (LOOKBACK_LANE != 0)
        return;
    FOR_UNROLLED (int part = 0; part < LOOKBACK_PARTS; part++)
        lookback_words_of(words, tile)[part] = (lookback_word)tag << LOOKBACK_VALUE_BITS |
                                               (uint32_t)(lookback_bits_of(value) >> 32 * part);
}

/* A word without the launch's tag is below LOOKBACK_RUNNING for a total, and below
   LOOKBACK_MISSING for a running total. */
#define LOOKBACK_RUNNING ((lookback_word)1 << LOOKBACK_VALUE_BITS)
#define LOOKBACK_MISSING (2 * LOOKBACK_RUNNING)

/* Gives such a word. A value is missing too while its parts disagree, as they are being replaced.
 */
HELPER lookback_word lookback_peek(GLOBAL lookback_word *words, int tile, uint32_t tag,
                                   uint32_t *high_part)
{
    const lookback_word low = lookback_words_of(words, tile)[0];
    const lookback_word high = LOOKBACK_PARTS == 2 ? lookback_words_of(words, tile)[1] : low;
    *high_part = (uint32_t)high;
    return (low ^ high) < LOOKBACK_RUNNING ? low ^ tag * LOOKBACK_RUNNING : LOOKBACK_MISSING;
}

HELPER LOOKBACK_T lookback_value_of(lookback_word word, uint32_t high_part)
{
    lookback_bits both;
    both.bits = (uint64_t)high_part << 32 | (uint32_t)(word % LOOKBACK_RUNNING);
    return both.value;
}

/* Follows lookback_publish of the total. The first lane gets the running total before the tile.

   In order, the totals are combined from left to right. That is the same chain whichever running
   total is found, so floats are reproducible. Seen then has room for LOOKBACK_REACH of them, the
   nearest first. */
HELPER LOOKBACK_T look_back(GLOBAL lookback_word *words, int tile, uint32_t tag, LOOKBACK_T total,
                            bool is_in_order, IN_LOCAL LOOKBACK_T *seen, int op)
{
    int farthest = 0;
    LOOKBACK_T before = LOOKBACK_IDENTITY(op);
    const uint64_t before_first = lookback_bits_of(before);
    int nearest = tile - 1; /* that is not taken yet */
    for (uint32_t found = 0; !found;) {
        lookback_word peeked[LOOKBACK_WINDOWS];
        uint32_t high_parts[LOOKBACK_WINDOWS];
        FOR_UNROLLED (int w = 0; w < LOOKBACK_WINDOWS; w++) {
            const int other = nearest - w * LOOKBACK_LANES - LOOKBACK_LANE;
            high_parts[w] = (uint32_t)(before_first >> 32);
            peeked[w] = other < 0 ? LOOKBACK_RUNNING | (uint32_t)before_first
                                  : lookback_peek(words, other, tag, &high_parts[w]);
        }
        FOR_UNROLLED (int w = 0; w < LOOKBACK_WINDOWS; w++) {
            const uint32_t missing = LOOKBACK_VOTE(peeked[w] >= LOOKBACK_MISSING);
            const uint32_t running = LOOKBACK_VOTE((peeked[w] & LOOKBACK_RUNNING) != 0);
            /* The lanes up to the first that is running; a stale word there is missing too. */
            const uint32_t needed = LOOKBACK_LANES == 1 ? 1 : running ^ (running - 1);
            if (missing & needed) {
                if (LOOKBACK_PAUSE_NS > 0)
                    PAUSE(LOOKBACK_PAUSE_NS);
                break;
            }
            const LOOKBACK_T value = lookback_value_of(peeked[w], high_parts[w]);
            if (is_in_order) {
                const int reached = tile - 1 - nearest;
                seen[reached + LOOKBACK_LANE] = value;
                farthest = reached + COUNT_BITS(needed) - 1;
                if (!running && reached + LOOKBACK_LANES == LOOKBACK_REACH) {
                    nearest = tile - 1;
                    break;
                }
            } else if (needed >> LOOKBACK_LANE & 1) {
                before = LOOKBACK_COMBINE(op, before, value);
            }
            found = running;
            if (found)
                break;
            nearest -= LOOKBACK_LANES;
        }
    }
    if (is_in_order) {
        SUBGROUP_BARRIER();
        if (LOOKBACK_LANE == 0) {
            FOR_UNROLLED_BY_8 (int i = farthest; i >= 0; i--)
                before = LOOKBACK_COMBINE(op, before, seen[i]);
        }
    } else {
        FOR_UNROLLED (int step = LOOKBACK_LANES / 2; step > 0; step /= 2) {
            const LOOKBACK_T other = (LOOKBACK_T)SUBGROUP_SHUFFLE_XOR(before, step);
            before = LOOKBACK_COMBINE(op, before, other);
        }
    }
    lookback_publish(words, tile, tag + 1, LOOKBACK_COMBINE(op, before, total));
    return before;
}
