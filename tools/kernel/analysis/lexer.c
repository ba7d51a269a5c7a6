/* Cuts a preprocessor's output into tokens, each with its place in the user's files. */
#include "syntax.h"

#include "tools/kernel/tokens.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    BUCKETS = 1 << 14
};

static spelling *spelling_of(const char *start, size_t length)
{
    static spelling *buckets[BUCKETS];
    spelling **link = &buckets[hash(0, start, length) % BUCKETS];
    while (*link && (strncmp((*link)->text, start, length) != 0 || (*link)->text[length]))
        link = &(*link)->next;
    if (!*link) {
        *link = allocate(sizeof **link);
        (*link)->text = format("%.*s", (int)length, start);
    }
    return *link;
}

spelling *spelling_of_private(const token *name)
{
    const char *whole = format(PRIVATE_PREFIX "%s", text_of(name));
    return spelling_of(whole, strlen(whole));
}

static bool is_in_name(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '$' || c == '\\' || (c & 0x80);
}

static size_t token_length(const char *c)
{
    static const char *const marks[] = {"<<=", ">>=", "...", "->", "++", "--", "<<", ">>",
                                        "<=",  ">=",  "==",  "!=", "&&", "||", "+=", "-=",
                                        "*=",  "/=",  "%=",  "&=", "|=", "^="};
    size_t length = 1;
    if (*c == '"' || *c == '\'') {
        while (c[length] && c[length] != *c)
            length += c[length] == '\\' && c[length + 1] ? 2 : 1;
        return length + (c[length] != '\0');
    }
    if (isdigit((unsigned char)c[*c == '.'])) {
        while (is_in_name(c[length]) || c[length] == '.' ||
               ((c[length] == '+' || c[length] == '-') && strchr("eEpP", c[length - 1])))
            length++;
        return length;
    }
    while (is_in_name(*c) && is_in_name(c[length]))
        length++;
    for (size_t i = 0; i < COUNT_OF(marks) && length == 1; i++)
        length = starts_with(c, marks[i]) ? strlen(marks[i]) : 1;
    return length;
}

static const char *unquote(const char *quoted)
{
    text name = {0};
    put(&name, "%s", "");
    for (const char *c = quoted + 1; *c && *c != '"'; c++) {
        const bool is_escaped = *c == '\\' && c[1];
        c += is_escaped;
        if (is_escaped && strspn(c, "01234567") >= 3) {
            put(&name, "%c", (c[0] - '0') * 64 + (c[1] - '0') * 8 + (c[2] - '0'));
            c += 2;
        } else {
            put(&name, "%c", *c);
        }
    }
    return name.bytes;
}

/* A line marker gives the place of the next line. Any other directive is a pragma, of no use. */
static void read_directive(const char *c, place *at)
{
    c += strspn(c, "#line ");
    if (!isdigit((unsigned char)*c))
        return;
    char *end;
    at->line = strtoul(c, &end, 10) - 1;
    if (starts_with(end, " \""))
        at->file = unquote(end + 1);
}

token *read_tokens(const char *preprocessed)
{
    text found = {0};
    place at = {"", 1};
    for (const char *c = preprocessed; *c;) {
        if (*c == '#') {
            read_directive(c, &at);
            c += strcspn(c, "\n");
        } else if (isspace((unsigned char)*c)) {
            at.line += *c++ == '\n';
        } else {
            const size_t length = token_length(c);
            const token next = {spelling_of(c, length), at};
            put_bytes(&found, (const char *)&next, sizeof next);
            c += length;
        }
    }
    /* Enough to look ahead from the last. */
    const token last = {spelling_of("", 0), at};
    for (size_t i = 0; i < 3; i++)
        put_bytes(&found, (const char *)&last, sizeof last);
    return (token *)(void *)found.bytes;
}
