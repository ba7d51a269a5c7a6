/* What hand-written GPU kernels share. They run in one dimension. */

#define ITEM TRIVET_ITEM_ID(0)
#define GROUP TRIVET_GROUP_ID(0)
#define GROUP_COUNT(group_size) (trivet_where.size[0] / (group_size))
#define BARRIER() TRIVET_BARRIER()
#define UNROLLED _Pragma("unroll")
#define ROLLED _Pragma("unroll 1")

/* A source may define how many of its groups must fit on a multiprocessor, to cap its registers. */
#undef TRIVET_BOUNDS
#ifdef RESIDENT_GROUPS
#define TRIVET_BOUNDS(items) __launch_bounds__(items, RESIDENT_GROUPS)
#else
#define TRIVET_BOUNDS(items) __launch_bounds__(items)
#endif

/* Memory moves fastest 16 bytes at a time, which needs that alignment. */
#define VECTOR_BYTES 16
#define IS_ALIGNED(pointer) ((size_t)(pointer) % VECTOR_BYTES == 0)

#ifdef T
#define VECTOR_LENGTH (VECTOR_BYTES * 8 / T_BITS)

typedef union {
    uint4 bits;
    T at[VECTOR_LENGTH];
} vector;
#endif
