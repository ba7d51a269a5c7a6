#include "lib/words.h"

#include <string.h>

static bool is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static trivet_word trimmed(const char *start, size_t length)
{
    while (length > 0 && is_space(start[length - 1]))
        length--;
    for (; length > 0 && is_space(*start); length--)
        start++;
    return (trivet_word){start, length};
}

trivet_word trivet_word_of(const char *text)
{
    return text ? trimmed(text, strlen(text)) : trimmed("", 0);
}

trivet_word trivet_next_word(trivet_word *rest, char separator)
{
    const trivet_word whole = *rest;
    const char *found = memchr(whole.start, separator, whole.length);
    if (!found) {
        *rest = (trivet_word){NULL, 0};
        return whole;
    }
    const size_t before = (size_t)(found - whole.start);
    *rest = trimmed(found + 1, whole.length - before - 1);
    return trimmed(whole.start, before);
}

bool trivet_word_is(trivet_word word, const char *lower_case)
{
    if (word.length != strlen(lower_case))
        return false;
    for (size_t i = 0; i < word.length; i++) {
        const char c = word.start[i];
        if ((c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c) != lower_case[i])
            return false;
    }
    return true;
}

bool trivet_word_number(trivet_word word, size_t limit, size_t *number)
{
    *number = 0;
    for (size_t i = 0; i < word.length; i++) {
        if (word.start[i] < '0' || word.start[i] > '9')
            return false;
        *number = *number * 10 + (size_t)(word.start[i] - '0');
        if (*number > limit)
            return false;
    }
    return word.length > 0;
}
