/* What an item knows of a product. The includer defines ITEM_COLUMNS, MAX_TEAM and the type sums,
   whose member at has an element for each of an item's columns.

   A group takes one share of the positions, for one panel of the columns. A team of items takes a
   row, across that panel. With a vector, a team is one item. */
#include "kernels/sparse/order.h"

/* Gives each size loads of its own. The statement uses constant_size. */
#define WITH_INDEX_SIZE(size, statement)                                                           \
    do {                                                                                           \
        if ((size) == 4) {                                                                         \
            const int constant_size = 4;                                                           \
            statement;                                                                             \
        } else {                                                                                   \
            const int constant_size = 8;                                                           \
            statement;                                                                             \
        }                                                                                          \
    } while (0)

/* Signed indices and starts are read as unsigned: a negative one is then past its limit. */
typedef struct {
    GLOBAL const uint8_t *starts;
    int start_size;
    trivet_index rows;
    trivet_index entries;
} row_starts;

typedef struct {
    GLOBAL const T *values;
    GLOBAL const uint8_t *indices;
    int index_size;
    uint64_t last_index;
    GLOBAL const T *b;
    trivet_index b_stride;
    GLOBAL uint32_t *fault;
} factors;

typedef struct {
    GLOBAL T *c;
    trivet_index stride;
    T alpha;
    T beta;
    int columns;
    int column; /* this item's first, which may be past the last */
    int team_bits;
    bool is_aligned; /* the rows of b and c are made of whole vectors */
} results;

HELPER int lane_of(const results out)
{
    return ITEM & ((1 << out.team_bits) - 1);
}

/* Any that is too large gives entries + 1. */
HELPER trivet_index start_of(const row_starts a, int size, trivet_index row)
{
    const uint64_t start = size == 4 ? ((GLOBAL const uint32_t *)a.starts)[row]
                                     : ((GLOBAL const uint64_t *)a.starts)[row];
    return (trivet_index)min(start, (uint64_t)a.entries + 1);
}

/* This item's part of so many entries, from the first on. Past those, it takes the last one again.
   A bad index is reported, and becomes 0. */
HELPER void load_entries(T *values, uint64_t *indices, const factors f, int size,
                         trivet_index first, int count)
{
    GLOBAL const uint8_t *from = f.indices + first * size;
    FOR_UNROLLED (int k = 0; k < STEP_ENTRIES_EACH; k++) {
        const int i = min(k * SPARSE_GROUP + ITEM, count - 1);
        indices[k] = size == 4 ? LOAD_ONCE((GLOBAL const uint32_t *)from + i)
                               : LOAD_ONCE((GLOBAL const uint64_t *)from + i);
        values[k] = LOAD_ONCE(f.values + first + i);
    }
    bool is_bad = false;
    FOR_UNROLLED (int k = 0; k < STEP_ENTRIES_EACH; k++) {
        const bool is_past =
            size == 4 ? (uint32_t)indices[k] > (uint32_t)f.last_index : indices[k] > f.last_index;
        is_bad |= is_past;
        indices[k] = is_past ? 0 : indices[k];
    }
    if (is_bad)
        f.fault[0] = 1;
}

/* In local memory, so that items that walk neighbouring chains meet in no bank. */
#define PADDED(i) ((i) + ((i) >> CHAIN_BITS))

HELPER sums no_sums(void)
{
    sums zeros;
    FOR_UNROLLED (int k = 0; k < ITEM_COLUMNS; k++)
        zeros.at[k] = 0;
    return zeros;
}

HELPER sums added(sums a, const sums b)
{
    FOR_UNROLLED (int k = 0; k < ITEM_COLUMNS; k++)
        a.at[k] += b.at[k];
    return a;
}

/* Element by element, since Mesa's compiler copies a struct or a union into an array wrongly. */
HELPER void keep(IN_LOCAL sums *to, const sums from)
{
    FOR_UNROLLED (int k = 0; k < ITEM_COLUMNS; k++)
        to->at[k] = from.at[k];
}

HELPER void store_row(const results out, trivet_index row, sums total)
{
    GLOBAL T *to = out.c + row * out.stride + out.column;
    FOR_UNROLLED (int k = 0; k < ITEM_COLUMNS; k++)
        total.at[k] *= out.alpha;
#if ITEM_COLUMNS > 1
    if (out.is_aligned && out.beta == 0 && out.column < out.columns) {
        *(GLOBAL uint4 *)to = total.bits;
        return;
    }
#endif
    if (out.beta != 0) {
        FOR_UNROLLED (int k = 0; k < ITEM_COLUMNS; k++) {
            if (out.column + k < out.columns)
                total.at[k] += out.beta * to[k];
        }
    }
    FOR_UNROLLED (int k = 0; k < ITEM_COLUMNS; k++) {
        if (out.column + k < out.columns)
            to[k] = total.at[k];
    }
}
