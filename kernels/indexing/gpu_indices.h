/* Loading an item's indices, whose size is known only at run time. */
#include "kernels/common/sized.h"
#include "kernels/indexing/tuning.h"

HELPER void load_sized_indices(uint64_t *loaded, GLOBAL const uint8_t *indices, int size,
                               const int *places)
{
    FOR_UNROLLED (int k = 0; k < INDICES_AT_ONCE; k++)
        loaded[k] = TYPED(load_sized)(indices, size, places[k]);
}

/* Each place counts from the first. */
HELPER void load_indices(uint64_t *loaded, GLOBAL const uint8_t *indices, int size,
                         trivet_index first, const int *places)
{
#ifdef TRIVET_PLAIN
    /* With a loop for each size, PoCL 7 takes many minutes to compile a kernel that has barriers.
     */
    load_sized_indices(loaded, indices + first * size, size, places);
#else
    WITH_ANY_SIZE(size, load_sized_indices(loaded, indices + first * size, constant_size, places));
#endif
}

/* This item's places in a tile that has left elements from its start. Past those, it takes the last
 * one again. */
HELPER void find_places(int *places, trivet_index left)
{
    const int last = left < INDEX_TILE ? (int)left - 1 : INDEX_TILE - 1;
    FOR_UNROLLED (int k = 0; k < INDICES_AT_ONCE; k++)
        places[k] = min(k * INDEX_GROUP + ITEM, last);
}

#define IS_OWN(places, k) ((places)[k] == (k)*INDEX_GROUP + ITEM)
