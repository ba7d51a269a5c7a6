#include "lib/base/words.h"

#include <stdint.h>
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
        if (__builtin_mul_overflow(*number, 10, number) ||
            __builtin_add_overflow(*number, (size_t)(word.start[i] - '0'), number) ||
            *number > limit)
            return false;
    }
    return word.length > 0;
}

bool trivet_word_bytes(trivet_word word, size_t *bytes)
{
    static const char *const units[][3] = {{"", "b", "bytes"},
                                           {"k", "kb", "kib"},
                                           {"m", "mb", "mib"},
                                           {"g", "gb", "gib"},
                                           {"t", "tb", "tib"}};
    size_t digits = 0;
    while (digits < word.length && word.start[digits] >= '0' && word.start[digits] <= '9')
        digits++;
    const trivet_word unit = trimmed(word.start + digits, word.length - digits);
    for (size_t power = 0; power < sizeof units / sizeof units[0]; power++) {
        for (size_t spelling = 0; spelling < 3; spelling++) {
            if (trivet_word_is(unit, units[power][spelling]))
                return trivet_word_number((trivet_word){word.start, digits}, SIZE_MAX, bytes) &&
                       !__builtin_mul_overflow(*bytes, UINT64_C(1) << 10 * power, bytes);
        }
    }
    return false;
}

bool trivet_word_switch(trivet_word word, bool *is_on)
{
    static const char *const words[] = {"0", "1", "no", "yes", "off", "on", "false", "true"};
    for (size_t i = 0; i < sizeof words / sizeof words[0]; i++) {
        if (trivet_word_is(word, words[i])) {
            *is_on = i % 2;
            return true;
        }
    }
    return false;
}
