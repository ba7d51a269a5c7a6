/* The order of a reduction by key. The values are level 0 of a pyramid, and each node above
   combines 16 neighbours from left to right. A run is covered by the fewest nodes, which are
   combined from left to right too. A node of the level with some shift covers 1 << shift values. */
#include "kernels/common/gpu_ops.h"
#include "kernels/common/sized.h"

#define TERMS_AT_ONCE 8

/* In local memory, so that items that walk neighbouring parents' nodes meet in no bank. */
#define PADDED(i) ((i) + (i) / SELECT_FAN)

/* The values, whose elements may be narrower than T; or a level above them. */
typedef struct {
    GLOBAL const uint8_t *bytes;
    int size;
    uint64_t sign;
    uint64_t flip;
} terms;

/* There are left terms from the first on. What stands for the others is of no use. */
HELPER void load_sized_terms(T *loaded, int count, const terms from, int size, trivet_index first,
                             int stride, int left)
{
    GLOBAL const uint8_t *bytes = from.bytes + first * size;
    FOR_UNROLLED (int k = 0; k < count; k++) {
        const T_WORD bits =
            k * stride < left ? (T_WORD)TYPED(load_sized)(bytes, size, k * stride) : 0;
        loaded[k] = FLIPPED(widened(bits, size, from.sign), from.flip);
    }
}

HELPER T chain_local(T total, IN_LOCAL const T *nodes, uint32_t first, uint32_t end, int op)
{
    FOR_ROLLED (uint32_t i = first; i < end; i++)
        total = TYPED(combine)(op, total, nodes[PADDED(i)]);
    return total;
}

/* The parent of the nodes from first on, which is a multiple of 16. */
HELPER T parent_of(IN_LOCAL const T *nodes, int first, int op)
{
    T total = TYPED(identity)(op);
    FOR_UNROLLED_BY_8 (int k = 0; k < SELECT_FAN; k++)
        total = TYPED(combine)(op, total, nodes[PADDED(first) + k]);
    return total;
}

/* Of the values from first to end: moves shift to the highest level, up to top, that has a node for
   their start. Sets stop to where that level's nodes end, at their parent's end or before. */
#define NEXT_STRETCH(type, stop, shift, first, end, top)                                           \
    do {                                                                                           \
        while (shift < (top) && (first & (((type)SELECT_FAN << shift) - 1)) == 0)                  \
            shift += SELECT_FAN_BITS;                                                              \
        while (first + ((type)1 << shift) > (end))                                                 \
            shift -= SELECT_FAN_BITS;                                                              \
        stop = min((first | (((type)SELECT_FAN << shift) - 1)) + 1, (end) >> shift << shift);      \
    } while (0)
