#include "kernels/scan/cpu.h"

#include "kernels/common/vector.h"
#include "kernels/scan/shape.h"

/* Neighbouring runs are independent, and scanning several at once hides an add's latency. */
enum {
    RUNS_AT_ONCE = 4
};

/* Places for SHUFFLE: b moved up by n words, after the end of a; and a's last n words throughout.
 */
#define MOVED_UP(i, n) (VECTOR_WORDS + (i) - (n) % VECTOR_WORDS)
#define LAST(i, n) (VECTOR_WORDS - (n) + (i) % (n))

#define TYPED_SET TRIVET_NUMBER_TYPES
#define TYPED_FILE "kernels/scan/cpu_typed.h"
#include "kernels/common/each_type.h"

const trivet_scan_code TRIVET_THIS_ISA(trivet_scan_cpu) = {TYPED_TABLE(&steps)};
