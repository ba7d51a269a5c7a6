#include "definitions.h"

#include "tokens.h"

/* The definition that starts with "struct" or "enum" at token i, or NULL if none does. */
static definition *read_definition(const fragment *p, const tokens *t, size_t i)
{
    const char *const *word = (const char *const *)t->words.items;
    const bool has_tag = !is(word[i + 1], "{");
    size_t end = i + 1 + has_tag;
    if (!is(word[end], "{"))
        return NULL;
    definition *d = allocate(sizeof *d);
    d->body = word + end + 1;
    for (int depth = 0; *word[end] && (depth > 0 || !is(word[end], ";")); end++)
        depth += is(word[end], "{") - is(word[end], "}");
    if (!*word[end])
        return NULL;
    const bool is_typedef = i > 0 && is(word[i - 1], "typedef");
    const size_t from = (size_t)((const char *)t->starts.items[i - is_typedef] - p->code);
    const size_t to = (size_t)((const char *)t->starts.items[end] - p->code) + 1;
    d->at = place_in(p, p->code + from);
    d->tag = has_tag ? format("%s %s", word[i], word[i + 1]) : NULL;
    d->typedef_name = is_typedef ? word[end - 1] : NULL;
    d->text = format("%.*s", (int)(to - from), p->text + from);
    d->included_as = p->included_as;
    return d;
}

list read_definitions(const source *s, const char *keyword)
{
    list definitions = {0};
    for (size_t i = 0; i < s->fragments.count; i++) {
        const fragment *p = s->fragments.items[i];
        const tokens t = tokenise(p->code, false);
        for (size_t j = 0; j < t.starts.count; j++) {
            const definition *found =
                is(t.words.items[j], keyword) ? read_definition(p, &t, j) : NULL;
            if (found)
                append(&definitions, found);
        }
    }
    return definitions;
}
