/* Just enough of C's tokens to find names and definitions. */
#ifndef TRIVET_KERNEL_TOKENS_H
#define TRIVET_KERNEL_TOKENS_H

#include "source.h"

typedef struct tokens {
    list words; /* names, numbers and single marks, and then enough empty ones to look ahead */
    list starts;
} tokens;

/* The same text, with spaces in place of its comments and literals. */
const char *blank_prose(const char *original);

/* For code whose comments and strings are blanked. */
tokens tokenise(const char *code, bool with_directives);

/* Word may be NULL. */
bool is(const char *word, const char *wanted);

/* Whether the word is one of those in a list with spaces between them. */
bool is_one_of(const char *word, const char *words);
bool starts_with(const char *word, const char *start);

/* Where in the user's files a place in a fragment's code is. */
place place_in(const fragment *p, const char *spot);

#endif
