#include "strides.h"

#include "tokens.h"

static bool is_first_argument(const char *const *words, size_t i, const list *macros)
{
    return i >= 2 && is(words[i - 1], "(") && has_string(macros, words[i - 2]);
}

/* A source may have its own macro or function under a name that the language gained later. */
static bool defines(const source *s, const char *name)
{
    if (!mentions(s, name))
        return false;
    int depth = 0;
    for (size_t i = 0; i < s->fragments.count; i++) {
        const tokens t = tokenise(((const fragment *)s->fragments.items[i])->code, false);
        for (size_t j = 0; j < t.starts.count; j++) {
            depth += is(t.words.items[j], "{") - is(t.words.items[j], "}");
            if (depth <= 0 && is(t.words.items[j], name))
                return true;
        }
    }
    return has_string(&s->macros, name);
}

/* The macros that give no pointer into their first argument, and heed no border. */
static list plain_accessors(const source *s)
{
    static const char *const later[] = {"ELEMENT", "ROWS", "COLUMNS"};
    list names = split("PIXEL WIDTH HEIGHT CHANNELS", " ");
    for (size_t i = 0; i < COUNT_OF(later); i++) {
        if (!defines(s, later[i]))
            append(&names, later[i]);
    }
    return names;
}

/* Any address counts, since macros can hide whose it is. In a macro, the name before an ampersand
   may be the macro's own. */
static bool may_take_address(const char *const *words, size_t i, bool is_in_macro)
{
    const char *before = i > 0 ? words[i - 1] : "";
    if (!is(words[i], "&") || is(before, "&") || is(words[i + 1], "&") || is(words[i + 1], "="))
        return false;
    return is_in_macro || !(is_name_character(before[0]) || is(before, "]"));
}

static const char *end_of_directive(const char *c)
{
    while (*c && (*c != '\n' || c[-1] == '\\'))
        c++;
    return c;
}

typedef struct search {
    const char *image;
    list harmless; /* macros */
    bool minds_addresses;
    bool is_in_body;
    int depth;
} search;

/* The body counts, and every macro. Conditionals are not evaluated and can upset the count of
   braces, so the body is taken to last until the next definition. */
static bool has_other_use(search *in, const fragment *f)
{
    const tokens t = tokenise(f->code, true);
    const char *const *words = (const char *const *)t.words.items;
    const char *directive_end = f->code;
    for (size_t i = 0; i < t.starts.count; i++) {
        const char *start = t.starts.items[i];
        if (is(words[i], "#"))
            directive_end = end_of_directive(start);
        const bool is_in_macro = start < directive_end;
        in->depth += is_in_macro ? 0 : is(words[i], "{") - is(words[i], "}");
        if (!is_in_macro && in->depth <= 0 && (is(words[i], "HELPER") || is(words[i], "CONSTANT")))
            in->is_in_body = false;
        if (!in->is_in_body && !is_in_macro)
            continue;
        if ((in->minds_addresses && may_take_address(words, i, is_in_macro)) ||
            (is(words[i], in->image) && !is_first_argument(words, i, &in->harmless)))
            return true;
    }
    return false;
}

static bool finds_other_use(const source *s, const signature *kernel, search in)
{
    for (size_t i = 0; i < s->fragments.count; i++) {
        const fragment *f = s->fragments.items[i];
        if (f->kernel) {
            in.is_in_body = f->kernel == kernel;
            in.depth = 0;
        }
        if (has_other_use(&in, f))
            return true;
    }
    return false;
}

bool takes_any_stride(const source *s, const signature *kernel, const char *image)
{
    search in = {image, plain_accessors(s), .minds_addresses = true};
    if (!defines(s, "READ_PIXEL"))
        append(&in.harmless, "READ_PIXEL");
    if (!defines(s, "SAMPLE_BILINEAR"))
        append(&in.harmless, "SAMPLE_BILINEAR");
    return !finds_other_use(s, kernel, in);
}

bool may_reach(const source *s, const signature *kernel, const char *image, const char *macro)
{
    if (!mentions(s, macro))
        return false;
    search in = {image, plain_accessors(s)};
    append(&in.harmless, "ROW");
    append(&in.harmless, is(macro, "READ_PIXEL") ? "SAMPLE_BILINEAR" : "READ_PIXEL");
    return finds_other_use(s, kernel, in);
}
