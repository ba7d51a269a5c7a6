/* For hand-written GPU kernels, in which each item runs the whole body and barriers are explicit.
   They have one dimension. */

#define ITEM TRIVET_ITEM_ID(0)
#define GROUP TRIVET_GROUP_ID(0)
#define GROUP_COUNT(group_size) (trivet_where.size[0] / (group_size))
#define BARRIER() TRIVET_BARRIER()

/* Each stands in the place of "for". The plain form of a program gives its compiler no hints. */
#ifdef TRIVET_PLAIN
#define FOR_HINTED(hint) for
#else
#define FOR_HINTED(hint) _Pragma(hint) for
#endif
#define FOR_UNROLLED FOR_HINTED("unroll")
#define FOR_ROLLED FOR_HINTED("unroll 1")
#define FOR_UNROLLED_BY_2 FOR_HINTED("unroll 2")
#define FOR_UNROLLED_BY_4 FOR_HINTED("unroll 4")
#define FOR_UNROLLED_BY_8 FOR_HINTED("unroll 8")
#define FOR_UNROLLED_BY_16 FOR_HINTED("unroll 16")

/* A source may define how many of its groups must fit on a multiprocessor, to cap its registers. */
#undef TRIVET_BOUNDS
#ifdef RESIDENT_GROUPS
#define TRIVET_BOUNDS(items) __launch_bounds__(items, RESIDENT_GROUPS)
#else
#define TRIVET_BOUNDS(items) __launch_bounds__(items)
#endif

#define SUBGROUP_WIDTH TRIVET_SUBGROUP_WIDTH
#define SUBGROUP_LANE (ITEM % SUBGROUP_WIDTH)

/* Whether lookback.h works here. trivet_can_look_back tells the host the same. */
#define CAN_LOOK_BACK (TRIVET_HAS_FORWARD_PROGRESS && SUBGROUP_WIDTH == 32)

#if TRIVET_CUDA
#define COUNT_BITS __popc
#define LEADING_ZEROS __clz
/* For a whole subgroup at once, where it is wider than 1. A vote has a bit for each lane. */
#define WHOLE_SUBGROUP 0xffffffffu
#define SUBGROUP_VOTE(condition) __ballot_sync(WHOLE_SUBGROUP, condition)
#define SUBGROUP_SHUFFLE(value, lane) __shfl_sync(WHOLE_SUBGROUP, value, lane)
#define SUBGROUP_SHUFFLE_UP(value, step) __shfl_up_sync(WHOLE_SUBGROUP, value, step)
#define SUBGROUP_SHUFFLE_XOR(value, mask) __shfl_xor_sync(WHOLE_SUBGROUP, value, mask)
#define SUBGROUP_BARRIER() __syncwarp()
#define BARRIER_WITH_ANY(condition) __syncthreads_or(condition)
#define DEVICE_FENCE() __threadfence()
#define PREFETCH(address) asm volatile("prefetch.L2 [%0];" : : "l"(address))
/* For what is read once, and should not push anything else out of the caches. */
#define LOAD_ONCE(pointer) __ldcs(pointer)
/* For what a multiprocessor reads once, but a later launch may find in the shared cache. */
#define LOAD_PAST_L1(pointer) __ldcg(pointer)
#define LOAD_OFTEN(pointer) __ldca(pointer)
/* Left alone, nvcc may start each load just before its use, and memory idles. */
#define START_ALL_LOADS() __syncwarp(__activemask())
#else
#define START_ALL_LOADS() (void)0
#define LOAD_PAST_L1(pointer) (*(pointer))
#define LOAD_OFTEN(pointer) (*(pointer))
#define LOAD_ONCE(pointer) (*(pointer))
#define PREFETCH(address) (void)0
#define COUNT_BITS popcount
#define LEADING_ZEROS clz
#endif

#if TRIVET_CUDA && __CUDA_ARCH__ >= 700
#define PAUSE(nanoseconds) __nanosleep(nanoseconds)
#else
#define PAUSE(nanoseconds) (void)0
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
