/* Products of floats. */
#include "kernels/matrix/cpu.h"

#include "kernels/matrix/cpu_half.h"
#include "kernels/matrix/fma.h"
#include "kernels/matrix/order.h"

/* In software, a fused multiply-add is too large to inline, and too slow to need unrolling. */
#if HAS_FMA
#define FMA_HELPER HELPER
#else
#define FMA_HELPER static __attribute__((noinline))
#undef EACH_OF
#define EACH_OF(i, count) _Pragma("GCC unroll 1") for (size_t i = 0; (i) < (count); (i)++)
#endif

#define HAS_TALL_TILES (LOOSE_TILE_ROWS > 4 && HAS_FMA)
#define TYPED_SET TRIVET_FLOAT_TYPES
#define TYPED_FILE "kernels/matrix/cpu_typed.h"
#include "kernels/common/each_type.h"

const trivet_matrix_code TRIVET_THIS_ISA(trivet_matrix_cpu) = {TYPED_TABLE(&steps)};
