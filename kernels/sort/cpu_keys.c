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

static void number(void *indices, size_t size, size_t first, size_t count)
{
    uint32_t narrow = (uint32_t)first;
    for (size_t i = 0; i < count && size == sizeof(uint32_t); i++)
        ((uint32_t *)indices)[i] = narrow++;
    for (size_t i = 0; i < count && size == sizeof(uint64_t); i++)
        ((uint64_t *)indices)[i] = first + i;
}

const trivet_key_code TRIVET_THIS_ISA(trivet_keys_cpu) = {TYPED_TABLE(&key_steps), number};
