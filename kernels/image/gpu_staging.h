/* A group's tile of each image passes through local memory. The rows move as aligned vectors, so
   that a kernel's speed depends neither on the size of a pixel nor on where a crop starts. */
#include "kernels/image/gpu_samples.h"
#include "kernels/image/gpu_tiling.h"
#include "kernels/image/tuning.h"

#define MOVED_AT_ONCE 4
/* The bytes of a row that lie before its first whole vector, or after its last. */
#define EDGE_SLOTS (2 * VECTOR_BYTES)

/* Each row lies as far past a vector's start in local memory as it does in global memory. */
typedef struct {
    GLOBAL uint8_t *place;
    trivet_index row_bytes;
    int start; /* in the stage */
    int pitch;
    int bytes;
    int rows;
} staged_rows;

/* They take the next bytes of the stage, of which so many are used. */
HELPER staged_rows stage_rows(int *used, GLOBAL const uint8_t *image, trivet_index row_bytes,
                              int unit_bytes, const own_tile part)
{
    staged_rows s;
    s.place = (GLOBAL uint8_t *)image + part.top * row_bytes + part.left * unit_bytes;
    s.row_bytes = row_bytes;
    s.bytes = part.columns * unit_bytes;
    s.rows = part.rows;
    s.start = *used + (int)((size_t)s.place % VECTOR_BYTES);
    s.pitch = (s.bytes + VECTOR_BYTES - 1) / VECTOR_BYTES * VECTOR_BYTES + VECTOR_BYTES +
              (int)(row_bytes & (VECTOR_BYTES - 1));
    *used = (s.start + s.rows * s.pitch + VECTOR_BYTES - 1) / VECTOR_BYTES * VECTOR_BYTES;
    return s;
}

#define DECLARE_STAGE                                                                              \
    LOCAL uint4 staged_vectors[STAGING_BYTES / VECTOR_BYTES];                                      \
    IN_LOCAL uint8_t *stage = (IN_LOCAL uint8_t *)staged_vectors;                                  \
    int used = 0

/* Where the unit in a column and a row of the tile starts. */
#define STAGED_AT(s, unit_bytes, x, y) (stage + (s).start + (y) * (s).pitch + (x) * (unit_bytes))

/* An item takes the units of a few columns. */
#define EACH_OWN_UNIT(own, x, y)                                                                   \
    FOR_ROLLED (int x = ITEM; x < (own).columns; x += STAGING_GROUP)                               \
        FOR_UNROLLED_BY_2 (int y = 0; y < (own).rows; y++)

HELPER int bytes_before_vectors(const staged_rows s, int row)
{
    return -(s.start + row * s.pitch) & (VECTOR_BYTES - 1);
}

/* For each member of a team of items. Nothing outside the rows is touched. */
HELPER void move_rows(IN_LOCAL uint8_t *stage, const staged_rows s, int member, int team,
                      bool is_load)
{
    const int vectors = s.bytes / VECTOR_BYTES;
    const uint32_t inverse = (1u << 22) / (uint32_t)max(vectors, 1) + 1;
    const int edge_rows = (s.start | s.pitch | s.bytes) % VECTOR_BYTES != 0 ? s.rows : 0;
    FOR_ROLLED (int first = member; first < max(vectors * s.rows, EDGE_SLOTS * edge_rows);
                first += MOVED_AT_ONCE * team) {
        uint4 held[MOVED_AT_ONCE];
        uint32_t held_bytes[MOVED_AT_ONCE];
        int slots[MOVED_AT_ONCE];
        int byte_slots[MOVED_AT_ONCE];
        FOR_UNROLLED (int k = 0; k < MOVED_AT_ONCE; k++) {
            const int number = first + k * team;
            const int row = (int)((uint64_t)(uint32_t)number * inverse >> 22);
            const int x = bytes_before_vectors(s, row) + (number - row * vectors) * VECTOR_BYTES;
            GLOBAL uint4 *place = (GLOBAL uint4 *)(s.place + row * s.row_bytes + x);
            const bool is_there = vectors > 0 && row < s.rows && x + VECTOR_BYTES <= s.bytes;
            slots[k] = is_there ? s.start + row * s.pitch + x : -1;
            byte_slots[k] = -1;
            if (is_there && is_load)
                held[k] = *place;
            else if (is_there)
                *place = *(IN_LOCAL const uint4 *)(stage + slots[k]);
        }
        if (first < EDGE_SLOTS * edge_rows) {
            FOR_UNROLLED (int k = 0; k < MOVED_AT_ONCE; k++) {
                const uint32_t number = first + k * team;
                const int row = (int)(number / EDGE_SLOTS);
                const int slot = (int)(number % EDGE_SLOTS);
                const int head = bytes_before_vectors(s, row);
                const int x = slot < head ? slot : slot + (max(s.bytes - head, 0) & -VECTOR_BYTES);
                GLOBAL uint8_t *place = s.place + row * s.row_bytes + x;
                const bool is_there = row < s.rows && x < s.bytes;
                byte_slots[k] = is_there ? s.start + row * s.pitch + x : -1;
                if (is_there && is_load)
                    held_bytes[k] = *place;
                else if (is_there)
                    *place = stage[byte_slots[k]];
            }
        }
        FOR_UNROLLED (int k = 0; k < MOVED_AT_ONCE; k++) {
            if (is_load && slots[k] >= 0)
                *(IN_LOCAL uint4 *)(stage + slots[k]) = held[k];
            if (is_load && byte_slots[k] >= 0)
                stage[byte_slots[k]] = (uint8_t)held_bytes[k];
        }
    }
}

/* These two are for the whole group, and have the barriers that part them from its work. */
HELPER void load_rows(IN_LOCAL uint8_t *stage, const staged_rows s)
{
    move_rows(stage, s, ITEM, STAGING_GROUP, true);
    TRIVET_FULL_BARRIER();
}

HELPER void store_rows(IN_LOCAL uint8_t *stage, const staged_rows s)
{
    BARRIER();
    move_rows(stage, s, ITEM, STAGING_GROUP, false);
}

HELPER uint32_t staged_bits(IN_LOCAL const uint8_t *pixel, int channel, int type)
{
    return type == TYPE_U8    ? pixel[channel]
           : type == TYPE_U16 ? ((IN_LOCAL const uint16_t *)pixel)[channel]
                              : ((IN_LOCAL const uint32_t *)pixel)[channel];
}

HELPER void stage_bits(IN_LOCAL uint8_t *pixel, int channel, int type, uint32_t bits)
{
    if (type == TYPE_U8)
        pixel[channel] = (uint8_t)bits;
    else if (type == TYPE_U16)
        ((IN_LOCAL uint16_t *)pixel)[channel] = (uint16_t)bits;
    else
        ((IN_LOCAL uint32_t *)pixel)[channel] = bits;
}

HELPER float staged_sample(IN_LOCAL const uint8_t *pixel, int channel, int type)
{
    const uint32_t bits = staged_bits(pixel, channel, type);
    return type == TYPE_F32 ? from_bits(bits) : from_whole(bits);
}

HELPER void stage_sample(IN_LOCAL uint8_t *pixel, int channel, int type, float value)
{
    stage_bits(pixel, channel, type,
               type == TYPE_F32   ? to_bits(value)
               : type == TYPE_U16 ? to_whole(value, TYPE_U16)
                                  : to_byte(value));
}
