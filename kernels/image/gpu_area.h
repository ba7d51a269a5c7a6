/* Resizing with wide spans, a part of the group's tile at a time. Items first sum down the input's
   columns, a vector each, into local memory; then each sums across those for one pixel. */
#include "kernels/image/gpu_samples.h"
#include "kernels/image/span.h"
#include "kernels/image/tuning.h"

#define SIZE (T_BITS / 8)
#define VECTOR_QUADS (VECTOR_LENGTH / 4)
#define LOADS_AT_ONCE 4

/* In local memory, a spare quad after every four spreads strided items over the banks. */
#define SPREAD(quad) ((quad) + (quad) / 4)
#define AREA_LOCAL_QUADS SPREAD(RESIZE_LOCAL_SAMPLES / 4)

typedef struct {
    GLOBAL uint8_t *tile;
    trivet_index out_row_bytes;
    GLOBAL const uint8_t *in;
    trivet_index in_row_bytes;
    int in_length; /* of a row, in samples */
    int channels;
    int width; /* of the tile */
    int height;
} area;

/* So many pixels' spans fit in local memory, with a part of a pixel and of a vector at each end.
   0 if not even one does. */
HELPER int part_width_for(int out_width, int in_width, int channels)
{
    const int room = RESIZE_LOCAL_SAMPLES - 2 * (channels + VECTOR_LENGTH);
    int width = RESIZE_GROUP;
    while ((int64_t)width * (in_width * channels) > (int64_t)room * out_width)
        width /= 2;
    return width;
}

HELPER void store_pixel(GLOBAL uint8_t *place, int channels, bool as_quad, quad q)
{
    if (as_quad)
        store_quad(place, T_TYPE, q);
    FOR_UNROLLED (int c = 0; c < 4; c++) {
        if (c < channels && !as_quad)
            store_sample(place + c * SIZE, T_TYPE, LANE(q, c));
    }
}

HELPER quad quad_in(uint4 bits, int q)
{
    if (T_TYPE == TYPE_U8)
        return unpack_bytes(q == 0 ? bits.x : q == 1 ? bits.y : q == 2 ? bits.z : bits.w);
    if (T_TYPE == TYPE_U16)
        return unpack_u16(q == 0 ? (uint64_t)bits.y << 32 | bits.x
                                 : (uint64_t)bits.w << 32 | bits.z);
    quad floats;
    LANE(floats, 0) = trivet_bits_to_f32(bits.x);
    LANE(floats, 1) = trivet_bits_to_f32(bits.y);
    LANE(floats, 2) = trivet_bits_to_f32(bits.z);
    LANE(floats, 3) = trivet_bits_to_f32(bits.w);
    return floats;
}

HELPER quad add_weighted(quad sum, float weight, quad term)
{
    FOR_UNROLLED (int c = 0; c < 4; c++) {
        LANE(sum, c) += weight * LANE(term, c);
    }
    return sum;
}

/* Adding -0 changes no sum. */
HELPER quad nothing(void)
{
    quad q;
    FOR_UNROLLED (int c = 0; c < 4; c++) {
        LANE(q, c) = -0.0f;
    }
    return q;
}

HELPER void add_rows(quad *sums, GLOBAL const uint8_t *from, trivet_index row_bytes, span down,
                     int first, int rows)
{
    uint4 held[LOADS_AT_ONCE];
    FOR_UNROLLED (int i = 0; i < rows; i++) {
        held[i] = *(GLOBAL const uint4 *)(from + i * row_bytes);
    }
    FOR_UNROLLED (int i = 0; i < rows; i++) {
        FOR_UNROLLED (int q = 0; q < VECTOR_QUADS; q++) {
            sums[q] = add_weighted(sums[q], weight_in(down, first + i), quad_in(held[i], q));
        }
    }
}

HELPER void sum_vector_down(IN_LOCAL quad *to, GLOBAL const uint8_t *from, trivet_index row_bytes,
                            span down)
{
    quad sums[VECTOR_QUADS];
    FOR_UNROLLED (int q = 0; q < VECTOR_QUADS; q++) {
        sums[q] = nothing();
    }
    FOR_ROLLED (int y = 0; y < down.count; y += LOADS_AT_ONCE, from += LOADS_AT_ONCE * row_bytes) {
        /* A copy for each number of rows, so that no load waits behind a branch. */
        if (down.count - y >= LOADS_AT_ONCE)
            add_rows(sums, from, row_bytes, down, y, LOADS_AT_ONCE);
        else if (down.count - y >= 3)
            add_rows(sums, from, row_bytes, down, y, 3);
        else if (down.count - y >= 2)
            add_rows(sums, from, row_bytes, down, y, 2);
        else
            add_rows(sums, from, row_bytes, down, y, 1);
    }
    FOR_UNROLLED (int q = 0; q < VECTOR_QUADS; q++) {
        WHOLE(to[q]) = WHOLE(sums[q]);
    }
}

/* For a vector that is not aligned, or of which the row has only so many samples. */
HELPER void sum_samples_down(IN_LOCAL quad *to, GLOBAL const uint8_t *from, trivet_index row_bytes,
                             span down, int present)
{
    FOR_ROLLED (int q = 0; q < VECTOR_QUADS; q++) {
        quad sum = nothing();
        for (int y = 0; y < down.count; y++) {
            quad term;
            FOR_UNROLLED (int i = 0; i < 4; i++) {
                LANE(term, i) =
                    load_sample(from + y * row_bytes + min(4 * q + i, present - 1) * SIZE, T_TYPE);
            }
            sum = add_weighted(sum, weight_in(down, y), term);
        }
        WHOLE(to[q]) = WHOLE(sum);
    }
}

HELPER void sum_down(const area *a, IN_LOCAL quad *parts, IN_LOCAL const span *downs, int rows,
                     int first, int vectors)
{
    const bool is_aligned = IS_ALIGNED(a->in) && a->in_row_bytes % VECTOR_BYTES == 0;
    FOR_ROLLED (uint32_t v = ITEM; v < (uint32_t)(rows * vectors); v += RESIZE_GROUP) {
        const int row = (int)(v / vectors);
        const int sample = first + ((int)v - row * vectors) * VECTOR_LENGTH;
        const span down = downs[row];
        GLOBAL const uint8_t *from = a->in + down.first * a->in_row_bytes + sample * SIZE;
        if (is_aligned && sample + VECTOR_LENGTH <= a->in_length)
            sum_vector_down(parts + SPREAD(v * VECTOR_QUADS), from, a->in_row_bytes, down);
        else
            sum_samples_down(parts + SPREAD(v * VECTOR_QUADS), from, a->in_row_bytes, down,
                             a->in_length - sample);
    }
}

HELPER quad pixel_in(IN_LOCAL const quad *parts, uint32_t sample, int channels)
{
    quad q = nothing();
    if (channels == 4)
        WHOLE(q) = WHOLE(parts[SPREAD(sample / 4)]);
    FOR_UNROLLED (uint32_t c = 0; c < 3; c++) {
        if (channels < 4 && (int)c < channels)
            LANE(q, c) = ((IN_LOCAL const float *)parts)[sample + c + (sample + c) / 16 * 4];
    }
    return q;
}

HELPER void sum_across(GLOBAL uint8_t *to, bool as_quad, IN_LOCAL const quad *parts, int sample,
                       span across, int channels)
{
    quad sum = add_weighted(nothing(), across.head, pixel_in(parts, sample, channels));
    FOR_ROLLED (int x = 1; x < across.count; x++) {
        sum = add_weighted(sum, x < across.count - 1 ? across.body : across.tail,
                           pixel_in(parts, sample + x * channels, channels));
    }
    store_pixel(to, channels, as_quad, sum);
}

HELPER void resize_area(const area *a, IN_LOCAL quad *parts, IN_LOCAL const span *acrosses,
                        IN_LOCAL const span *downs, int part_width)
{
    const int channels = a->channels;
    const int first_row = (uint32_t)ITEM / part_width;
    const int row_step = (uint32_t)RESIZE_GROUP / part_width;
    FOR_ROLLED (int left = 0; left < a->width; left += part_width) {
        const int x = left + ITEM - first_row * part_width;
        const int right = min(left + part_width, a->width);
        const int first = acrosses[left].first * channels / VECTOR_LENGTH * VECTOR_LENGTH;
        const int end = (acrosses[right - 1].first + acrosses[right - 1].count) * channels;
        const int vectors = (end - first + VECTOR_LENGTH - 1) / VECTOR_LENGTH;
        const int part_height = RESIZE_LOCAL_SAMPLES / VECTOR_LENGTH / vectors;
        FOR_ROLLED (int top = 0; top < a->height; top += part_height) {
            const int rows = min(part_height, a->height - top);
            sum_down(a, parts, downs + top, rows, first, vectors);
            BARRIER();
            FOR_ROLLED (int row = first_row; row < rows && x < right; row += row_step) {
                GLOBAL uint8_t *to = a->tile + (top + row) * a->out_row_bytes + x * channels * SIZE;
                const span across = acrosses[x];
                const int sample = row * vectors * VECTOR_LENGTH + across.first * channels - first;
                if (channels == 1)
                    sum_across(to, false, parts, sample, across, 1);
                else if (channels == 2)
                    sum_across(to, false, parts, sample, across, 2);
                else if (channels == 3)
                    sum_across(to, false, parts, sample, across, 3);
                else
                    sum_across(to, has_aligned_quads(to, 0, T_TYPE), parts, sample, across, 4);
            }
            BARRIER();
        }
    }
}
