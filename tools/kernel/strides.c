#include "strides.h"

#include "tokens.h"

/* Whether the name at word is the first argument of a macro that stays within one row. */
static bool is_read_by_row(const char *const *word)
{
    if (!is(word[-1], "("))
        return false;
    if (!is(word[-2], "ROW"))
        return is(word[-2], "PIXEL") || is(word[-2], "WIDTH") || is(word[-2], "HEIGHT") ||
               is(word[-2], "CHANNELS");
    for (int depth = 1; **word && depth > 0; word++)
        depth += is(*word, "(") - is(*word, ")");
    return is(*word, "[");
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

/* The name counts in the body, and in every macro. Conditionals are not evaluated and can upset the
   count of braces, so the body is taken to last until the next definition. */
static bool has_free_use(search *in, const fragment *f)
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
        if ((in->is_in_body || is_in_macro) && is(words[i], in->image) &&
            (i < 2 || (i > 2 && is(words[i - 3], "&")) || !is_read_by_row(words + i)))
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
        if (has_free_use(&in, f))
            return false;
    }
    return true;
}
