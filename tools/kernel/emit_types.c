/* The macros that tell code which type it is being compiled for. */
#include "emit.h"

#include <string.h>

static const char *const type_macros[2] = {"T", "T2"};

/* A complex array may start between two whole elements, so its offset is in bytes. */
static const char *add_offset(const element_type *type, const char *memory, const char *offset)
{
    if (type && type->is_complex)
        return format("(GLOBAL %s *)((GLOBAL char *)%s + %s)", type->c_name, memory, offset);
    return format("%s + %s", memory, offset);
}

const char *first_element_of(const parameter *array)
{
    const char *memory = format("trivet_memory_%s", array->name);
    const char *offset = format("trivet_offset_%s", array->name);
    if (array->is_struct)
        return format("(GLOBAL %s *)((GLOBAL char *)%s + %s)", array->c_type, memory, offset);
    if (array->type)
        return add_offset(array->type, memory, offset);
    return format("%s_AT(%s, %s)", array->c_type, memory, offset);
}

void put_type_macros(text *out, const variant *v)
{
    text suffix = {0};
    for (size_t i = 0; i < 2 && v->types[i]; i++) {
        const element_type *type = v->types[i];
        const char *macro = type_macros[i];
        put(out, "#define %s %s\n", macro, type->c_name);
        put(out, "#define %s_TYPE %u\n", macro, type->number);
        put(out, "#define %s_WORD uint%u_t\n", macro, type->bits);
        put(out, "#define %s_BITS %u\n", macro, type->bits);
        put(out, "#define %s_SIGNED %d\n", macro, type->is_signed);
        put(out, "#define %s_FLOAT %d\n", macro, type->is_float);
        put(out, "#define %s_AT(memory, offset) (%s)\n", macro,
            add_offset(type, "(memory)", "(offset)"));
        put(&suffix, "_%s", type->short_name);
    }
    if (v->types[0])
        put(out, "#define TYPED(name) name##%s\n", suffix.bytes);
}

void put_type_undefs(text *out, const variant *v)
{
    static const char *const suffixes[] = {"",        "_TYPE",  "_WORD", "_BITS",
                                           "_SIGNED", "_FLOAT", "_AT"};
    for (size_t i = 0; i < 2 && v->types[i]; i++) {
        for (size_t j = 0; j < COUNT_OF(suffixes); j++)
            put(out, "#undef %s%s\n", type_macros[i], suffixes[j]);
    }
    if (v->types[0])
        put(out, "#undef TYPED\n");
}

text emit_each_type(void)
{
    const list types = types_named("all");
    text out = {0};
    text rows = {0};
    put(&out, "/* Written by trivet-kernel from language/types.h.\n"
              "   Includes TYPED_FILE once for each type in TYPED_SET, with a built-in's macros.\n"
              "   The set may name single types, as TYPES_U8 does.\n"
              "   TYPED_TABLE(name) is then a table of each TYPED(name), by trivet_type. */\n");
    for (size_t i = 0; i < types.count; i++) {
        const element_type *type = types.items[i];
        put(&out, "#define TYPES_%s (1U << %u)\n", type->constant + strlen("TRIVET_"),
            type->number);
    }
    for (size_t i = 0; i < types.count; i++) {
        const variant v = {{types.items[i]}};
        const char *name = v.types[0]->short_name;
        put(&out, "\n#if (TYPED_SET) >> %u & 1\n", v.types[0]->number);
        put_type_macros(&out, &v);
        put(&out, "#include TYPED_FILE\n");
        put_type_undefs(&out, &v);
        put(&out, "#define TYPED_ROW_%s(name) [%s] = name##_%s,\n", name, v.types[0]->constant,
            name);
        put(&out, "#else\n#define TYPED_ROW_%s(name)\n#endif\n", name);
        put(&rows, " TYPED_ROW_%s(name)", name);
    }
    put(&out, "\n#define TYPED_TABLE(name) {%s }\n", rows.bytes);
    return out;
}
