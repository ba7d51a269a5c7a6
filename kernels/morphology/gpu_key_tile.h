/* A filter's tile of keys. They are made from its floats, which rise as integer samples do. */
#include "kernels/common/order.h"
#include "kernels/image/gpu_tile.h"
#include "kernels/morphology/tuning.h"

/* Gives the first tap of this item's first window. Pitch is in quads, and has no more than the
   window needs. */
HELPER IN_LOCAL const uint32_t *load_keys(IN_LOCAL quad *tile, int pitch, const source *s,
                                          int across, int down, const TYPED(order) order)
{
    IN_LOCAL const float *first =
        load_window(tile, pitch, s, -(across / 2), -(down / 2), across, down);
    const int quads = order.flip != 0 || s->type == TYPE_F32 ? pitch * (s->rows + down - 1) : 0;
    BARRIER();
    FOR_UNROLLED_BY_2 (int i = ITEM; i < quads; i += FILTER_GROUP) {
        quad q;
        WHOLE(q) = WHOLE(tile[i]);
        FOR_UNROLLED (int lane = 0; lane < 4; lane++)
            LANE(q, lane) =
                trivet_bits_to_f32(TYPED(encode)(order, trivet_f32_to_bits(LANE(q, lane))));
        WHOLE(tile[i]) = WHOLE(q);
    }
    BARRIER();
    return (IN_LOCAL const uint32_t *)first;
}

HELPER float fill_from(uint32_t bits, int type)
{
    return type == TYPE_F32 ? trivet_bits_to_f32(bits) : from_whole(bits);
}

/* Stores so many keys down a column, or the rows that are left. */
HELPER void store_keys(GLOBAL uint8_t *to, trivet_index row_bytes, int type, const uint32_t *keys,
                       int count, int rows, const TYPED(order) order)
{
    FOR_UNROLLED (int y = 0; y < count; y++, to += row_bytes) {
        const uint32_t bits =
            type == TYPE_F32 ? TYPED(decode)(order, keys[y]) : keys[y] ^ order.flip;
        if (y < rows)
            store_sample(to, type, trivet_bits_to_f32(bits));
    }
}
