/* The kernel language: what is the same for every compiler. It follows cpu.h or gpu.h. */

#define LENGTH(array) trivet_length_##array
#define HELPER TRIVET_INLINE

/* Zero, or an error about a negative size: the kind of EACH must match its KERNEL. */
#define TRIVET_ONE_INDEX_PER_DIMENSION(indices)                                                    \
    (0 * (trivet_index)sizeof(char[trivet_map_dimensions == (indices) ? 1 : -1]))
