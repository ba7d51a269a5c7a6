#include "structs.h"

#include "tokens.h"

#include <string.h>

enum {
    MAX_STRUCT_BYTES = 512
};

typedef struct search {
    source *source;
    list structures; /* all that the source defines */
} search;

static unsigned alignment_of(search *in, const char *type, place at);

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
            while (**word && !is(*word++, "]"))
                continue;
        }
        if (type.length == 0 || !is_name_character(*m->name) ||
            (!is(*word, ",") && !is(*word, ";")))
            die_at(s->defined->at,
                   "a struct that a kernel takes can hold only numbers, arrays and named "
                   "structs: no pointers, unions or bit-fields");
        m->alignment = alignment_of(in, type.bytes, s->defined->at);
        s->alignment = m->alignment > s->alignment ? m->alignment : s->alignment;
        append(&s->members, m);
        if (is(*word, ";"))
            return word + 1;
    }
}

/* Adds a struct to the source's list the first time that it is met. */
/* NOLINTNEXTLINE(misc-no-recursion): structs nest */
static unsigned alignment_of(search *in, const char *type, place at)
{
    if (is(type, "trivet_index"))
        die_at(at, "the application does not know trivet_index; use int64_t in a struct");
    if (type_by_c_name(type))
        return type_by_c_name(type)->alignment;
    if (portable_spelling(type))
        die_at(at, "%s is not the same on every device; use %s", type, portable_spelling(type));
    structure *s = NULL;
    for (size_t i = 0; i < in->structures.count; i++) {
        structure *candidate = (structure *)in->structures.items[i];
        const definition *defined = candidate->defined;
        if (!is(defined->tag, type) && !is(defined->typedef_name, type))
            continue;
        if (s && !is(s->defined->text, defined->text))
            die_at(defined->at, "a kernel takes %s, so define it in only one way", type);
        s = s ? s : candidate;
    }
    if (!s)
        die_at(at, "%s is neither an element type nor a struct that the source defines", type);
    if (s->alignment && !s->is_being_read)
        return s->alignment;
    if (s->is_being_read || is(*s->defined->body, "}"))
        die_at(s->defined->at, "%s is empty or holds itself", type);
    s->is_being_read = true;
    for (const char *const *word = s->defined->body; !is(*word, "}");)
        word = read_members(in, s, word);
    s->is_being_read = false;
    append(&in->source->structs, s);
    return s->alignment;
}

void find_structs(source *s)
{
    search in = {s};
    const list definitions = read_definitions(s, "struct");
    for (size_t i = 0; i < definitions.count; i++) {
        structure *made = allocate(sizeof *made);
        made->defined = definitions.items[i];
        append(&in.structures, made);
    }
    for (size_t i = 0; i < s->kernels.count; i++) {
        const signature *kernel = s->kernels.items[i];
        for (size_t j = 0; j < kernel->parameters.count; j++) {
            const parameter *p = parameter_of(kernel, j);
            if (p->is_struct && !p->is_shape)
                alignment_of(&in, p->c_type, kernel->at);
        }
    }
}

/* An array of negative size is the one assertion that C, C++ and OpenCL C all have. */
void put_layout_checks(text *out, const structure *s, const char *scope)
{
    const definition *d = s->defined;
    const char *type = d->typedef_name ? d->typedef_name : d->tag;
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
        name, MAX_STRUCT_BYTES, type, MAX_STRUCT_BYTES);
}
