#include "types.h"

#include "language/types.h"

#include <string.h>

#define ROW(name, constant, number, kind, size, alignment, storage, compute, fraction)             \
    {#name,                                                                                        \
     #storage,                                                                                     \
     "TRIVET_" #constant,                                                                          \
     number,                                                                                       \
     8 * (size),                                                                                   \
     alignment,                                                                                    \
     (kind) != TRIVET_KIND_UNSIGNED,                                                               \
     (kind) == TRIVET_KIND_FLOAT,                                                                  \
     (kind) == TRIVET_KIND_COMPLEX},
static const element_type types[] = {TRIVET_TYPES(ROW)};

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

list types_named(const char *name)
{
    static const struct {
        const char *name;
        uint32_t types;
    } sets[] = {{"all", TRIVET_ALL_TYPES},
                {"numbers", TRIVET_NUMBER_TYPES},
                {"integers", TRIVET_INTEGER_TYPES},
                {"floats", TRIVET_FLOAT_TYPES},
                {"words", TRIVET_UNSIGNED_TYPES}};
    uint32_t set = 0;
    for (size_t i = 0; i < COUNT_OF(sets); i++)
        set |= strcmp(sets[i].name, name) == 0 ? sets[i].types : 0;
    list found = {0};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (set >> types[i].number & 1 || strcmp(types[i].short_name, name) == 0)
            append(&found, &types[i]);
    }
    return found;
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
    return short_name ? types_named(short_name).items[0] : NULL;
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
