/* Stream-K with the order kept. Whole tiles seldom fill a device evenly, so the last groups take
   equal shares of the remaining tiles' terms. Where two groups share a tile, the first hands its
   sums on to the second, which continues the same chains.

   A group walks its share backwards. So it begins with the piece that the next group needs, and
   ends with the piece that needs the group before. Devices whose groups cannot wait get whole
   tiles. */
#include "kernels/matrix/order.h"

/* Lengths count grains of terms. The flags are 0 before the launch, and after it. */
typedef struct {
    bool is_possible; /* a constant: small tiles gain nothing */
    uint32_t whole_tiles;
    int shared_length;
    int share_length;
    GLOBAL volatile T *handed;
    GLOBAL volatile uint32_t *flags;
} sharing;

#define SHARING_OF_PARAMETERS(is_possible)                                                         \
    {                                                                                              \
        is_possible, whole_tiles, shared_length, share_length, handed, flags                       \
    }

/* The terms from first to end of one tile. */
typedef struct {
    uint32_t tile;
    int first;
    int end;
    bool is_last;
} tile_piece;

HELPER tile_piece piece_of(const sharing s, uint32_t group, int slice_length, int index)
{
    tile_piece piece = {group, 0, slice_length, true};
    if (CAN_LOOK_BACK && s.is_possible && group >= s.whole_tiles) {
        const int grains = slice_length / SLICE_GRAIN;
        const int first = (group - s.whole_tiles) * s.share_length;
        const int end = min(first + s.share_length, s.shared_length);
        const int tile = (uint32_t)(end - 1) / grains - index;
        piece.tile = s.whole_tiles + tile;
        piece.first = max(first - tile * grains, 0) * SLICE_GRAIN;
        piece.end = min(end - tile * grains, grains) * SLICE_GRAIN;
        piece.is_last = first >= tile * grains;
    }
    return piece;
}

/* A short last slice may leave a piece with no terms. */
HELPER tile_place place_piece(const tile_piece piece, int rows, int columns, const products p)
{
    tile_place at = place_tile(piece.tile, rows, columns, p.m, p.n, p.k, p.slice_length, p.slices);
    at.term += piece.first;
    at.terms = min(at.terms, piece.end) - piece.first;
    return at;
}

/* For every item, which has count sums. */
HELPER void start_sums(T *sums, int count, int group_size, const sharing s, uint32_t group,
                       const tile_piece piece)
{
    FOR_UNROLLED (int i = 0; i < count; i++)
        sums[i] = 0;
#if CAN_LOOK_BACK
    if (piece.first == 0)
        return;
    const uint32_t giver = group - s.whole_tiles - 1;
    if (ITEM == 0) {
        while (!s.flags[giver])
            PAUSE(100);
        s.flags[giver] = 0;
        DEVICE_FENCE();
    }
    BARRIER();
    GLOBAL volatile T *from = s.handed + giver * count * group_size + ITEM;
    FOR_UNROLLED (int i = 0; i < count; i++)
        sums[i] = from[i * group_size];
#endif
}

/* For every item. False if the piece ends its tile, and the sums are results. */
HELPER bool hand_on(const T *sums, int count, int group_size, const sharing s, uint32_t group,
                    const tile_piece piece, int slice_length)
{
#if CAN_LOOK_BACK
    if (piece.end < slice_length) {
        const uint32_t giver = group - s.whole_tiles;
        GLOBAL volatile T *to = s.handed + giver * count * group_size + ITEM;
        FOR_UNROLLED (int i = 0; i < count; i++)
            to[i * group_size] = sums[i];
        BARRIER();
        if (ITEM == 0) {
            DEVICE_FENCE();
            s.flags[giver] = 1;
        }
        return true;
    }
#endif
    return false;
}
