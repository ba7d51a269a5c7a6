/* Decoupled look-back (Merrill and Garland), where CAN_LOOK_BACK.

   Each tile publishes its own total at once, and its running total when it knows it. A tile finds
   the nearest running total before it, and combines that with the totals in between.

   A word holds part of a value under a tag: the launch's, which is even, for a total, and one more
   for a running total. So one load gets both, and stale words need no clearing. Before the tiles'
   words come LOOKBACK_HEAD_WORDS, which start as zeros and count the tiles taken.

   The includer defines:
   LOOKBACK_T, LOOKBACK_COMBINE(op, a, b) and LOOKBACK_IDENTITY(op)
   LOOKBACK_WORD_BITS  64, or 32 for values below 2^30 under tags below 4
   LOOKBACK_COLUMNS    1 for a total a tile, which the first subgroup looks for together; or the
                       group's size, for a total an item
   LOOKBACK_WINDOWS    how many loads an item has under way
   LOOKBACK_PAUSE_NS   how long to rest on meeting a tile that has published nothing
   LOOKBACK_IN_ORDER   1 to combine from left to right. That is the same chain whichever running
                       total is found, so floats are reproducible. */
#include "language/lookback_words.h"

#if LOOKBACK_WORD_BITS == 64
typedef uint64_t lookback_word;
#define LOOKBACK_VALUE_BITS 32
#else
typedef uint32_t lookback_word;
#define LOOKBACK_VALUE_BITS LOOKBACK_SHORT_VALUE_BITS
#endif
#define LOOKBACK_VALUE_MASK (0xffffffffu >> (32 - LOOKBACK_VALUE_BITS))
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

/* For every item. With tiles taken in turn, each earlier one has a running group, in whatever
   order the device starts them. The last to take one leaves the counter at 0. */
HELPER int lookback_take_tile(GLOBAL lookback_word *words, int tiles)
{
    LOCAL int taken;
    if (ITEM == 0)
        taken = (int)TRIVET_ATOMIC_CYCLE((GLOBAL uint32_t *)words, (uint32_t)tiles - 1);
    BARRIER();
    return taken;
}

HELPER GLOBAL volatile lookback_word *lookback_words_of(GLOBAL lookback_word *words, int tile)
{
    const int column = LOOKBACK_COLUMNS == 1 ? 0 : ITEM;
    return words + LOOKBACK_HEAD_WORDS + (tile * LOOKBACK_COLUMNS + column) * LOOKBACK_PARTS;
}

/* Only the first lane's value counts. */
HELPER void lookback_publish(GLOBAL lookback_word *words, int tile, uint32_t tag, LOOKBACK_T value)
{
    lookback_bits both = {0};
    both.value = value;
    if (LOOKBACK_LANE != 0)
        return;
    FOR_UNROLLED (int part = 0; part < LOOKBACK_PARTS; part++)
        lookback_words_of(words, tile)[part] =
            (lookback_word)tag << LOOKBACK_VALUE_BITS | (uint32_t)(both.bits >> 32 * part);
}

/* The tile's tag, or 0 if its words disagree because they are being replaced. */
HELPER uint32_t lookback_peek(GLOBAL lookback_word *words, int tile, LOOKBACK_T *value)
{
    const lookback_word low = lookback_words_of(words, tile)[0];
    const lookback_word high = LOOKBACK_PARTS == 2 ? lookback_words_of(words, tile)[1] : low;
    lookback_bits both;
    both.bits = (uint64_t)high << 32 | ((uint32_t)low & LOOKBACK_VALUE_MASK);
    *value = both.value;
    const uint32_t tag = (uint32_t)(low >> LOOKBACK_VALUE_BITS);
    return tag == (uint32_t)(high >> LOOKBACK_VALUE_BITS) ? tag : 0;
}

/* Follows lookback_publish of the total. The first lane gets the running total before the tile. */
HELPER LOOKBACK_T look_back(GLOBAL lookback_word *words, int tile, uint32_t tag, LOOKBACK_T total,
                            int op)
{
#if LOOKBACK_IN_ORDER
    LOCAL LOOKBACK_T seen[LOOKBACK_REACH]; /* nearest first */
    int farthest = 0;
#endif
    LOOKBACK_T before = LOOKBACK_IDENTITY(op);
    int reached = 0;
    for (uint32_t found = 0; !found;) {
        LOOKBACK_T values[LOOKBACK_WINDOWS];
        uint32_t tags[LOOKBACK_WINDOWS];
        FOR_UNROLLED (int w = 0; w < LOOKBACK_WINDOWS; w++) {
            const int other = tile - 1 - reached - w * LOOKBACK_LANES - LOOKBACK_LANE;
            values[w] = LOOKBACK_IDENTITY(op);
            tags[w] = other < 0 ? tag + 1 : lookback_peek(words, other, &values[w]);
        }
        FOR_UNROLLED (int w = 0; w < LOOKBACK_WINDOWS && !found; w++) {
            const uint32_t running = LOOKBACK_VOTE(tags[w] == tag + 1);
            const uint32_t needed = running ^ (running - 1);
            if (LOOKBACK_VOTE(tags[w] - tag > 1) & needed) {
                if (LOOKBACK_PAUSE_NS > 0)
                    PAUSE(LOOKBACK_PAUSE_NS);
                break;
            }
            found = running;
#if LOOKBACK_IN_ORDER
            seen[reached + LOOKBACK_LANE] = values[w];
            farthest = reached + COUNT_BITS(needed) - 1;
            reached = (reached + LOOKBACK_LANES) % LOOKBACK_REACH;
            if (reached == 0)
                break;
#else
            if (needed >> LOOKBACK_LANE & 1)
                before = LOOKBACK_COMBINE(op, before, values[w]);
            reached += LOOKBACK_LANES;
#endif
        }
    }
#if LOOKBACK_IN_ORDER
    SUBGROUP_BARRIER();
    if (LOOKBACK_LANE == 0) {
        FOR_UNROLLED_BY_8 (int i = farthest; i >= 0; i--)
            before = LOOKBACK_COMBINE(op, before, seen[i]);
    }
#else
    FOR_UNROLLED (int step = LOOKBACK_LANES / 2; step > 0; step /= 2)
        before = LOOKBACK_COMBINE(op, before, (LOOKBACK_T)SUBGROUP_SHUFFLE_XOR(before, step));
#endif
    lookback_publish(words, tile, tag + 1, LOOKBACK_COMBINE(op, before, total));
    return before;
}
