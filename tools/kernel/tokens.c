#include "tokens.h"

#include <string.h>

/* The end of the comment or literal that starts here, or start if none does. */
static char *skip_prose(char *start)
{
    if (start[0] == '/' && start[1] == '*') {
        char *end = strstr(start + 2, "*/");
        return end ? end + 2 : start + strlen(start);
    }
    const bool is_comment = start[0] == '/' && start[1] == '/';
    if (!is_comment && *start != '"' && *start != '\'')
        return start;
    char *c = start + 1;
    while (*c && *c != '\n' && (is_comment || *c != *start))
        c += c[0] == '\\' && c[1] ? 2 : 1;
    return *c == *start && !is_comment ? c + 1 : c;
}

const char *blank_prose(const char *original)
{
    char *code = format("%s", original);
    for (char *c = code; *c;) {
        char *end = skip_prose(c);
        if (end == c)
            c++;
        for (; c < end; c++)
            *c = *c == '\n' ? '\n' : ' ';
    }
    return code;
}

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

bool is_one_of(const char *word, const char *words)
{
    const size_t length = strlen(word);
    for (const char *c = words; length > 0 && (c = strstr(c, word)); c++) {
        if ((c == words || c[-1] == ' ') && (c[length] == ' ' || !c[length]))
            return true;
    }
    return false;
}

bool starts_with(const char *word, const char *start)
{
    return strncmp(word, start, strlen(start)) == 0;
}

place place_in(const fragment *p, const char *spot)
{
    place at = p->at;
    for (const char *c = p->code; c < spot; c++)
        at.line += *c == '\n';
    return at;
}
