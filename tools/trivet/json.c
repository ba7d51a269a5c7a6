#include "tools/trivet/json.h"

#include <stdio.h>
#include <string.h>
#include <wchar.h>

/* The text comes from drivers and variables, so it need not be valid in any encoding. */
void print_json_string(const char *text)
{
    enum {
        REPLACEMENT = 0xfffd,
        PLANE = 0x10000,
        LAST = 0x10ffff
    };
    putchar('"');
    for (size_t left = strlen(text), used; left > 0; text += used, left -= used) {
        wchar_t wide;
        used = mbrtowc(&wide, text, left, &(mbstate_t){0});
        const unsigned c = used > left || (unsigned)wide > LAST ? REPLACEMENT : (unsigned)wide;
        used = used > left ? 1 : used;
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

const char *json_bool(bool value)
{
    return value ? "true" : "false";
}
