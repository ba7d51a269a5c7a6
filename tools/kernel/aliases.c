#include "aliases.h"

#include "tokens.h"

/* Reads "typedef TYPE a, b[N];" from token i on. */
static void read_typedef(list *aliases, const fragment *p, const tokens *t, size_t i)
{
    const char *const *word = (const char *const *)t->words.items;
    const place at = place_in(p, t->starts.items[i]);
    text type = {0};
    for (i++; is_name_character(*word[i]) && is_name_character(*word[i + 1]); i++) {
        if (!is(word[i], "const"))
            put(&type, "%s%s", type.length ? " " : "", word[i]);
    }
    for (; type.length > 0 && is_name_character(*word[i]); i++) {
        const size_t name = i++;
        while (is(word[i], "[")) {
            while (*word[i] && !is(word[i++], "]"))
                continue;
        }
        if (!is(word[i], ",") && !is(word[i], ";"))
            return;
        const char *start = t->starts.items[name];
        const int length = (int)((const char *)t->starts.items[i] - start);
        alias *made = allocate(sizeof *made);
        *made = (alias){at,
                        word[name],
                        type.bytes,
                        i > name + 1,
                        format("typedef %s %.*s;", type.bytes, length, start),
                        p->included_as};
        append(aliases, made);
        if (is(word[i], ";"))
            return;
    }
}

list read_aliases(const source *s)
{
    list aliases = {0};
    int depth = 0;
    for (size_t i = 0; i < s->fragments.count; i++) {
        const fragment *p = s->fragments.items[i];
        const tokens t = tokenise(p->code, false);
        for (size_t j = 0; j < t.starts.count; j++) {
            depth += is(t.words.items[j], "{") - is(t.words.items[j], "}");
            if (depth <= 0 && is(t.words.items[j], "typedef"))
                read_typedef(&aliases, p, &t, j);
        }
    }
    return aliases;
}

const alias *alias_named(const list *aliases, const char *name)
{
    const alias *found = NULL;
    for (size_t i = 0; i < aliases->count && !type_by_c_name(name); i++) {
        const alias *candidate = aliases->items[i];
        if (!is(candidate->name, name))
            continue;
        if (found && !is(found->text, candidate->text))
            die_at(candidate->at,
                   "a kernel takes %s, so define it in only one way, whatever #if says", name);
        found = found ? found : candidate;
    }
    return found;
}

const char *resolve_alias(const list *aliases, const char *name, bool *is_array)
{
    /* Bounded, since typedefs that are not valid C could form a ring. */
    for (size_t steps = 0; steps < aliases->count; steps++) {
        const alias *found = alias_named(aliases, name);
        if (!found)
            break;
        *is_array |= found->is_array;
        name = found->type;
    }
    return name;
}
