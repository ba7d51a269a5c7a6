/* Words of C11 that CUDA or OpenCL C spells otherwise, or lacks. */

#if !TRIVET_CPU
#ifdef __clang__
#pragma clang diagnostic ignored "-Wkeyword-macro"
#endif
#define register
#endif

#if TRIVET_CUDA
#define _Static_assert static_assert
#define _Alignas alignas
#define _Alignof alignof
#define _Bool bool
#define restrict __restrict__
#elif TRIVET_OPENCL && !defined(__clang__)
/* The C compiler has tested it. */
#define _Static_assert(condition, message) struct trivet_asserted
#endif

#if TRIVET_OPENCL && !defined(NULL)
#define NULL 0
#endif
