/* The kernel language: what is the same for every compiler. It follows cpu.h or gpu.h. */

#define LENGTH(array) trivet_length_##array
#define HELPER TRIVET_INLINE

#define TRIVET_FOURTH(a, b, c, d, ...) d

/* EACH(i), EACH(x, y) or EACH(x, y, z): the next statement runs for every item, in any order. */
#define EACH(...)                                                                                  \
    TRIVET_FOURTH(__VA_ARGS__, TRIVET_EACH_3, TRIVET_EACH_2, TRIVET_EACH_1, )(__VA_ARGS__)

/* Zero, or an error about a negative size: EACH needs one index per dimension of its KERNEL. */
#define TRIVET_ONE_INDEX_PER_DIMENSION(indices)                                                    \
    (0 * (trivet_index)sizeof(char[trivet_map_dimensions == (indices) ? 1 : -1]))
