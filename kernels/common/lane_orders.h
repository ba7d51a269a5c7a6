/* LANE_ORDERS(type) is a table of shuffles that partition eight lanes. The entry for a set of lanes
   names those outside the set in order, and then the others, each in an eighth of its bits. */
#ifndef TRIVET_KERNELS_COMMON_LANE_ORDERS_H
#define TRIVET_KERNELS_COMMON_LANE_ORDERS_H

#define SET_BELOW(set, lane) __builtin_popcount((set) & ((1U << (lane)) - 1))
#define PLACE_OF(set, lane)                                                                        \
    ((set) >> (lane)&1 ? 8 - SET_BELOW(set, 8) + SET_BELOW(set, lane) : (lane)-SET_BELOW(set, lane))
#define LANE(t, set, lane) ((t)(lane) << (int)sizeof(t) * PLACE_OF(set, lane))
#define ORDERS_1(t, s)                                                                             \
    LANE(t, s, 1) | LANE(t, s, 2) | LANE(t, s, 3) | LANE(t, s, 4) | LANE(t, s, 5) |                \
        LANE(t, s, 6) | LANE(t, s, 7)
#define ORDERS_4(t, s)                                                                             \
    ORDERS_1(t, s), ORDERS_1(t, (s) + 1), ORDERS_1(t, (s) + 2), ORDERS_1(t, (s) + 3)
#define ORDERS_16(t, s)                                                                            \
    ORDERS_4(t, s), ORDERS_4(t, (s) + 4), ORDERS_4(t, (s) + 8), ORDERS_4(t, (s) + 12)
#define ORDERS_64(t, s)                                                                            \
    ORDERS_16(t, s), ORDERS_16(t, (s) + 16), ORDERS_16(t, (s) + 32), ORDERS_16(t, (s) + 48)
#define LANE_ORDERS(t) ORDERS_64(t, 0U), ORDERS_64(t, 64U), ORDERS_64(t, 128U), ORDERS_64(t, 192U)

#endif
