#include "lib/base/types.h"

#include <stdio.h>

#define AGREES(name, constant, number, kind, size, alignment, storage, compute, fraction)          \
    _Static_assert(TRIVET_##constant == (number) && sizeof(storage) == (size), #name);
TRIVET_TYPES(AGREES)

size_t(trivet_type_size)(trivet_type type)
{
    return trivet_type_size(type);
}

const char *trivet_type_name(trivet_type type)
{
#define ROW(name, constant, number, kind, size, alignment, storage, compute, fraction)             \
    [number] = #name,
    static const char *const names[TRIVET_TYPE_LIMIT] = {"no type", TRIVET_TYPES(ROW)};
    return names[trivet_is_among(type, TRIVET_ALL_TYPES) ? type : TRIVET_UNTYPED];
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
