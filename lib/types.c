#include "lib/types.h"

typedef struct type_facts {
    const char *name;
    size_t size;
    trivet_type bits;
} type_facts;

static const type_facts *facts_of(trivet_type type)
{
    static const type_facts table[TRIVET_TYPE_LIMIT] = {
        [TRIVET_UNTYPED] = {"no type", 0, TRIVET_UNTYPED},
        [TRIVET_I8] = {"i8", 1, TRIVET_U8},
        [TRIVET_U8] = {"u8", 1, TRIVET_U8},
        [TRIVET_I16] = {"i16", 2, TRIVET_U16},
        [TRIVET_U16] = {"u16", 2, TRIVET_U16},
        [TRIVET_I32] = {"i32", 4, TRIVET_U32},
        [TRIVET_U32] = {"u32", 4, TRIVET_U32},
        [TRIVET_I64] = {"i64", 8, TRIVET_U64},
        [TRIVET_U64] = {"u64", 8, TRIVET_U64},
        [TRIVET_F32] = {"f32", 4, TRIVET_U32},
        [TRIVET_F64] = {"f64", 8, TRIVET_U64},
    };
    return &table[(unsigned)type < TRIVET_TYPE_LIMIT ? type : TRIVET_UNTYPED];
}

size_t trivet_type_size(trivet_type type)
{
    return facts_of(type)->size;
}

const char *trivet_type_name(trivet_type type)
{
    return facts_of(type)->name;
}

trivet_type trivet_bits_type(trivet_type type)
{
    return facts_of(type)->bits;
}
