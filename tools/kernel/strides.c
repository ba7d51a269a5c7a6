#include "strides.h"

#include "tokens.h"

/* Whether the word is the first argument of a macro that gives no pointer. */
static bool is_used_by_value(const char *const *words, size_t i)
{
    return i >= 2 && is(words[i - 1], "(") &&
           (is(words[i - 2], "PIXEL") || is(words[i - 2], "WIDTH") || is(words[i - 2], "HEIGHT") ||
            is(words[i - 2], "CHANNELS"));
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
    bool is_in_body;
    int depth;
} search;

/* The body counts, and every macro. Conditionals are not evaluated and can upset the count of
   braces, so the body is taken to last until the next definition. */
static bool may_get_pointer(search *in, const fragment *f)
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
        if (may_take_address(words, i, is_in_macro) ||
            (is(words[i], in->image) && !is_used_by_value(words, i)))
            return true;
    }
    return false;
}

bool takes_any_stride(const source *s, const signature *kernel, const char *image)
{
    search in = {image};
    for (size_t i = 0; i < s->fragments.count; i++) {
        const fragment *f = s->fragments.items[i];
        if (f->kernel)
            in = (search){image, f->kernel == kernel};
        if (may_get_pointer(&in, f))
            return false;
    }
    return true;
}
