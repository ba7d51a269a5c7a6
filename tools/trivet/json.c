#include "tools/trivet/json.h"

#include <stdio.h>

enum {
    REPLACEMENT = 0xfffd,
    PLANE = 0x10000,
    LAST = 0x10ffff
};

/* Takes one UTF-8 character, or one bad byte. Not mbrtowc, which on Windows has no UTF-8. */
static unsigned take_character(const char **text)
{
    static const unsigned min_code_point[] = {0, 0x80, 0x800, PLANE};
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    if (bytes[0] < 0x80)
        return bytes[0];
    const unsigned more = bytes[0] >= 0xf0 ? 3 : bytes[0] >= 0xe0 ? 2 : 1;
    unsigned c = bytes[0] & (more == 1 ? 0x1fU : 0xfU);
    for (unsigned i = 1; i <= more; i++) {
        if (bytes[i] >> 6 != 2)
            return REPLACEMENT;
        c = c << 6 | (bytes[i] & 0x3fU);
    }
    if (bytes[0] < 0xc0 || c < min_code_point[more] || c > LAST || (c >= 0xd800 && c <= 0xdfff))
        return REPLACEMENT;
    *text += more;
    return c;
}

/* The text comes from drivers and variables, so it need not be valid in any encoding. */
void print_json_string(const char *text)
{
    putchar('"');
    while (*text) {
        const unsigned c = take_character(&text);
        if (c == '"' || c == '\\')
            printf("\\%c", (int)c);
        else if (c >= ' ' && c <= '~')
            putchar((int)c);
        else if (c < PLANE)
            printf("\\u%04x", c);
        else
            printf("\\u%04x\\u%04x", 0xd800 + ((c - PLANE) >> 10), 0xdc00 + (c & 0x3ff));
    }
    putchar('"');
}

void print_json_field(const char *name, const char *text)
{
    printf("\"%s\": ", name);
    print_json_string(text);
}

const char *json_bool(bool value)
{
    return value ? "true" : "false";
}
