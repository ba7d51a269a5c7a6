#include "lib/base/types.h"

#include <stdio.h>

typedef struct type_traits {
    const char *name;
    uint8_t kind;
    uint8_t size;
    uint8_t alignment;
    uint8_t compute;
    uint8_t fraction_bits;
} type_traits;

#define AGREES(name, constant, number, kind, size, alignment, storage, compute, fraction)          \
    _Static_assert(TRIVET_##constant == (number) && sizeof(storage) == (size), #name);
TRIVET_TYPES(AGREES)

static const type_traits *traits_of(trivet_type type)
{
#define ROW(name, constant, number, kind, size, alignment, storage, compute, fraction)             \
    [number] = {#name, kind, size, alignment, compute, fraction},
    static const type_traits table[TRIVET_TYPE_LIMIT] = {{"no type"}, TRIVET_TYPES(ROW)};
    return &table[trivet_is_among(type, TRIVET_ALL_TYPES) ? type : TRIVET_UNTYPED];
}

size_t trivet_type_size(trivet_type type)
{
    return traits_of(type)->size;
}

const char *trivet_type_name(trivet_type type)
{
    return traits_of(type)->name;
}

size_t trivet_type_alignment(trivet_type type)
{
    return traits_of(type)->alignment;
}

int trivet_type_kind(trivet_type type)
{
    return traits_of(type)->kind;
}

int trivet_fraction_bits(trivet_type type)
{
    return traits_of(type)->fraction_bits;
}

trivet_type trivet_compute_type(trivet_type type)
{
    return (trivet_type)traits_of(type)->compute;
}

trivet_type trivet_integer_type(size_t bytes, bool is_signed)
{
    const int wanted = is_signed ? TRIVET_KIND_SIGNED : TRIVET_KIND_UNSIGNED;
#define FIND(name, constant, number, kind, size, alignment, storage, compute, fraction)            \
    if ((kind) == wanted && (size) == bytes)                                                       \
        return TRIVET_##constant;
    TRIVET_TYPES(FIND)
    return TRIVET_UNTYPED;
}

trivet_type trivet_word_type(trivet_type type)
{
    return trivet_integer_type(trivet_type_size(type), false);
}

uint64_t trivet_max_integer(trivet_type type)
{
    const size_t bits = 8 * trivet_type_size(type) - trivet_is_signed_integer(type);
    return bits < 64 ? (UINT64_C(1) << bits) - 1 : UINT64_MAX;
}

void trivet_describe_types(char *text, size_t size, trivet_type_set types)
{
    if (types == TRIVET_INTEGER_TYPES) {
        snprintf(text, size, "an integer type");
        return;
    }
    size_t used = (size_t)snprintf(text, size, "type");
    for (trivet_type_set rest = types; rest != 0 && used < size; rest &= rest - 1) {
        const bool is_last = (rest & (rest - 1)) == 0;
        const char *joint = rest == types ? "" : is_last ? " or" : ",";
        used += (size_t)snprintf(text + used, size - used, "%s %s", joint,
                                 trivet_type_name((trivet_type)__builtin_ctz(rest)));
    }
}
