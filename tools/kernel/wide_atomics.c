#include "wide_atomics.h"

#include "tokens.h"

#include <string.h>
#include <trivet/generated.h>

/* What a name or an operation may be, as a set. */
enum {
    NARROW = 1,
    WIDE = 2,
    UNKNOWN = 4
};

typedef struct findings {
    bool has_wide;    /* for certain */
    bool affects_all; /* a helper or a macro may have one */
    list kernels;     /* the names of those whose own bodies may */
} findings;

typedef struct reader {
    const source *source;
    const signature *kernel;    /* whose body this is, or NULL */
    list pointers[UNKNOWN + 1]; /* the names declared in this function, by their kind */
    int depth;
    bool is_naming_a_type; /* in a typedef or a macro */
} reader;

static unsigned kind_of_type(const char *word, const char *next)
{
    if (is_one_of(word, "int64_t uint64_t trivet_index"))
        return WIDE;
    return is_one_of(word, "int32_t uint32_t int unsigned") && !is(next, "long") ? NARROW : UNKNOWN;
}

/* Every pointer that an atomic can take is declared with an address space, at which word stands. */
static void read_declaration(reader *r, const char *const *word)
{
    while (is_one_of(*word, "GLOBAL IN_LOCAL LOCAL const volatile"))
        word++;
    const unsigned kind = kind_of_type(word[0], word[1]);
    bool is_in_value = false;
    for (int depth = 0; **word && depth >= 0 && !is_one_of(*word, "; GLOBAL IN_LOCAL"); word++) {
        depth += is_one_of(*word, "( [") - is_one_of(*word, ") ]");
        /* Outside a body this is a parameter, and the next has a type of its own. */
        if (depth == 0 && r->depth <= 0 && is(*word, ","))
            break;
        if (depth == 0 && is_one_of(*word, "= ,"))
            is_in_value = is(*word, "=");
        if (!is_in_value && is_name_character(**word))
            append(&r->pointers[depth == 0 ? kind : UNKNOWN], *word);
    }
}

/* Knows a name, with or without an ampersand before it and a subscript or a sum after it. */
static unsigned kind_of_place(const reader *r, const char *const *word)
{
    word += is(*word, "&");
    const char *name = *word++;
    for (int depth = 0; **word && (depth > 0 || is(*word, "[")); word++)
        depth += is(*word, "[") - is(*word, "]");
    if (!is_one_of(*word, ", +") || has_string(&r->source->macros, name))
        return UNKNOWN;
    for (int depth = 0; **word && (depth > 0 || !is(*word, ",")); word++) {
        depth += is_one_of(*word, "( [") - is_one_of(*word, ") ]");
        if (depth == 0 && is(*word, "?"))
            return UNKNOWN;
    }
    unsigned kinds = 0;
    for (unsigned kind = NARROW; kind <= UNKNOWN; kind *= 2)
        kinds |= has_string(&r->pointers[kind], name) ? kind : 0;
    for (size_t i = 0; r->kernel && i < r->kernel->parameters.count; i++) {
        const parameter *p = parameter_of(r->kernel, i);
        kinds |= is(p->name, name) ? kind_of_type(p->c_type, "") : 0;
    }
    return kinds ? kinds : UNKNOWN;
}

static void read_word(findings *found, reader *r, const char *const *word)
{
    static const char operations[] = "ATOMIC_ADD ATOMIC_SUB ATOMIC_MIN ATOMIC_MAX ATOMIC_AND "
                                     "ATOMIC_OR ATOMIC_XOR ATOMIC_EXCHANGE ATOMIC_COMPARE_EXCHANGE";
    if (is_one_of(*word, "GLOBAL IN_LOCAL LOCAL"))
        read_declaration(r, word);
    /* Pointers that are declared with such a type go unseen, and may hide other names. */
    found->affects_all |= r->is_naming_a_type && is_one_of(*word, "GLOBAL IN_LOCAL");
    r->is_naming_a_type = is(*word, "typedef") || (r->is_naming_a_type && !is(*word, ";"));
    if (is_one_of(*word, "INOUT OUT") && is(word[1], "(") && *word[2] && is(word[3], ")"))
        append(&r->pointers[kind_of_type(word[2], "")], word[4]);
    if (!is_one_of(*word, operations))
        return;
    const unsigned kinds = is(word[1], "(") ? kind_of_place(r, word + 2) : UNKNOWN;
    found->has_wide |= kinds == WIDE;
    if (kinds != NARROW && r->kernel)
        append(&found->kernels, r->kernel->name);
    found->affects_all |= kinds != NARROW && !r->kernel;
}

/* A macro's text is read apart from the function around it, since any kernel may expand it. */
static void read_fragment(findings *found, reader *r, const fragment *p)
{
    const tokens all = tokenise(p->code, true);
    const tokens code = tokenise(p->code, false);
    const char *const *words = (const char *const *)all.words.items;
    for (size_t i = 0, next = 0; i < all.starts.count; i++) {
        if (next == code.starts.count || code.starts.items[next] != all.starts.items[i]) {
            read_word(found, &(reader){.source = r->source, .is_naming_a_type = true}, words + i);
            continue;
        }
        next++;
        read_word(found, r, words + i);
        r->depth += is(words[i], "{") - is(words[i], "}");
        if (r->depth <= 0 && is_one_of(words[i], "} ;"))
            *r = (reader){.source = r->source};
    }
}

/* A source that tests the macro has code of its own for devices without. */
static findings read_all(const source *s)
{
    findings found = {0};
    reader r = {.source = s};
    if (s->is_builtin || !mentions(s, "ATOMIC_") || mentions(s, "TRIVET_HAS_WIDE_ATOMICS"))
        return found;
    for (size_t i = 0; i < s->fragments.count; i++) {
        const fragment *p = s->fragments.items[i];
        /* Braces that #if or macros hide may leave the last body open. */
        found.affects_all |= p->kernel && r.depth > 0;
        if (p->kernel)
            r = (reader){.source = s, .kernel = p->kernel, .depth = 1};
        else
            read_fragment(&found, &r, p);
    }
    return found;
}

/* The tool has one source, and asks for each of its kernels. */
static const findings *findings_of(const source *s)
{
    static const source *known;
    static findings found;
    if (s != known)
        found = read_all(s);
    known = s;
    return &found;
}

unsigned atomic_needs_of(const source *s, const signature *kernel)
{
    const findings *found = findings_of(s);
    const bool may_use = found->affects_all || has_string(&found->kernels, kernel->name);
    return found->has_wide && may_use ? TRIVET_NEEDS_WIDE_ATOMICS : 0;
}

void put_atomic_facts(text *out, const source *s)
{
    if (findings_of(s)->has_wide)
        put(out, "#define TRIVET_MARKS_WIDE_ATOMICS\n");
}
