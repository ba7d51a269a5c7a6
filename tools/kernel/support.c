#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#include "support.h"

#include "system.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_FILE_BYTES = 256 << 20
};

void die(const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    fputs("trivet-kernel: ", stderr);
    vfprintf(stderr, pattern, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

void die_at(place at, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    fprintf(stderr, "%s:%zu: error: ", at.file, at.line);
    vfprintf(stderr, pattern, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

void warn_at(place at, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    fprintf(stderr, "%s:%zu: warning: ", at.file, at.line);
    vfprintf(stderr, pattern, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

void *allocate(size_t bytes)
{
    /* Chained, so that leak checkers see every block as in use. */
    typedef union header {
        union header *previous;
        max_align_t alignment;
    } header;
    static header *volatile last;
    header *block = calloc(1, sizeof *block + bytes);
    if (!block)
        die("out of memory");
    block->previous = last;
    last = block;
    return block + 1;
}

static void make_room(text *t, size_t more)
{
    if (t->bytes && t->length + more < t->room)
        return;
    t->room = 2 * (t->length + more) + 1;
    char *bytes = allocate(t->room);
    if (t->bytes)
        memcpy(bytes, t->bytes, t->length);
    t->bytes = bytes;
}

void put_bytes(text *t, const char *bytes, size_t length)
{
    make_room(t, length);
    memcpy(t->bytes + t->length, bytes, length);
    t->length += length;
}

__attribute__((format(PRINTF_STYLE, 2, 0))) static void put_list(text *t, const char *pattern,
                                                                 va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    const int length = vsnprintf(NULL, 0, pattern, again);
    va_end(again);
    if (length < 0)
        die("a text is too long");
    make_room(t, (size_t)length);
    t->length += (size_t)vsnprintf(t->bytes + t->length, (size_t)length + 1, pattern, arguments);
}

void put(text *t, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    put_list(t, pattern, arguments);
    va_end(arguments);
}

char *format(const char *pattern, ...)
{
    text t = {0};
    va_list arguments;
    va_start(arguments, pattern);
    put_list(&t, pattern, arguments);
    va_end(arguments);
    return t.bytes;
}

void put_c_string(text *t, const char *string)
{
    put(t, "\"");
    for (const unsigned char *c = (const unsigned char *)string; *c; c++) {
        /* A question mark could start a trigraph. */
        if (*c == '"' || *c == '\\' || *c == '?')
            put(t, "\\%c", *c);
        else if (*c < ' ')
            put(t, "\\%03o", *c);
        else
            put(t, "%c", *c);
    }
    put(t, "\"");
}

void append(list *l, const void *item)
{
    if (l->count == l->room) {
        l->room = 2 * l->room + 8;
        const void **items = allocate(l->room * sizeof *items);
        if (l->count > 0)
            memcpy(items, l->items, l->count * sizeof *items);
        l->items = items;
    }
    l->items[l->count++] = item;
}

void append_all(list *l, const char *const *strings, size_t count)
{
    for (size_t i = 0; i < count; i++)
        append(l, strings[i]);
}

list copy_of(list original)
{
    list copy = {0};
    append_all(&copy, (const char *const *)original.items, original.count);
    return copy;
}

list split(const char *string, const char *separators)
{
    list parts = {0};
    for (string += strspn(string, separators); *string; string += strspn(string, separators)) {
        const size_t length = strcspn(string, separators);
        append(&parts, format("%.*s", (int)length, string));
        string += length;
    }
    return parts;
}

bool has_string(const list *l, const char *string)
{
    for (size_t i = 0; i < l->count; i++) {
        if (strcmp(l->items[i], string) == 0)
            return true;
    }
    return false;
}

uint64_t hash(uint64_t state, const char *bytes, size_t length)
{
    state ^= UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < length; i++)
        state = (state ^ (unsigned char)bytes[i]) * UINT64_C(0x100000001b3);
    return state;
}

const char *base_name(const char *path)
{
    for (const char *slash; (slash = strpbrk(path, FOLDER_SEPARATORS));)
        path = slash + 1;
    return path;
}

text read_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        die("cannot read %s: %s", path, strerror(errno));
    text contents = {0};
    char buffer[BUFSIZ];
    size_t length;
    do {
        length = fread(buffer, 1, sizeof buffer, file);
        put_bytes(&contents, buffer, length);
        if (contents.length > MAX_FILE_BYTES)
            die("%s is larger than the limit of %d MiB", path, MAX_FILE_BYTES >> 20);
    } while (length == sizeof buffer);
    if (ferror(file))
        die("cannot read %s: %s", path, strerror(errno));
    fclose(file);
    return contents;
}

void write_file(const char *path, const text *contents)
{
    const char *draft = format("%s.%ld.tmp", path, (long)getpid());
    FILE *file = create_file(draft);
    if (!file)
        die("cannot write %s: %s", path, strerror(errno));
    const bool written = fwrite(contents->bytes, 1, contents->length, file) == contents->length;
    if (fclose(file) != 0 || !written || !replace_file(path, draft)) {
        const int cause = errno;
        remove(draft);
        die("cannot write %s: %s", path, strerror(cause));
    }
}
