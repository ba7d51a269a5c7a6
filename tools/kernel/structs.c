#include "structs.h"

#include "aliases.h"
#include "tokens.h"

#include <string.h>
#include <trivet/generated.h>

typedef struct search {
    source *source;
    list structures; /* all that the source defines */
    list aliases;
} search;

static structure *struct_named(search *in, const char *type, place at);

static bool is_named(const structure *s, const char *type)
{
    return is(s->defined->tag, type) || is(s->defined->typedef_name, type);
}

/* NOLINTNEXTLINE(misc-no-recursion): structs nest */
static void set_member_type(search *in, member *m, const char *written, place at)
{
    const char *type = resolve_alias(&in->aliases, written, &(bool){false});
    if (is(type, "trivet_index"))
        die_at(at, "the application does not know trivet_index; use int64_t in a struct");
    m->written_type = written;
    m->held = type_by_c_name(type) ? NULL : struct_named(in, type, at);
    m->alignment = m->held ? m->held->alignment : type_by_c_name(type)->alignment;
}

/* A length may be the size of another struct, which the application then needs too. */
/* NOLINTNEXTLINE(misc-no-recursion): structs nest */
static void add_if_struct(search *in, const char *const *word, place at)
{
    const char *type = is(*word, "struct") ? format("struct %s", word[1]) : *word;
    for (size_t i = 0; i < in->structures.count; i++) {
        if (is_named(in->structures.items[i], type))
            struct_named(in, type, at);
    }
}

/* Reads "TYPE a, b[N];" and returns the token after it. */
/* NOLINTNEXTLINE(misc-no-recursion): structs nest */
static const char *const *read_members(search *in, structure *s, const char *const *word)
{
    text type = {0};
    for (; is_name_character(*word[0]) && is_name_character(*word[1]); word++) {
        if (!is(*word, "const"))
            put(&type, "%s%s", type.length ? " " : "", *word);
    }
    for (;; word++) {
        member *m = allocate(sizeof *m);
        m->name = *word++;
        while (is(*word, "[")) {
            for (; **word && !is(*word++, "]");)
                add_if_struct(in, word, s->defined->at);
        }
        if (type.length == 0 || !is_name_character(*m->name) ||
            (!is(*word, ",") && !is(*word, ";")))
            die_at(s->defined->at,
                   "a struct that a kernel takes can hold only numbers, arrays and named "
                   "structs: no pointers, unions or bit-fields");
        set_member_type(in, m, type.bytes, s->defined->at);
        s->alignment = m->alignment > s->alignment ? m->alignment : s->alignment;
        append(&s->members, m);
        if (is(*word, ";"))
            return word + 1;
    }
}

/* Adds a struct to the source's list the first time that it is met. */
/* NOLINTNEXTLINE(misc-no-recursion): structs nest */
static structure *struct_named(search *in, const char *type, place at)
{
    if (portable_spelling(type))
        die_at(at, "%s is not the same on every device; use %s", type, portable_spelling(type));
    structure *s = NULL;
    for (size_t i = 0; i < in->structures.count; i++) {
        structure *candidate = (structure *)in->structures.items[i];
        const definition *defined = candidate->defined;
        if (!is_named(candidate, type))
            continue;
        if (s && !is(s->defined->text, defined->text))
            die_at(defined->at, "a kernel takes %s, so define it in only one way", type);
        s = s ? s : candidate;
    }
    if (!s)
        die_at(at,
               "%s is neither an element type nor a struct that the source defines; write int32_t "
               "for an enum, and a typedef for a macro",
               type);
    if (s->alignment && !s->is_being_read)
        return s;
    if (s->is_being_read || is(*s->defined->body, "}"))
        die_at(s->defined->at, "%s is empty or holds itself", type);
    s->is_being_read = true;
    for (const char *const *word = s->defined->body; !is(*word, "}");)
        word = read_members(in, s, word);
    s->is_being_read = false;
    append(&in->source->structs, s);
    return s;
}

static void resolve_parameter(search *in, parameter *p, place at)
{
    bool is_array = false;
    const char *type = resolve_alias(&in->aliases, p->c_type, &is_array);
    if (is_array)
        die_at(at, "%s is an array type; put the array in a struct", p->c_type);
    p->type = type_by_c_name(type);
    p->c_type = p->type ? p->type->c_name : type;
    p->is_struct = !p->type;
    if (p->is_struct && has_shape(p))
        die_at(at, "%s is not an element type of images and matrices, which hold numbers", type);
    if (p->is_struct)
        struct_named(in, type, at)->is_in_array |= p->passing != PASS_VALUE;
}

static void check_parameter(const source *s, const parameter *p, place at)
{
    if (p->is_count &&
        (!p->type || p->type->is_float || p->type->bits < 32 || !strstr(p->c_type, "int")))
        die_at(at, "an IN_COUNT is an int32_t, uint32_t, int64_t or uint64_t");
    if (s->is_builtin && (p->is_count || p->channels > 0 || is_struct_array(p)))
        die_at(at, "a built-in's launcher takes only values, and arrays and images of numbers");
}

void find_structs(source *s)
{
    search in = {s, .aliases = read_aliases(s)};
    const list definitions = read_definitions(s, "struct");
    for (size_t i = 0; i < definitions.count; i++) {
        structure *made = allocate(sizeof *made);
        made->defined = definitions.items[i];
        append(&in.structures, made);
    }
    for (size_t i = 0; i < s->kernels.count; i++) {
        const signature *kernel = s->kernels.items[i];
        for (size_t j = 0; j < kernel->parameters.count; j++) {
            parameter *p = (parameter *)parameter_of(kernel, j);
            if (p->is_struct && !p->is_shape)
                resolve_parameter(&in, p, kernel->at);
            check_parameter(s, p, kernel->at);
        }
    }
    /* Last first, since each comes after those that it holds. */
    for (size_t i = s->structs.count; i-- > 0;) {
        const structure *outer = s->structs.items[i];
        for (size_t j = 0; j < outer->members.count && outer->is_in_array; j++) {
            const member *m = outer->members.items[j];
            if (m->held)
                ((structure *)m->held)->is_in_array = true;
        }
    }
}

size_t struct_number(const source *s, const char *type)
{
    size_t i = 0;
    while (!is_named(s->structs.items[i], type))
        i++;
    return i;
}

static const char *type_name_of(const structure *s)
{
    return s->defined->typedef_name ? s->defined->typedef_name : s->defined->tag;
}

static void put_member_marker(text *out, const source *s, const char *type, const member *m)
{
    const char *held = m->held ? type_name_of(m->held) : "char";
    const char *at = format("trivet_bytes + offsetof(%s, %s) + trivet_i", type, m->name);
    put(out,
        "    for (size_t trivet_i = 0; trivet_i < sizeof(((%s *)0)->%s); trivet_i += sizeof(%s))\n",
        type, m->name, held);
    if (m->held)
        put(out, "        trivet_mark_%zu(%s);\n", struct_number(s, held), at);
    else
        put(out, "        *(%s) = 1;\n", at);
}

void put_member_markers(text *out, const source *s)
{
    for (size_t i = 0; i < s->structs.count; i++) {
        const structure *marked = s->structs.items[i];
        if (!marked->is_in_array)
            continue;
        put(out, "\nstatic void trivet_mark_%zu(unsigned char *trivet_bytes)\n{\n", i);
        for (size_t j = 0; j < marked->members.count; j++)
            put_member_marker(out, s, type_name_of(marked), marked->members.items[j]);
        put(out, "}\n");
    }
}

/* An array of negative size is the one assertion that C, C++ and OpenCL C all have. */
void put_layout_checks(text *out, const structure *s, const char *scope)
{
    const definition *d = s->defined;
    const char *type = type_name_of(s);
    const char *name = d->typedef_name ? d->typedef_name : d->tag + strlen("struct ");
    const char *end = "0";
    put(out, "typedef char trivet_%s_%s_must_have_natural_layout[", scope, name);
    for (size_t i = 0; i < s->members.count; i++) {
        const member *m = s->members.items[i];
        put(out, "offsetof(%s, %s) == (%s + %u) / %u * %u && ", type, m->name, end,
            m->alignment - 1, m->alignment, m->alignment);
        end = format("offsetof(%s, %s) + sizeof(((%s *)0)->%s)", type, m->name, type, m->name);
    }
    put(out, "sizeof(%s) == (%s + %u) / %u * %u ? 1 : -1]; ", type, end, s->alignment - 1,
        s->alignment, s->alignment);
    put(out, "typedef char trivet_%s_%s_must_fit_in_%d_bytes[sizeof(%s) <= %d ? 1 : -1];\n", scope,
        name, TRIVET_MAX_STRUCT_BYTES, type, TRIVET_MAX_STRUCT_BYTES);
}
