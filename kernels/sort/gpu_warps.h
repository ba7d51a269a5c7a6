/* One tile's share of a CUDA pass. Each warp owns a stretch of the tile, and takes it 32 keys at
   a time. Counting comes first, so that the tile's totals are out while it is still ranking. */

#define WARP 32
#define WARPS (SORT_GROUP / WARP)
#define WHOLE_WARP 0xffffffffu
#define COUNT_MASK ((1u << SORT_COUNT_BITS) - 1)
#define IS_RUNNING (1u << SORT_COUNT_BITS)
#define LOOK_AT_ONCE 4

typedef struct {
    union {
        T keys[TILE_LENGTH];
        T2 values[TILE_LENGTH];
    } ranked;
    union {
        uint32_t next_slot[WARPS][SORT_DIGITS];
        uint8_t digits[HAS_VALUES ? TILE_LENGTH : 1]; /* of the ranked keys */
    };
    trivet_index slot_to_place[SORT_DIGITS];
    prefix_space prefix;
} stage;

/* The lanes whose digit is this one's. In PTX, so that a bit's test is made only once. */
HELPER uint32_t lanes_sharing(uint32_t digit)
{
    uint32_t lanes = WHOLE_WARP;
    UNROLLED for (int bit = 0; bit < SORT_DIGIT_BITS; bit++)
    {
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

/* For a whole warp: the next slots of its digits, in the order of its lanes. */
HELPER uint32_t take_slot(uint32_t *next_slot, uint32_t digit)
{
    const int lane = ITEM % WARP;
    const uint32_t lanes = lanes_sharing(digit);
    const uint32_t through = __popc(lanes << (WARP - 1 - lane));
    const int last = WARP - 1 - __clz(lanes);
    uint32_t first = 0;
    if (lane == last)
        first = atomicAdd(&next_slot[digit], through);
    return __shfl_sync(WHOLE_WARP, first, last) + through - 1;
}

/* Turns the warps' counts of this item's digit into their first slots. Returns the digit's. */
HELPER uint32_t share_out_slots(stage *s, volatile uint32_t *word, uint32_t phase, uint32_t *count)
{
    uint32_t before[WARPS];
    *count = 0;
    UNROLLED for (int warp = 0; warp < WARPS; warp++)
    {
        before[warp] = *count;
        *count += s->next_slot[warp][ITEM];
    }
    *word = phase | *count;
    uint32_t total;
    const uint32_t first = sum_before(&s->prefix, *count, &total);
    UNROLLED for (int warp = 0; warp < WARPS; warp++)
    {
        s->next_slot[warp][ITEM] = first + before[warp];
    }
    return first;
}

/* How often this item's digit occurs in the launch's earlier tiles. A word's top bit is the phase
   of the launch that wrote it, so the last launch's words need no clearing. */
HELPER uint32_t count_earlier(const volatile uint32_t *words, int tile, uint32_t phase)
{
    uint32_t sum = 0;
    for (;;) {
        uint32_t seen[LOOK_AT_ONCE];
        UNROLLED for (int i = 0; i < LOOK_AT_ONCE; i++)
        {
            const int other = tile - 1 - i;
            seen[i] = other < 0 ? IS_RUNNING : words[other * SORT_DIGITS + ITEM] ^ phase;
        }
        UNROLLED for (int i = 0; i < LOOK_AT_ONCE; i++)
        {
            if (seen[i] >= 2 * IS_RUNNING)
                break;
            sum += seen[i] & COUNT_MASK;
            if (seen[i] & IS_RUNNING)
                return sum;
            tile--;
        }
    }
}
