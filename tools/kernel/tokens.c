#include "tokens.h"

#include <string.h>

/* A backslash that joins two lines counts as a blank. */
static const char *skip_blanks(const char *c)
{
    while (*c && (strchr(" \t\n", *c) || (c[0] == '\\' && c[1] == '\n')))
        c++;
    return c;
}

tokens tokenise(const char *code, bool with_directives)
{
    tokens t = {0};
    for (const char *c = skip_blanks(code); *c; c = skip_blanks(c)) {
        const bool is_skipped = *c == '#' && !with_directives;
        size_t length = 0;
        while (is_skipped ? c[length] && (c[length] != '\n' || c[length - 1] == '\\')
                          : is_name_character(c[length]))
            length++;
        length += length == 0;
        if (!is_skipped) {
            append(&t.words, format("%.*s", (int)length, c));
            append(&t.starts, c);
        }
        c += length;
    }
    append_all(&t.words, (const char *[]){"", "", ""}, 3);
    return t;
}

bool is(const char *word, const char *wanted)
{
    return word && strcmp(word, wanted) == 0;
}

place place_in(const fragment *p, const char *spot)
{
    place at = p->at;
    for (const char *c = p->code; c < spot; c++)
        at.line += *c == '\n';
    return at;
}
