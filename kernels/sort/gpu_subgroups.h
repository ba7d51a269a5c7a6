/* One tile's share of a pass with look-back. Each subgroup owns a stretch of the tile, and takes
   it a key a lane. Counting comes first, so that the totals are out while the tile is ranked. */

#define SUBGROUPS (SORT_GROUP / SUBGROUP_WIDTH)

/* Each item looks back for its own digit. */
#define LOOKBACK_T uint32_t
#define LOOKBACK_COMBINE(op, a, b) ((a) + (b))
#define LOOKBACK_IDENTITY(op) 0
#define LOOKBACK_WORD_BITS 32
#define LOOKBACK_COLUMNS SORT_GROUP
#define LOOKBACK_WINDOWS 4
#define LOOKBACK_PAUSE_NS 0
#include "language/lookback.h"

typedef struct {
    union {
        T keys[TILE_LENGTH];
        T2 values[TILE_LENGTH];
    } ranked;
    union {
        uint32_t next_slot[SUBGROUPS][SORT_DIGITS];
        uint8_t digits[HAS_VALUES ? TILE_LENGTH : 1]; /* of the ranked keys */
    };
    trivet_index slot_to_place[SORT_DIGITS];
    block_scan_space sums;
} stage;

/* The lanes whose digit is this one's. In PTX, so that a bit's test is made only once. */
HELPER uint32_t lanes_sharing(uint32_t digit)
{
    uint32_t lanes = WHOLE_SUBGROUP;
    FOR_UNROLLED (int bit = 0; bit < SORT_DIGIT_BITS; bit++) {
        uint32_t agreeing;
        asm volatile("{ .reg .pred is_set; .reg .b32 bit; and.b32 bit, %1, %2;"
                     "setp.ne.u32 is_set, bit, 0; vote.sync.ballot.b32 %0, is_set, 0xffffffff;"
                     "@!is_set not.b32 %0, %0; }"
                     : "=r"(agreeing)
                     : "r"(digit), "r"(1u << bit));
        lanes &= agreeing;
    }
    return lanes;
}

/* For a whole subgroup: the next slots of its digits, in the order of its lanes. */
HELPER uint32_t take_slot(uint32_t *next_slot, uint32_t digit)
{
    const int lane = SUBGROUP_LANE;
    const uint32_t lanes = lanes_sharing(digit);
    const uint32_t through = COUNT_BITS(lanes << (SUBGROUP_WIDTH - 1 - lane));
    const int last = SUBGROUP_WIDTH - 1 - LEADING_ZEROS(lanes);
    uint32_t first = 0;
    if (lane == last)
        first = ATOMIC_ADD(&next_slot[digit], through);
    return SUBGROUP_SHUFFLE(first, last) + through - 1;
}

/* Turns the subgroups' counts of this item's digit into their first slots. Returns the digit's. */
HELPER uint32_t share_out_slots(stage *s, uint32_t *words, int tile, uint32_t tag, uint32_t *count)
{
    uint32_t before[SUBGROUPS];
    *count = 0;
    FOR_UNROLLED (int subgroup = 0; subgroup < SUBGROUPS; subgroup++) {
        before[subgroup] = *count;
        *count += s->next_slot[subgroup][ITEM];
    }
    lookback_publish(words, tile, tag, *count);
    uint32_t total;
    const uint32_t first = block_exclusive_sum(&s->sums, *count, &total);
    FOR_UNROLLED (int subgroup = 0; subgroup < SUBGROUPS; subgroup++) {
        s->next_slot[subgroup][ITEM] = first + before[subgroup];
    }
    return first;
}
