#include "guards.h"

#include "tokens.h"

#include <string.h>

typedef struct branch {
    const char *unless_defined; /* if that is its whole condition */
    bool is_guard;              /* it is taken, or what it holds has been read before */
    bool is_closed;
} branch;

typedef struct header {
    const char *path;
    const char *guard; /* NULL once something undefines it */
    const branch *read_in;
} header;

static bool opens_conditional(const char *word)
{
    return is(word, "if") || is(word, "ifdef") || is(word, "ifndef");
}

/* Of "ifndef NAME" or "if !defined(NAME)", the word NAME; else NULL. Sets what follows. */
static const char *name_tested(const char *const *word, const char *const **after)
{
    *after = word + 2;
    if (is(word[0], "ifndef"))
        return word[1];
    if (!is(word[0], "if") || !is(word[1], "!") || !is(word[2], "defined"))
        return NULL;
    const size_t parentheses = is(word[3], "(");
    *after = word + 4 + 2 * parentheses;
    return word[3 + parentheses];
}

const char *guard_of(const char *code)
{
    const tokens t = tokenise(code, true);
    const char *const *word = (const char *const *)t.words.items;
    const char *const *end = word + t.starts.count;
    if (is(word[0], "#") && is(word[1], "pragma") && is(word[2], "once"))
        word += 3;
    const char *const *next = word;
    const char *guard = end - word > 8 && is(*word, "#") ? name_tested(word + 1, &next) : NULL;
    if (!guard || !is(next[0], "#") || !is(next[1], "define") || !is(next[2], guard))
        return NULL;
    for (size_t open = 1; next < end; next++) {
        if (!is(*next, "#"))
            continue;
        open += opens_conditional(next[1]);
        if (open == 1 && (is(next[1], "else") || is(next[1], "elif")))
            return NULL;
        if (is(next[1], "endif") && --open == 0)
            return next + 2 == end ? guard : NULL;
    }
    return NULL;
}

static branch *innermost(const guards *g)
{
    return g->branches.count ? (branch *)g->branches.items[g->branches.count - 1] : NULL;
}

void follow_directive(guards *g, const char *const *word, const char *own_guard)
{
    const bool is_alternative = is(*word, "else") || is(*word, "elif");
    if ((is_alternative || is(*word, "endif")) && innermost(g)) {
        innermost(g)->is_closed = true;
        g->branches.count--;
    }
    if (is_alternative || opens_conditional(*word)) {
        branch *b = allocate(sizeof *b);
        const char *const *after;
        b->unless_defined = name_tested(word, &after);
        if (b->unless_defined && (!*b->unless_defined || **after))
            b->unless_defined = NULL;
        b->is_guard = own_guard && is(b->unless_defined, own_guard);
        append(&g->branches, b);
    }
    for (size_t i = 0; is(*word, "undef") && i < g->headers.count; i++) {
        header *h = (header *)g->headers.items[i];
        h->guard = is(h->guard, word[1]) ? NULL : h->guard;
    }
}

bool is_read_already(const guards *g, const char *path)
{
    for (size_t i = 0; i < g->headers.count; i++) {
        const header *h = g->headers.items[i];
        if (h->guard && is(h->path, path) && !(h->read_in && h->read_in->is_closed))
            return true;
    }
    return false;
}

/* Some people also test the guard around the include. */
static void set_outer_guard(const guards *g, const char *guard, bool is_guard)
{
    branch *b = innermost(g);
    if (b && is(b->unless_defined, guard))
        b->is_guard = is_guard;
}

bool begin_guarded(guards *g, const char *path, const char *guard)
{
    header *h = allocate(sizeof *h);
    *h = (header){path, guard};
    set_outer_guard(g, guard, true);
    for (size_t i = 0; i < g->branches.count; i++) {
        const branch *b = g->branches.items[i];
        h->read_in = b->is_guard ? h->read_in : b;
    }
    bool is_repeated = false;
    for (size_t i = 0; i < g->headers.count; i++)
        is_repeated |= is(((const header *)g->headers.items[i])->path, path);
    append(&g->headers, h);
    return is_repeated;
}

void end_guarded(guards *g, const char *guard)
{
    set_outer_guard(g, guard, false);
}
