/* In the place of "for", where the number of turns is a small constant. The CPU vectorises an item
   only once its own loops are unrolled, which compilers do unasked only for the shortest. */

#if defined(TRIVET_PLAIN) || (TRIVET_CPU && !defined(__OPTIMIZE__))
#define TRIVET_UNROLL
#elif TRIVET_CPU && !defined(__clang__)
#define TRIVET_UNROLL _Pragma("GCC unroll 16")
#else
#define TRIVET_UNROLL _Pragma("unroll")
#endif
#define FOR_UNROLLED(header) TRIVET_UNROLL for (header)
