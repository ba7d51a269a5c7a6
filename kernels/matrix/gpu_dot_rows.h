/* GEMV along rows. A team of items takes a row, and each item has as many lanes as a vector has
   elements. They are neighbours if it loads vectors. Otherwise they are a team apart, so that the
   team's loads are neighbours. */
#include "kernels/matrix/order.h"

#define MAX_TEAM (DOT_LANE_BYTES / VECTOR_BYTES)
#define DOT_LANES (MAX_TEAM * VECTOR_LENGTH)
#define HAS_SHUFFLES (SUBGROUP_WIDTH >= MAX_TEAM)

typedef struct {
    T at[PARTS][VECTOR_LENGTH];
} lane_sums;

HELPER void clear_lanes(lane_sums *sums)
{
    FOR_UNROLLED (int i = 0; i < PARTS * VECTOR_LENGTH; i++)
        sums->at[i % PARTS][i / PARTS] = 0;
}

/* From an item's first lane to another of its own. */
HELPER int lane_offset(int i, int team, bool by_vectors)
{
    return by_vectors ? i : i / PARTS * team * PARTS + i % PARTS;
}

HELPER int lane_of(int i, int team, bool by_vectors)
{
    return (ITEM & (team - 1)) * (by_vectors ? VECTOR_LENGTH : PARTS) +
           lane_offset(i, team, by_vectors);
}

/* One term for each lane that is below the count. */
HELPER void add_round(lane_sums *sums, const stored_vector of_row, const vector of_x, int count,
                      int team, bool by_vectors, int variety)
{
    FOR_UNROLLED (int i = 0; i < PARTS * VECTOR_LENGTH; i++) {
        const int t = i / PARTS;
        const T sum = sums->at[i % PARTS][t];
        sums->at[i % PARTS][t] =
            (lane_of(t, team, by_vectors) & (DOT_LANES - 1)) < count
                ? MULTIPLY_ADD(factor_of(of_row.at, t, i % PARTS, variety), of_x.at[t], sum)
                : sum;
    }
}

HELPER void load_of_row(stored_vector *loaded, GLOBAL const STORED *row, int count, int team,
                        bool by_vectors)
{
    FOR_UNROLLED (int i = 0; i < VECTOR_LENGTH; i++)
        loaded->at[i] =
            lane_of(i, team, by_vectors) < count ? row[(uint32_t)lane_of(i, team, by_vectors)] : 0;
}

HELPER void load_of_x(vector *loaded, GLOBAL const T *x, int count, int team, bool by_vectors)
{
    FOR_UNROLLED (int i = 0; i < VECTOR_LENGTH; i++)
        loaded->at[i] =
            lane_of(i, team, by_vectors) < count ? x[(uint32_t)lane_of(i, team, by_vectors)] : 0;
}

/* Narrow rows are taken several at a time, which share the loads of x. */
#define LONG_ROWS ((int)(VECTOR_BYTES / sizeof(stored_vector)))

HELPER void add_whole_rounds(lane_sums *sums, GLOBAL const STORED *const *rows, GLOBAL const T *x,
                             int rounds, bool by_vectors, int variety)
{
    const int at_once = by_vectors ? DOT_ROUNDS_AT_ONCE : DOT_ROUNDS_AT_ONCE / LONG_ROWS;
    FOR_ROLLED (uint32_t first = lane_of(0, MAX_TEAM, by_vectors); rounds > 0;
                rounds -= at_once, first += at_once * DOT_LANES) {
        stored_vector of_rows[DOT_ROUNDS_AT_ONCE][LONG_ROWS];
        vector of_x[DOT_ROUNDS_AT_ONCE];
        FOR_UNROLLED (int r = 0; r < at_once; r++) {
            FOR_UNROLLED (int y = 0; y < LONG_ROWS; y++) {
                GLOBAL const STORED *from = rows[y] + first + r * DOT_LANES;
                if (by_vectors && r < rounds)
                    of_rows[r][y].bits = LOAD_PAST_L1((GLOBAL const STORED_VECTOR *)from);
                FOR_UNROLLED (int i = 0; i < (by_vectors ? 0 : VECTOR_LENGTH); i++)
                    of_rows[r][y].at[i] = r < rounds ? from[lane_offset(i, MAX_TEAM, false)] : 0;
            }
            GLOBAL const T *from = x + first + r * DOT_LANES;
            if (by_vectors && r < rounds)
                of_x[r].bits = LOAD_OFTEN((GLOBAL const uint4 *)from);
            FOR_UNROLLED (int i = 0; i < (by_vectors ? 0 : VECTOR_LENGTH); i++)
                of_x[r].at[i] = r < rounds ? from[lane_offset(i, MAX_TEAM, false)] : 0;
        }
        START_ALL_LOADS();
        FOR_UNROLLED (int i = 0; i < at_once * LONG_ROWS; i++)
            add_round(&sums[i % LONG_ROWS], of_rows[i / LONG_ROWS][i % LONG_ROWS],
                      of_x[i / LONG_ROWS], i / LONG_ROWS < rounds ? DOT_LANES : 0, MAX_TEAM,
                      by_vectors, variety);
    }
}

HELPER void sum_lanes(lane_sums *sums, GLOBAL const STORED *const *rows, GLOBAL const T *x,
                      int terms, bool by_vectors, int variety)
{
    const int rest = terms % DOT_LANES;
    vector of_x;
    if (by_vectors && T2_BITS == 16 && variety)
        add_whole_rounds(sums, rows, x, terms / DOT_LANES, true, 1);
    else if (by_vectors)
        add_whole_rounds(sums, rows, x, terms / DOT_LANES, true, T2_BITS == 16 ? 0 : variety);
    else
        add_whole_rounds(sums, rows, x, terms / DOT_LANES, false, variety);
    load_of_x(&of_x, x + terms - rest, rest, MAX_TEAM, by_vectors);
    FOR_UNROLLED (int y = 0; y < LONG_ROWS; y++) {
        stored_vector of_row;
        load_of_row(&of_row, rows[y] + terms - rest, rest, MAX_TEAM, by_vectors);
        add_round(&sums[y], of_row, of_x, rest, MAX_TEAM, by_vectors, variety);
    }
}

/* Adds the upper half of an item's own lanes to the lower, until so many are left. */
HELPER void fold_own(lane_sums *sums, int count, int left)
{
    FOR_UNROLLED (int lane = VECTOR_LENGTH - 1; lane > 0; lane--) {
        FOR_UNROLLED (int part = 0; part < PARTS; part++) {
            if (lane < count && lane >= left) {
                sums->at[part][lane < 2 ? 0 : lane - 2] += sums->at[part][lane];
                sums->at[part][lane] = NEUTRAL_SUM;
            }
        }
    }
}

/* For every item: folds the first count lanes of each across the team, and then those. Every item
   of the team gets the sums, of so many rows. */
HELPER void fold_team(IN_LOCAL T *of_items, lane_sums *sums, int rows, int count, int team)
{
    const int each = PARTS * count;
    FOR_ROLLED (int width = team / 2; width > 0; width /= 2) {
#if HAS_SHUFFLES
        FOR_UNROLLED (int i = 0; i < rows * each; i++) {
            T *sum = &sums[i / each].at[i % PARTS][i % each / PARTS];
            *sum += SUBGROUP_SHUFFLE_XOR(*sum, width);
        }
#else
        BARRIER();
        FOR_UNROLLED (int i = 0; i < rows * each; i++)
            of_items[i * GEMV_GROUP + ITEM] = sums[i / each].at[i % PARTS][i % each / PARTS];
        BARRIER();
        FOR_UNROLLED (int i = 0; i < rows * each; i++)
            sums[i / each].at[i % PARTS][i % each / PARTS] +=
                of_items[i * GEMV_GROUP + (ITEM ^ width)];
#endif
    }
    FOR_UNROLLED (int r = 0; r < rows; r++)
        fold_own(&sums[r], count, 1);
}

/* The team's items share out the sums of so many rows, whose results are apart in y. The first
   count of them are wanted. */
HELPER void store_rows(GLOBAL T *y, int apart, const lane_sums *sums, int rows, int count, int team,
                       T alpha, T beta)
{
    FOR_ROLLED (int i = ITEM & (team - 1); i < count * PARTS; i += team) {
        GLOBAL T *to = y + i / PARTS * apart * PARTS + i % PARTS;
        T sum = 0;
        FOR_UNROLLED (int j = 0; j < rows * PARTS; j++)
            sum = i == j ? sums[j / PARTS].at[j % PARTS][0] : sum;
        /* The lanes that a small team lacks are +0. */
        *to = TYPED(scale)(alpha, team < MAX_TEAM ? sum + 0 : sum, beta, beta != 0 ? *to : 0);
    }
}
