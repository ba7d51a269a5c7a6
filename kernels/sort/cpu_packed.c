/* A stable sort of a few pairs. Each key's code and place are packed into one word, and the
   quicksort sorts the words. */
#include "kernels/sort/cpu.h"

#ifdef __AVX2__

#include "kernels/common/order_kind.h"

#include <string.h>

/* As signed numbers. */
HELPER void sort_words(void *words, size_t count, size_t size)
{
    const int64_t high = size == sizeof(uint32_t) ? INT32_MAX : INT64_MAX;
    const trivet_quicksort_code *code = &TRIVET_THIS_ISA(trivet_quicksort_cpu);
    const trivet_type type = size == sizeof(uint32_t) ? TRIVET_U32 : TRIVET_U64;
    code->of_type[type]->sort(
        (trivet_key_range){words, count, -high - 1, high, ORDER_SIGNED, true});
}

HELPER void permute_sized(char *to, const char *from, const uint16_t *places, size_t count,
                          size_t size)
{
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        memcpy(to + i * size, from + places[i] * size, size);
}

static void permute(char *to, const char *from, const uint16_t *places, size_t count, size_t size)
{
    if (size == 1)
        permute_sized(to, from, places, count, 1);
    else if (size == 2)
        permute_sized(to, from, places, count, 2);
    else if (size == 4)
        permute_sized(to, from, places, count, 4);
    else
        permute_sized(to, from, places, count, 8);
}

static void write_places(void *to, size_t first, const uint16_t *places, size_t count, size_t size)
{
    for (size_t i = 0; i < count && size == sizeof(uint32_t); i++)
        ((uint32_t *)to)[i] = (uint32_t)first + places[i];
    for (size_t i = 0; i < count && size == sizeof(uint64_t); i++)
        ((uint64_t *)to)[i] = first + places[i];
}

#define TYPED_SET TRIVET_UNSIGNED_TYPES
#define TYPED_FILE "kernels/sort/cpu_packed_typed.h"
#include "kernels/common/each_type.h"

const trivet_packed_code TRIVET_THIS_ISA(trivet_packed_cpu) = {TYPED_TABLE(sort_packed)};

#else

const trivet_packed_code TRIVET_THIS_ISA(trivet_packed_cpu) = {{NULL}};

#endif
