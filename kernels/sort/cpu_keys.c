#include "kernels/sort/cpu.h"

#include "kernels/sort/cpu_uniform.h"

enum {
    SURVEY_BYTES = 4096,
    SHORT_RUN = 8,
    SEARCH_BATCH = 64
};

#define TYPED_SET TRIVET_UNSIGNED_TYPES
#define TYPED_FILE "kernels/sort/cpu_keys_typed.h"
#include "kernels/common/each_type.h"

const trivet_key_code TRIVET_THIS_ISA(trivet_keys_cpu) = {TYPED_TABLE(&key_steps)};
