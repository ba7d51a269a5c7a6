#include "structs.h"

#include "tokens.h"

#include <string.h>

enum {
    MAX_STRUCT_BYTES = 512
};

/* The definition that starts with "struct" or "enum" at token i, or NULL if none does. */
static structure *read_definition(const piece *p, const tokens *t, size_t i)
{
    const char *const *word = (const char *const *)t->words.items;
    const bool has_tag = !is(word[i + 1], "{");
    size_t end = i + 1 + has_tag;
    if (!is(word[end], "{"))
        return NULL;
    structure *s = allocate(sizeof *s);
    s->body = word + end + 1;
    for (int depth = 0; *word[end] && (depth > 0 || !is(word[end], ";")); end++)
        depth += is(word[end], "{") - is(word[end], "}");
    if (!*word[end])
        return NULL;
    const bool is_typedef = i > 0 && is(word[i - 1], "typedef");
    const size_t from = (size_t)((const char *)t->starts.items[i - is_typedef] - p->code);
    const size_t to = (size_t)((const char *)t->starts.items[end] - p->code) + 1;
    s->at = place_in(p, p->code + from);
    s->tag = has_tag ? format("struct %s", word[i + 1]) : NULL;
    s->typedef_name = is_typedef ? word[end - 1] : NULL;
    s->definition = format("%.*s", (int)(to - from), p->text + from);
    s->included_as = p->included_as;
    return s;
}

list read_definitions(const source *s, const char *keyword)
{
    list definitions = {0};
    for (size_t i = 0; i < s->pieces.count; i++) {
        const piece *p = s->pieces.items[i];
        const tokens t = tokenise(p->code, false);
        for (size_t j = 0; j < t.starts.count; j++) {
            const structure *found =
                is(t.words.items[j], keyword) ? read_definition(p, &t, j) : NULL;
            if (found)
                append(&definitions, found);
        }
    }
    return definitions;
}

typedef struct search {
    source *source;
    list definitions;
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
            die_at(s->at, "a struct that a kernel takes can hold only numbers, arrays and named "
                          "structs: no pointers, unions or bit-fields");
        m->alignment = alignment_of(in, type.bytes, s->at);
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
        return type_by_c_name(type)->bits / 8;
    if (portable_spelling(type))
        die_at(at, "%s is not the same on every device; use %s", type, portable_spelling(type));
    structure *s = NULL;
    for (size_t i = 0; i < in->definitions.count; i++) {
        structure *defined = (structure *)in->definitions.items[i];
        if (!is(defined->tag, type) && !is(defined->typedef_name, type))
            continue;
        if (s && !is(s->definition, defined->definition))
            die_at(defined->at, "a kernel takes %s, so define it in only one way", type);
        s = s ? s : defined;
    }
    if (!s)
        die_at(at, "%s is neither an element type nor a struct that the source defines", type);
    if (s->alignment && !s->is_being_read)
        return s->alignment;
    if (s->is_being_read || is(*s->body, "}"))
        die_at(s->at, "%s is empty or holds itself", type);
    s->is_being_read = true;
    for (const char *const *word = s->body; !is(*word, "}");)
        word = read_members(in, s, word);
    s->is_being_read = false;
    append(&in->source->structs, s);
    return s->alignment;
}

void find_structs(source *s)
{
    search in = {s, read_definitions(s, "struct")};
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
    const char *type = s->typedef_name ? s->typedef_name : s->tag;
    const char *name = s->typedef_name ? s->typedef_name : s->tag + strlen("struct ");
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
