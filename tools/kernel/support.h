/* Memory, text, files and failure, for a tool that runs once and exits. */
#ifndef TRIVET_KERNEL_SUPPORT_H
#define TRIVET_KERNEL_SUPPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* To MinGW's gcc, "printf" means Microsoft's old one, which lacks %zu and is not the one in use. */
#ifdef __MINGW_PRINTF_FORMAT
#define PRINTF_STYLE __MINGW_PRINTF_FORMAT
#else
#define PRINTF_STYLE printf
#endif
#define PRINTF_LIKE(at) __attribute__((format(PRINTF_STYLE, at, (at) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct place {
    const char *file;
    size_t line;
} place;

_Noreturn PRINTF_LIKE(1) void die(const char *pattern, ...);
_Noreturn PRINTF_LIKE(2) void die_at(place at, const char *pattern, ...);
PRINTF_LIKE(2) void warn_at(place at, const char *pattern, ...);

/* Zeroed memory that lasts until exit. */
void *allocate(size_t bytes);
PRINTF_LIKE(1) char *format(const char *pattern, ...);

typedef struct list {
    size_t count;
    size_t room;
    const void **items;
} list;

void append(list *l, const void *item);
void append_all(list *l, const char *const *strings, size_t count);
list copy_of(list original);

/* The parts of a string that are not empty. */
list split(const char *string, const char *separators);
bool has_string(const list *l, const char *string);

/* Growing bytes, always followed by a NUL. */
typedef struct text {
    char *bytes;
    size_t length;
    size_t room;
} text;

void put_bytes(text *t, const char *bytes, size_t length);
PRINTF_LIKE(2) void put(text *t, const char *pattern, ...);
void put_c_string(text *t, const char *string);

/* FNV-1a, continued from state. */
uint64_t hash(uint64_t state, const char *bytes, size_t length);

const char *base_name(const char *path);
text read_file(const char *path);

/* Replaces the file whole, or not at all. */
void write_file(const char *path, const text *contents);

#endif
