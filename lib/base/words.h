/* Reading selectors and variables as people type them: in any letter case, with spaces around. */
#ifndef TRIVET_LIB_BASE_WORDS_H
#define TRIVET_LIB_BASE_WORDS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct trivet_word {
    const char *start; /* NULL once trivet_next_word has used it up */
    size_t length;
} trivet_word;

/* The text without surrounding space. NULL gives an empty word. */
trivet_word trivet_word_of(const char *text);

/* Takes from rest what stands before the first separator. */
trivet_word trivet_next_word(trivet_word *rest, char separator);

/* Not strcasecmp, which follows the application's locale. */
bool trivet_word_is(trivet_word word, const char *lower_case);

/* Decimal digits alone, with a value of at most limit. */
bool trivet_word_number(trivet_word word, size_t limit, size_t *number);

/* A number of bytes, such as "4096", "512M" or "2 GiB". Units are powers of 1024. */
bool trivet_word_bytes(trivet_word word, size_t *bytes);

/* 0, no, off or false; 1, yes, on or true. */
bool trivet_word_switch(trivet_word word, bool *is_on);

#endif
