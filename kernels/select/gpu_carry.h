/* The runs that leave their tiles, with look-back. All of it is for one subgroup.

   A tile publishes its tail: the total of its last run so far, which is its node if no run starts
   in it. The last tile under a higher node publishes that too, if no run starts under it. The tile
   in which a run ends combines those. */

/* The look-back is for the number of starts, and above that the last tile with one. */
#define COUNT_BITS_IN_SUM 38
#define COUNT_MASK (((uint64_t)1 << COUNT_BITS_IN_SUM) - 1)

#define LOOKBACK_T uint64_t
#define LOOKBACK_COMBINE(op, a, b) (max(a, b) + (min(a, b) & COUNT_MASK))
#define LOOKBACK_IDENTITY(op) 0
#define LOOKBACK_WORD_BITS 64
#define LOOKBACK_COLUMNS 1
#define LOOKBACK_WINDOWS 2
#define LOOKBACK_PAUSE_NS 0
#include "language/lookback.h"

/* The look-back's words have three rows: for itself, for the tails, and for the higher nodes. */
typedef struct {
    GLOBAL uint64_t *words;
    uint32_t tag;
    int tiles;
} board;

HELPER uint64_t sum_of_tile(int tile, uint32_t starts)
{
    return starts > 0 ? (uint64_t)tile << COUNT_BITS_IN_SUM | starts : 0;
}

/* Shifts count in tiles here. */
HELPER int place_of_node(const board b, int shift, int node)
{
    return shift == 0 ? b.tiles + node
                      : 2 * b.tiles + ((node + 1) << shift) - shift / SELECT_FAN_BITS;
}

HELPER void publish_node(const board b, int shift, int node, T value)
{
    lookback_publish(b.words, place_of_node(b, shift, node), b.tag, TYPED(bits_of)(value));
}

HELPER T await_node(const board b, int shift, int node)
{
    uint32_t high_part;
    lookback_word word;
    do
        word = lookback_peek(b.words, place_of_node(b, shift, node), b.tag, &high_part);
    while (word >= LOOKBACK_RUNNING);
    return TYPED(from_bits)((T_WORD)lookback_value_of(word, high_part));
}

HELPER T chain_lanes(T total, T own, int count, int op)
{
    FOR_UNROLLED_BY_4 (int lane = 0; lane < count; lane++)
        total = TYPED(combine)(op, total, (T)SUBGROUP_SHUFFLE(own, lane));
    return total;
}

HELPER T chain_published(T total, const board b, int shift, int first, int count, int op)
{
    const T own = await_node(b, shift, first + min(SUBGROUP_LANE, count - 1));
    WITH_CONSTANT_OP(op, total = chain_lanes(total, own, count, constant_op));
    return total;
}

/* For a tile with no start. The run started in the tile at origin. */
HELPER void publish_higher_nodes(const board b, int tile, int origin, int op)
{
    for (int shift = SELECT_FAN_BITS;
         ((tile + 1) & ((1 << shift) - 1)) == 0 && tile - origin >= 1 << shift;
         shift += SELECT_FAN_BITS)
        publish_node(b, shift, tile >> shift,
                     chain_published(TYPED(identity)(op), b, shift - SELECT_FAN_BITS,
                                     tile >> shift << SELECT_FAN_BITS, SELECT_FAN, op));
}

/* The run's total up to this tile. Its first tile's tail stands in the place of that tile's node.
 */
HELPER T carry_into_tile(const board b, int tile, int origin, int op)
{
    T total = TYPED(identity)(op);
    int shift = 0;
    for (int first = origin, stop; first < tile; first = stop) {
        stop = min((first | (SELECT_FAN - 1)) + 1, tile);
        if (first > origin)
            NEXT_STRETCH(int, stop, shift, first, tile, 6 * SELECT_FAN_BITS);
        total = chain_published(total, b, shift, first >> shift, (stop - first) >> shift, op);
    }
    return total;
}
