#include "kernels/matrix/cpu.h"

#include "kernels/common/stream.h"
#include "kernels/matrix/fma.h"
#include "kernels/matrix/order.h"

/* A tile of sums fills the registers, with room for one term of b and a value of a. A tile's rows
   of a stay in the first-level cache, and a packed panel of b in the second. */
#if defined(__AVX512F__)
#define REGISTER_BYTES 64
#define TILE_ROWS 12
#define TILE_REGISTERS 2 /* across */
#define PANEL_BYTES (sizeof(T) == 4 ? 768 << 10 : 1 << 20)
#elif defined(__AVX2__)
#define REGISTER_BYTES 32
#define TILE_ROWS 6
#define TILE_REGISTERS 2
#define PANEL_BYTES (192 << 10)
#elif defined(__aarch64__)
#define REGISTER_BYTES 16
#define TILE_ROWS 5 /* gcc loads a whole term of a first, so 6 would spill */
#define TILE_REGISTERS 4
#define PANEL_BYTES (192 << 10)
#else
#define REGISTER_BYTES 16
#define TILE_ROWS 4
#define TILE_REGISTERS 2
#define PANEL_BYTES (192 << 10)
#endif
#define DEPTH ((size_t)(sizeof(T) == 4 ? 384 : 256))

#define TYPED_SET TRIVET_FLOAT_TYPES
#define TYPED_FILE "kernels/matrix/cpu_typed.h"
#include "kernels/common/each_type.h"

const trivet_matrix_code TRIVET_THIS_ISA(trivet_matrix_cpu) = {TYPED_TABLE(&steps)};
