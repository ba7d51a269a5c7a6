/* Group kernels: phases, with a barrier after each. Code outside a phase is the same for the
   whole group. */

#define GROUP_SIZE(d) ((d) == 0 ? trivet_group_width : trivet_group_height)
#define GROUP_FIRST(d) (GROUP_ID(d) * ((d) == 0 ? trivet_group_width : trivet_group_height))
#define TRIVET_GROUP_ITEMS (trivet_group_width * trivet_group_height)

#if TRIVET_CPU

/* A phase is a loop over the items, which the checking mode also runs backwards. An item has a copy
   of its number, and may change it. */
#define TRIVET_NTH(done, count) (trivet_at.is_reversed ? (count)-1 - (done) : (done))
#define TRIVET_PHASE_OF_FIRST(item, count)                                                         \
    TRIVET_INDEPENDENT for (int trivet_done = 0, trivet_due = (count),                             \
                            item = TRIVET_NTH(0, trivet_due);                                      \
                            trivet_done < trivet_due;                                              \
                            trivet_done++, item = TRIVET_NTH(trivet_done, trivet_due), (void)item)
#define PHASE_2D(x, y)                                                                             \
    for (int trivet_rows = trivet_PHASE_2D_needs_GROUP_KERNEL_of_two_sizes;                        \
         trivet_rows < trivet_group_height; trivet_rows++)                                         \
    TRIVET_INDEPENDENT for (int trivet_done = 0, x = TRIVET_NTH(0, trivet_group_width),            \
                            y = TRIVET_NTH(trivet_rows, trivet_group_height);                      \
                            trivet_done < trivet_group_width;                                      \
                            trivet_done++, x = TRIVET_NTH(trivet_done, trivet_group_width),        \
                            y = TRIVET_NTH(trivet_rows, trivet_group_height), (void)x, (void)y)
#define GROUP_ID(d) (trivet_at.first[d])
#define RANGE(d) (trivet_at.size[d])
#define TRIVET_AFTER_READS

/* The name may end in dimensions, so the items' can only come last. MINE takes it as the first. */
#define PRIVATE(type, name)                                                                        \
    typedef type trivet_type_of_##name;                                                            \
    type trivet_private_##name[trivet_group_height * trivet_group_width]
#define MINE(name, item) ((trivet_type_of_##name *)trivet_private_##name)[item]

#else

/* Every item must have read what it reads between phases before any starts to change it. */
#if TRIVET_READS_ONLY_IN_PHASES
#define TRIVET_AFTER_READS
#else
#define TRIVET_AFTER_READS                                                                         \
    for (int trivet_waits = (TRIVET_FULL_BARRIER(), 1); trivet_waits; trivet_waits = 0)
#endif

/* The outer loop holds the barrier, which every item must reach however its phase ends. */
#define TRIVET_THEN_BARRIER(check)                                                                 \
    for (int trivet_passes = (check); trivet_passes < 1; trivet_passes++, TRIVET_FULL_BARRIER())
#define TRIVET_PHASE_OF_FIRST(item, count)                                                         \
    TRIVET_THEN_BARRIER(0)                                                                         \
    for (int item = TRIVET_ITEM_ID(0) +                                                            \
                    (trivet_group_height > 1 ? TRIVET_ITEM_ID(1) * trivet_group_width : 0),        \
             trivet_is_due = (count) >= TRIVET_GROUP_ITEMS || item < (count);                      \
         trivet_is_due; trivet_is_due = 0)
#define PHASE_2D(x, y)                                                                             \
    TRIVET_AFTER_READS TRIVET_THEN_BARRIER(                                                        \
        trivet_PHASE_2D_needs_GROUP_KERNEL_of_two_sizes) for (int x = TRIVET_ITEM_ID(0),           \
                                                              y = TRIVET_ITEM_ID(1),               \
                                                              trivet_is_due = 1;                   \
                                                              trivet_is_due; trivet_is_due = 0)
#define GROUP_ID(d) TRIVET_GROUP_ID(d)
#define RANGE(d) (trivet_where.size[d])
#define PRIVATE(type, name) type trivet_private_##name
#define MINE(name, item) (&trivet_private_##name)[0 * (item)]

#endif

#define PHASE(item)                                                                                \
    TRIVET_AFTER_READS                                                                             \
    TRIVET_PHASE_OF_FIRST(item, TRIVET_GROUP_ITEMS + trivet_PHASE_needs_GROUP_KERNEL_of_one_size)

#define GROUP_ADD(a, b) ((a) + (b))
#define GROUP_MUL(a, b) ((a) * (b))
#define GROUP_MIN(a, b) ((b) < (a) ? (b) : (a))
#define GROUP_MAX(a, b) ((b) > (a) ? (b) : (a))

/* Folds the upper half of a local array onto the lower until values[0] holds it all. */
#define GROUP_REDUCE(op, values)                                                                   \
    TRIVET_AFTER_READS                                                                             \
    for (int trivet_left = TRIVET_GROUP_ITEMS; trivet_left > 1; trivet_left -= trivet_left / 2)    \
        TRIVET_PHASE_OF_FIRST(trivet_item, trivet_left / 2)                                        \
    (values)[trivet_item] = op((values)[trivet_item], (values)[trivet_item + (trivet_left + 1) / 2])

/* Inclusive, in place (Sklansky): each upper half takes in the total of its lower half. */
#define GROUP_SCAN(op, values)                                                                     \
    TRIVET_AFTER_READS                                                                             \
    for (int trivet_half = 1; trivet_half < TRIVET_GROUP_ITEMS; trivet_half *= 2)                  \
        TRIVET_OVER_UPPER_HALVES(trivet_item)                                                      \
    (values)[trivet_item] = op((values)[(trivet_item & -trivet_half) - 1], (values)[trivet_item])

#if TRIVET_CPU
#define TRIVET_OVER_UPPER_HALVES(item)                                                             \
    for (int item = trivet_half; item < TRIVET_GROUP_ITEMS; item = (item + 1) | trivet_half)
#else
#define TRIVET_OVER_UPPER_HALVES(item)                                                             \
    TRIVET_PHASE_OF_FIRST(item, TRIVET_GROUP_ITEMS)                                                \
    for (; trivet_is_due && (item & trivet_half); trivet_is_due = 0)
#endif
