#include "types.h"

#include "support.h"

#include <string.h>

static const element_type types[] = {
    {"i8", "int8_t", "TRIVET_I8", 8, true, false},
    {"u8", "uint8_t", "TRIVET_U8", 8, false, false},
    {"i16", "int16_t", "TRIVET_I16", 16, true, false},
    {"u16", "uint16_t", "TRIVET_U16", 16, false, false},
    {"i32", "int32_t", "TRIVET_I32", 32, true, false},
    {"u32", "uint32_t", "TRIVET_U32", 32, false, false},
    {"i64", "int64_t", "TRIVET_I64", 64, true, false},
    {"u64", "uint64_t", "TRIVET_U64", 64, false, false},
    {"f32", "float", "TRIVET_F32", 32, true, true},
    {"f64", "double", "TRIVET_F64", 64, true, true},
};

typedef struct pair {
    const char *key;
    const char *value;
} pair;

static const char *look_up(const pair *pairs, size_t count, const char *key)
{
    for (size_t i = 0; i < count; i++) {
        if (strcmp(pairs[i].key, key) == 0)
            return pairs[i].value;
    }
    return NULL;
}

const element_type *type_by_short_name(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (strcmp(types[i].short_name, name) == 0)
            return &types[i];
    }
    return NULL;
}

const element_type *type_by_c_name(const char *name)
{
    static const pair synonyms[] = {
        {"signed char", "i8"}, {"unsigned char", "u8"},   {"short", "i16"},
        {"short int", "i16"},  {"unsigned short", "u16"}, {"unsigned short int", "u16"},
        {"int", "i32"},        {"signed", "i32"},         {"signed int", "i32"},
        {"unsigned", "u32"},   {"unsigned int", "u32"},   {"trivet_index", "i64"},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (strcmp(types[i].c_name, name) == 0)
            return &types[i];
    }
    const char *short_name = look_up(synonyms, COUNT_OF(synonyms), name);
    return short_name ? type_by_short_name(short_name) : NULL;
}

const char *portable_spelling(const char *name)
{
    static const pair advice[] = {
        {"char", "int8_t or uint8_t"},
        {"bool", "int"},
        {"_Bool", "int"},
        {"long", "int64_t"},
        {"long int", "int64_t"},
        {"long long", "int64_t"},
        {"ptrdiff_t", "int64_t"},
        {"ssize_t", "int64_t"},
        {"size_t", "uint64_t"},
        {"unsigned long", "uint64_t"},
        {"long double", "double"},
        {"unsigned long long", "uint64_t"},
    };
    return look_up(advice, COUNT_OF(advice), name);
}
