/* Loading and storing a group's tile by vectors, wherever it starts and ends. */
#include "language/vectors.h"

#define CACHE_LINE_BYTES 128
#define SKEWED_AT_ONCE 4

/* A count of bytes or elements that is to be compared with a tile's. */
HELPER int clamped(trivet_index left)
{
    return left < 0 ? 0 : left < 1 << 30 ? (int)left : 1 << 30;
}

/* Up to 16 bytes, and then the padding, whose elements are all alike. */
HELPER uint4 load_ragged(GLOBAL const uint8_t *from, int bytes, uint4 vector)
{
    FOR_UNROLLED_BY_4 (int i = min(bytes, VECTOR_BYTES) - 1; i >= 0; i--)
        vector = trivet_vector_of(
            vector.x << 8 | from[i], trivet_word_across(vector.x, vector.y, 3),
            trivet_word_across(vector.y, vector.z, 3), trivet_word_across(vector.z, vector.w, 3));
    return vector;
}

/* Loads the first count of capacity vectors, which lie stride bytes apart. The array has left bytes
   from here on, and padding stands in for what lies past them. Capacity and stride are constants.
 */
HELPER void load_vectors(uint4 *vectors, int capacity, int count, GLOBAL const uint8_t *from,
                         int stride, int left, int element_size, const uint4 padding)
{
    if (IS_ALIGNED(from) && left >= (count - 1) * stride + VECTOR_BYTES) {
        FOR_UNROLLED (int v = 0; v < capacity; v++) {
            if (v < count)
                vectors[v] = *(GLOBAL const uint4 *)(from + v * stride);
        }
        return;
    }
    const int reach = VECTOR_BYTES + TRIVET_OVERREACH(element_size);
    const int last = (left - 1) / stride;
    uint4 ragged = padding;
    if (left > 0 && last < count && left - last * stride < reach)
        ragged = load_ragged(from + last * stride, left - last * stride, padding);
    /* A branch for each load would have it wait for the one before, so the last is repeated. */
    const int whole = left < reach ? 0 : min(count, (left - reach) / stride + 1);
    FOR_UNROLLED (int first = 0; first < capacity; first += SKEWED_AT_ONCE) {
        if (first < whole) {
            FOR_UNROLLED (int v = first; v < min(first + SKEWED_AT_ONCE, capacity); v++)
                vectors[v] = trivet_load_skewed(from + min(v, whole - 1) * stride, VECTOR_BYTES,
                                                element_size);
        }
    }
    FOR_UNROLLED (int v = 0; v < capacity; v++) {
        if (v >= whole)
            vectors[v] = v == last ? ragged : padding;
    }
}

/* Starts bringing a later group's tile into the cache, so that memory stays busy while groups wait
   for each other. It lies ahead bytes on, and the array has left bytes from here. */
HELPER void prefetch_tile(GLOBAL const uint8_t *from, int bytes, int ahead, trivet_index left,
                          int group_size)
{
    const int end = min(bytes, clamped(left - ahead));
    FOR_ROLLED (int i = ITEM * CACHE_LINE_BYTES; i < end; i += group_size * CACHE_LINE_BYTES)
        PREFETCH(from + ahead + i);
}

/* The 16 bytes that start skew bytes into low. */
HELPER uint4 vector_across(const uint4 low, const uint4 high, int skew)
{
    uint32_t words[8] = {low.x, low.y, low.z, low.w, high.x, high.y, high.z, high.w};
    FOR_UNROLLED (int k = 0; k < 6; k++)
        words[k] = skew & 8 ? words[k + 2] : words[k];
    FOR_UNROLLED (int k = 0; k < 5; k++)
        words[k] = skew & 4 ? words[k + 1] : words[k];
    return trivet_vector_of(trivet_word_across(words[0], words[1], skew & 3),
                            trivet_word_across(words[1], words[2], skew & 3),
                            trivet_word_across(words[2], words[3], skew & 3),
                            trivet_word_across(words[3], words[4], skew & 3));
}

/* An includer that permutes the vectors in local memory says where each is. */
#ifndef STAGED_SLOT
#define STAGED_SLOT(vector) (vector)
#endif

/* For every item: stores so many bytes, from byte first of local memory on. The vectors start at
   half a cache line, so that subgroups share no sector, and a group has an item for each other
   byte. */
HELPER void store_staged(GLOBAL uint8_t *to, IN_LOCAL const uint4 *staged, int first, int bytes,
                         int group_size)
{
    const int head = min((int)((0 - (size_t)to) % (CACHE_LINE_BYTES / 2)), bytes);
    const int vectors = (bytes - head) / VECTOR_BYTES;
    const uint32_t start = first + head;
    const int skew = start % VECTOR_BYTES;
    FOR_UNROLLED_BY_2 (int v = ITEM; v < vectors; v += group_size) {
        const uint32_t low = start / VECTOR_BYTES + v;
        ((GLOBAL uint4 *)(to + head))[v] =
            vector_across(staged[STAGED_SLOT(low)], staged[STAGED_SLOT(low + (skew != 0))], skew);
    }
    const int edge = ITEM < head ? ITEM : ITEM + vectors * VECTOR_BYTES;
    const uint32_t place = first + edge;
    if (edge < bytes)
        to[edge] = ((IN_LOCAL const uint8_t
                         *)&staged[STAGED_SLOT(place / VECTOR_BYTES)])[place % VECTOR_BYTES];
}
