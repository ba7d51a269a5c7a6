#include "kernels/sparse/cpu.h"

#include "kernels/common/vector.h"
#include "kernels/sparse/order.h"

#define FOR_UNROLLED _Pragma("GCC unroll 32") for
#define FOUR_MASKS ~(T_WORD)0, ~(T_WORD)0, ~(T_WORD)0, ~(T_WORD)0
#define EIGHT_MASKS FOUR_MASKS, FOUR_MASKS
#define IS_RARE(condition) __builtin_expect(condition, 0)

enum {
    ELEMENTS_AHEAD = 48,
    ROWS_AHEAD = 12,
    ROWS_AT_ONCE = 128,
    /* Cores with AVX-512 have larger caches. */
    MIN_DISTANT_BYTES = VECTOR_BYTES == 64 ? 3 << 20 : 3 << 18,
    MAX_VECTORS = 8, /* of sums in registers */
    LEVELS = (64 - BLOCK_BITS) / CHAIN_BITS + 1
};

/* How far past a run of entries the indices may be read, for prefetching. */
HELPER size_t reach_after(const trivet_sparse_panel *panel, size_t end, size_t wanted)
{
    return end + wanted <= panel->p.entries ? wanted : 0;
}

/* Where the elements of x that neighbouring entries name lie. */
typedef enum spread {
    REGULAR,
    SCATTERED,
    DISTANT /* scattered beyond the core's cache, so that prefetching pays */
} spread;

typedef struct some_rows {
    const void *starts;
    size_t start_size;
    size_t count;
} some_rows;

#define TYPED_SET TRIVET_FLOAT_TYPES
#define TYPED_FILE "kernels/sparse/cpu_typed.h"
#include "kernels/common/each_type.h"

const trivet_sparse_code TRIVET_THIS_ISA(trivet_sparse_cpu) = {TYPED_TABLE(&steps)};
