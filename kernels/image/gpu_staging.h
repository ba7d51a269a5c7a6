/* A team of items has a tile of one row, whose part of each image passes through local memory. It
   moves as aligned vectors, so a kernel's speed depends neither on the size of a pixel nor on where
   a crop starts. */
#include "kernels/image/gpu_samples.h"
#include "kernels/image/gpu_tiling.h"
#include "kernels/image/tuning.h"

#define MEMBER (ITEM % STAGING_TEAM)
#define VECTORS_PER_MEMBER (MAX_STAGED_BYTES / VECTOR_BYTES / STAGING_TEAM)

#if SUBGROUP_WIDTH == STAGING_TEAM
#define TEAM_BARRIER SUBGROUP_BARRIER
#else
#define TEAM_BARRIER TRIVET_FULL_BARRIER
#endif

/* So many parts have so many bytes in all. */
#define START_TEAM(parts, bytes)                                                                   \
    LOCAL uint4 rooms[STAGING_GROUP / STAGING_TEAM][(bytes) / VECTOR_BYTES + 2 * (parts)];         \
    IN_LOCAL uint4 *room = rooms[ITEM / STAGING_TEAM];                                             \
    const own_tile own =                                                                           \
        tile_of(tiling, (uint32_t)GROUP * (STAGING_GROUP / STAGING_TEAM) + ITEM / STAGING_TEAM)

#define EACH_OWN_UNIT(x) FOR_UNROLLED_BY_2 (int x = MEMBER; x < own.columns; x += STAGING_TEAM)

/* It lies as far past a vector's start in local memory as it does in global memory. */
typedef struct {
    GLOBAL uint8_t *place;
    IN_LOCAL uint8_t *staged;
    int bytes;
} row_part;

/* The part takes the start of the room. */
HELPER row_part stage_part(IN_LOCAL uint4 **room, GLOBAL const uint8_t *image,
                           trivet_index row_bytes, int y, int left, int columns, int unit_bytes)
{
    row_part p;
    p.place = (GLOBAL uint8_t *)image + y * row_bytes + left * unit_bytes;
    p.staged = (IN_LOCAL uint8_t *)*room + (size_t)p.place % VECTOR_BYTES;
    p.bytes = columns * unit_bytes;
    *room += (uint32_t)p.bytes / VECTOR_BYTES + 2;
    return p;
}

#define OWN_PART(image, unit_bytes)                                                                \
    stage_part(&room, image, image##_row_bytes, own.top, own.left, own.columns, unit_bytes)

/* A member moves every few whole vectors, and one of the bytes that lie before or after them. */
HELPER int vector_place(const row_part p, int turn)
{
    return (int)((0 - (size_t)p.place) % VECTOR_BYTES) +
           (turn * STAGING_TEAM + MEMBER) * VECTOR_BYTES;
}

HELPER int byte_place(const row_part p)
{
    const int head = (int)((0 - (size_t)p.place) % VECTOR_BYTES);
    return MEMBER < head ? MEMBER : MEMBER + (max(p.bytes - head, 0) & -VECTOR_BYTES);
}

typedef struct {
    uint4 vectors[VECTORS_PER_MEMBER];
    uint32_t byte;
} held_part;

HELPER void start_load(held_part *held, const row_part p, int turns)
{
    FOR_UNROLLED (int turn = 0; turn < turns; turn++) {
        if (vector_place(p, turn) + VECTOR_BYTES <= p.bytes)
            held->vectors[turn] = *(GLOBAL const uint4 *)(p.place + vector_place(p, turn));
    }
    if (byte_place(p) < p.bytes)
        held->byte = p.place[byte_place(p)];
}

HELPER void finish_load(const held_part *held, const row_part p, int turns)
{
    FOR_UNROLLED (int turn = 0; turn < turns; turn++) {
        if (vector_place(p, turn) + VECTOR_BYTES <= p.bytes)
            *(IN_LOCAL uint4 *)(p.staged + vector_place(p, turn)) = held->vectors[turn];
    }
    if (byte_place(p) < p.bytes)
        p.staged[byte_place(p)] = (uint8_t)held->byte;
}

/* One or two parts may be of the greatest size, and four of half that. */
HELPER int turns_for(int parts)
{
    return parts > 2 ? VECTORS_PER_MEMBER / 2 : VECTORS_PER_MEMBER;
}

/* Their loads overlap. */
HELPER void load_parts(const row_part *parts, int count)
{
    held_part held[4];
    FOR_UNROLLED (int i = 0; i < count; i++)
        start_load(&held[i], parts[i], turns_for(count));
    FOR_UNROLLED (int i = 0; i < count; i++)
        finish_load(&held[i], parts[i], turns_for(count));
}

HELPER void store_part(const row_part p, int turns)
{
    FOR_UNROLLED (int turn = 0; turn < turns; turn++) {
        if (vector_place(p, turn) + VECTOR_BYTES <= p.bytes)
            *(GLOBAL uint4 *)(p.place + vector_place(p, turn)) =
                *(IN_LOCAL const uint4 *)(p.staged + vector_place(p, turn));
    }
    if (byte_place(p) < p.bytes)
        p.place[byte_place(p)] = p.staged[byte_place(p)];
}

HELPER void store_parts(const row_part *parts, int count)
{
    FOR_UNROLLED (int i = 0; i < count; i++)
        store_part(parts[i], turns_for(count));
}

/* The work makes one part from another. */
#define MAP_PART(to, from, work)                                                                   \
    load_parts(&from, 1);                                                                          \
    TEAM_BARRIER();                                                                                \
    work;                                                                                          \
    TEAM_BARRIER();                                                                                \
    store_parts(&to, 1)

HELPER uint32_t staged_bits(const row_part p, int sample, int type)
{
    return type == TYPE_U8    ? p.staged[sample]
           : type == TYPE_U16 ? ((IN_LOCAL const uint16_t *)p.staged)[sample]
                              : ((IN_LOCAL const uint32_t *)p.staged)[sample];
}

HELPER void stage_bits(const row_part p, int sample, int type, uint32_t bits)
{
    if (type == TYPE_U8)
        p.staged[sample] = (uint8_t)bits;
    else if (type == TYPE_U16)
        ((IN_LOCAL uint16_t *)p.staged)[sample] = (uint16_t)bits;
    else
        ((IN_LOCAL uint32_t *)p.staged)[sample] = bits;
}

HELPER float staged_sample(const row_part p, int sample, int type)
{
    const uint32_t bits = staged_bits(p, sample, type);
    return type == TYPE_F32 ? trivet_bits_to_f32(bits) : from_whole(bits);
}

HELPER void stage_sample(const row_part p, int sample, int type, float value)
{
    stage_bits(p, sample, type,
               type == TYPE_F32   ? trivet_f32_to_bits(value)
               : type == TYPE_U16 ? to_whole(value, TYPE_U16)
                                  : to_byte(value));
}
