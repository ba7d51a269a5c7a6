/* How a GPU runs a built-in that has "#pragma trivet elementwise".

   An item loads vectors of neighbouring elements into arrays of its own, runs the kernel's body on
   those, and stores the output's. The vectors start where the output is aligned. The first group
   takes the few elements before and after them, one to an item. */

/* With a vector and its overreach, this is less than the smallest group. */
#define TRIVET_ALIGNED_BYTES 64

#ifdef TRIVET_PLAIN
#define TRIVET_FOR_HELD for
#else
#define TRIVET_FOR_HELD _Pragma("unroll") for
#endif

/* What a body gets in the place of trivet_items. */
typedef struct trivet_held {
    trivet_index first; /* the first element's place in the arrays */
    int count;
    int vector_length;
} trivet_held;

/* EACH numbers the elements that an item holds from 0. This is their place in the arrays. */
#define PLACE_OF(i)                                                                                \
    (trivet_at.first + (i) +                                                                       \
     (i) / trivet_at.vector_length * ((TRIVET_LINE_GROUP - 1) * trivet_at.vector_length))

#undef EACH
#define EACH(i) TRIVET_FOR_HELD(int i = trivet_EACH_needs_KERNEL; i < trivet_at.count; i++)

/* The elements that go by vectors. */
typedef struct trivet_middle {
    trivet_index first;
    trivet_index end;
} trivet_middle;

TRIVET_INLINE trivet_middle trivet_middle_of(GLOBAL const void *out, int out_size,
                                             trivet_index count, int vector_length)
{
    const int head = (int)((0 - (size_t)out) % TRIVET_ALIGNED_BYTES) / out_size;
    const trivet_index rest = count - head - TRIVET_OVERREACH(1);
    trivet_middle middle;
    middle.first = rest > 0 ? head : 0;
    middle.end = rest > 0 ? head + (rest & -vector_length) : 0;
    return middle;
}

/* Bytes is 2, 4, 8 or 16. */
TRIVET_INLINE uint4 trivet_load_vector(GLOBAL const uint8_t *from, int bytes, int element_size)
{
    if ((size_t)from % bytes != 0)
        return bytes == 2 ? trivet_vector_of(from[0] | (uint32_t)from[1] << 8, 0, 0, 0)
                          : trivet_load_skewed(from, bytes, element_size);
    if (bytes == 16)
        return *(GLOBAL const uint4 *)from;
    if (bytes == 8) {
        const uint2 pair = *(GLOBAL const uint2 *)from;
        return trivet_vector_of(pair.x, pair.y, 0, 0);
    }
    return trivet_vector_of(
        bytes == 4 ? *(GLOBAL const uint32_t *)from : *(GLOBAL const uint16_t *)from, 0, 0, 0);
}

/* The only element of an input of length 1, which is never complex. */
TRIVET_INLINE uint4 trivet_load_spread(GLOBAL const uint8_t *from, int size)
{
    return trivet_repeated(size == 1   ? *from
                           : size == 2 ? *(GLOBAL const uint16_t *)from
                           : size == 4 ? *(GLOBAL const uint32_t *)from
                                       : *(GLOBAL const uint64_t *)from,
                           size);
}

/* Only complex numbers can miss every aligned address, and they fill 16 bytes. */
TRIVET_INLINE void trivet_store_vector(GLOBAL uint8_t *to, const uint4 vector, int bytes,
                                       bool is_complex)
{
    GLOBAL uint32_t *words = (GLOBAL uint32_t *)to;
    if (is_complex && (size_t)to % bytes != 0) {
        words[0] = vector.x;
        words[1] = vector.y;
        words[2] = vector.z;
        words[3] = vector.w;
    } else if (bytes == 16) {
        *(GLOBAL uint4 *)to = vector;
    } else if (bytes == 8) {
        *(GLOBAL uint64_t *)to = (uint64_t)vector.y << 32 | vector.x;
    } else if (bytes == 4) {
        *words = vector.x;
    } else {
        *(GLOBAL uint16_t *)to = (uint16_t)vector.x;
    }
}

/* The rest is what an entry is made of. It declares trivet_vector_length and trivet_vectors, how
   many an item has; they are a group's width apart. */

#define TRIVET_VECTOR_AT(v) (trivet_at.first + (v) * (TRIVET_LINE_GROUP * trivet_vector_length))
#define TRIVET_HAS_VECTOR(v) ((v) == 0 || TRIVET_VECTOR_AT(v) < trivet_inner.end)
#define TRIVET_VECTOR_OF(type)                                                                     \
    union {                                                                                        \
        uint4 bits;                                                                                \
        type at[16 / sizeof(type)];                                                                \
    }

/* Past the end, an item loads its first vector again. */
#define TRIVET_LOAD_HELD(type, array)                                                              \
    TRIVET_FOR_HELD(int trivet_v = 0; trivet_v < trivet_vectors; trivet_v++)                       \
    {                                                                                              \
        TRIVET_VECTOR_OF(type) trivet_both;                                                        \
        if (trivet_length_##array == 1)                                                            \
            trivet_both.bits = trivet_load_spread((GLOBAL const uint8_t *)array, sizeof(type));    \
        else                                                                                       \
            trivet_both.bits = trivet_load_vector(                                                 \
                (GLOBAL const uint8_t *)(array + TRIVET_VECTOR_AT(                                 \
                                                     TRIVET_HAS_VECTOR(trivet_v) ? trivet_v : 0)), \
                trivet_vector_length * sizeof(type), sizeof(type));                                \
        TRIVET_FOR_HELD(int trivet_k = 0; trivet_k < trivet_vector_length; trivet_k++)             \
        trivet_held_##array[trivet_v * trivet_vector_length + trivet_k] =                          \
            trivet_both.at[trivet_k];                                                              \
    }

#define TRIVET_STORE_HELD(type, array, is_complex)                                                 \
    TRIVET_FOR_HELD(int trivet_v = 0; trivet_v < trivet_vectors; trivet_v++)                       \
    {                                                                                              \
        TRIVET_VECTOR_OF(type) trivet_both;                                                        \
        trivet_both.bits = trivet_vector_of(0, 0, 0, 0);                                           \
        TRIVET_FOR_HELD(int trivet_k = 0; trivet_k < trivet_vector_length; trivet_k++)             \
        trivet_both.at[trivet_k] =                                                                 \
            trivet_held_##array[trivet_v * trivet_vector_length + trivet_k];                       \
        if (TRIVET_HAS_VECTOR(trivet_v))                                                           \
            trivet_store_vector((GLOBAL uint8_t *)(array + TRIVET_VECTOR_AT(trivet_v)),            \
                                trivet_both.bits, trivet_vector_length * sizeof(type),             \
                                is_complex);                                                       \
    }

/* The vectors of an item that is not in the first group. */
TRIVET_INLINE trivet_held trivet_vectors_of(const trivet_span trivet_where,
                                            const trivet_middle middle, int vector_length,
                                            int vectors)
{
    trivet_held at;
    at.first = middle.first +
               ((TRIVET_GROUP_ID(0) - 1) * (TRIVET_LINE_GROUP * vectors) + TRIVET_ITEM_ID(0)) *
                   vector_length;
    at.count = vector_length * vectors;
    at.vector_length = vector_length;
    return at;
}

/* Element i of those that lie outside the middle. */
TRIVET_INLINE trivet_held trivet_edge_of(const trivet_middle middle, int i)
{
    trivet_held at;
    at.first = i < middle.first ? i : i - middle.first + middle.end;
    at.count = at.vector_length = 1;
    return at;
}
