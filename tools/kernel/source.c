#include "source.h"

#include "dialects.h"
#include "guards.h"
#include "pragmas.h"
#include "structs.h"
#include "system.h"
#include "tokens.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Each include counts again, unless a guard makes it empty. */
enum {
    MAX_INCLUDES = 4096,
    MAX_SOURCE_BYTES = 16 << 20
};

typedef struct loader {
    source source;
    const list *include_folders;
    list open_files; /* real paths, innermost last */
    list once_files;
    const char *outer_include;
    guards guards;
    size_t includes;
    size_t bytes;
} loader;

/* One file being cut up. Code has the same offsets as text, without comments and strings. */
typedef struct file {
    const char *path;
    const char *text;
    const char *code;
    const char *guard;
    size_t passed; /* the offset up to which fragments have been made */
    size_t passed_line;
} file;

static void load(loader *l, const char *path);

/* Without a byte order mark, and with one kind of line end. */
static char *read_text(const char *path)
{
    const text raw = read_file(path);
    if (strlen(raw.bytes) != raw.length)
        die("%s is not UTF-8 or ASCII text: it holds NUL bytes, as UTF-16 does", path);
    char *to = raw.bytes;
    for (const char *from = to + (strncmp(to, "\xef\xbb\xbf", 3) == 0 ? 3 : 0); *from; from++) {
        if (*from != '\r')
            *to++ = *from;
        else if (from[1] != '\n')
            *to++ = '\n';
    }
    return format("%.*s\n", (int)(to - raw.bytes), raw.bytes);
}

static place place_of(const file *f, size_t offset)
{
    place at = {f->path, f->passed_line};
    for (size_t i = f->passed; i < offset; i++)
        at.line += f->text[i] == '\n';
    return at;
}

static void add_fragment(loader *l, fragment made)
{
    fragment *p = allocate(sizeof *p);
    *p = made;
    p->included_as = l->open_files.count > 1 ? l->outer_include : NULL;
    append(&l->source.fragments, p);
}

/* Passes on the text before start, and leaves out what lies between start and end. */
static void cut(loader *l, file *f, size_t start, size_t end)
{
    const char *before = format("%.*s", (int)(start - f->passed), f->text + f->passed);
    const char *code = format("%.*s", (int)(start - f->passed), f->code + f->passed);
    add_fragment(l, (fragment){.at = place_of(f, f->passed), .text = before, .code = code});
    f->passed_line = place_of(f, end).line;
    f->passed = end;
}

static const char *find_include(const loader *l, place at, const char *name)
{
    const int folder_length = is_absolute(name) ? 0 : (int)(base_name(at.file) - at.file);
    const char *path = format("%.*s%s", folder_length, at.file, name);
    for (size_t i = 0; access(path, F_OK) != 0; i++) {
        if (i == l->include_folders->count)
            die_at(at, "cannot find \"%s\"; name its folder with -I", name);
        path = format("%s/%s", (const char *)l->include_folders->items[i], name);
    }
    return path;
}

/* The language supplies what these declare, and OpenCL has no such files. */
static bool is_standard_header(const char *target)
{
    static const char *const names[] = {"<stdint.h>", "<stddef.h>", "<stdbool.h>",
                                        "<math.h>",   "<float.h>",  "<limits.h>"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strncmp(target, names[i], strlen(names[i])) == 0)
            return true;
    }
    return false;
}

/* NOLINTNEXTLINE(misc-no-recursion): includes nest */
static void obey_include(loader *l, file *f, size_t start)
{
    const place at = place_of(f, start);
    const size_t after_word = (size_t)(strstr(f->code + start, "include") - f->code) + 7;
    const char *target = f->text + after_word + strspn(f->text + after_word, " \t");
    if (is_standard_header(target)) {
        cut(l, f, start, (size_t)(strchr(target, '>') + 1 - f->text));
        return;
    }
    const size_t length = strcspn(target + 1, "\"\n");
    if (*target != '"' || target[1 + length] != '"')
        die_at(at, "a kernel can include only files in quotes, and stdint.h, stddef.h, stdbool.h, "
                   "math.h, float.h and limits.h");
    cut(l, f, start, (size_t)(target + length + 2 - f->text));
    const char *name = format("%.*s", (int)length, target + 1);
    if (l->open_files.count == 1)
        l->outer_include = name;
    load(l, find_include(l, at, name));
}

/* Returns the offset of the directive's end. */
/* NOLINTNEXTLINE(misc-no-recursion): includes nest */
static size_t read_directive(loader *l, file *f, size_t start)
{
    size_t end = start;
    while (f->code[end] && (f->code[end] != '\n' || f->text[end - 1] == '\\'))
        end++;
    const tokens t = tokenise(format("%.*s", (int)(end - start - 1), f->code + start + 1), true);
    const char *const *word = (const char *const *)t.words.items;
    size_t last = end;
    while (f->code[last - 1] == ' ')
        last--;
    follow_directive(&l->guards, word, f->guard);
    if (is(word[0], "include")) {
        obey_include(l, f, start);
    } else if (is(word[0], "define") && *word[1]) {
        if (!has_string(&l->source.macros, word[1]))
            append(&l->source.macros, word[1]);
    } else if (is(word[0], "pragma") && is(word[1], "once")) {
        append(&l->once_files, l->open_files.items[l->open_files.count - 1]);
        cut(l, f, start, last);
    } else if (is(word[0], "pragma") && is(word[1], "trivet")) {
        obey_pragma(&l->source, place_of(f, start), word + 2);
        cut(l, f, start, last);
    }
    return end;
}

/* Returns the offset after the name, or after the KERNEL line that it starts. */
static size_t read_name(loader *l, file *f, size_t start)
{
    const char *next = f->code + start;
    while (is_name_character(*next))
        next++;
    if (!is_kernel_keyword(f->code + start, (size_t)(next - f->code) - start))
        return (size_t)(next - f->code);
    next = f->code + start;
    const signature *kernel =
        parse_signature(&next, place_of(f, start), l->source.variants.count > 0);
    for (size_t i = 0; i < l->source.kernels.count; i++) {
        const signature *other = l->source.kernels.items[i];
        if (strcmp(other->name, kernel->name) == 0)
            die_at(kernel->at, "there is already a kernel named %s, at %s:%zu", kernel->name,
                   other->at.file, other->at.line);
    }
    append(&l->source.kernels, kernel);
    cut(l, f, start, (size_t)(next - f->code));
    add_fragment(l, (fragment){.at = kernel->at, .code = "{", .kernel = kernel});
    return f->passed;
}

/* NOLINTNEXTLINE(misc-no-recursion): includes nest */
static void load(loader *l, const char *path)
{
    const char *real_path = real_path_of(path);
    /* Conditionals are not evaluated here, so a cycle is cut where a guard would cut it. */
    if (has_string(&l->open_files, real_path) || has_string(&l->once_files, real_path) ||
        is_read_already(&l->guards, real_path))
        return;
    file f = {.path = path, .text = read_text(path), .passed_line = 1};
    l->bytes += strlen(f.text);
    if (l->includes++ > MAX_INCLUDES || l->bytes > MAX_SOURCE_BYTES)
        die("%s is past the limit of %d includes and %d MiB at %s; a header counts each time, "
            "unless it has a guard and was first included outside any #if",
            l->source.path, MAX_INCLUDES, MAX_SOURCE_BYTES >> 20, path);
    append(&l->open_files, real_path);
    if (!has_string(&l->source.files, path))
        append(&l->source.files, path);
    f.code = blank_prose(f.text);
    const char *guard = guard_of(f.code);
    /* If another file defines the guard, the preprocessor may never see what this one includes. */
    if (guard &&
        (begin_guarded(&l->guards, real_path, guard) || !has_string(&l->source.macros, guard)))
        f.guard = guard;
    size_t at = 0;
    while (f.code[at]) {
        if (f.code[at] == '#')
            at = read_directive(l, &f, at);
        else
            at = is_name_character(f.code[at]) ? read_name(l, &f, at) : at + 1;
    }
    cut(l, &f, at, at);
    if (guard)
        end_guarded(&l->guards, guard);
    l->open_files.count--;
}

static void add_definition(loader *l, const char *option)
{
    size_t length = 0;
    while (is_name_character(option[length]))
        length++;
    const char *value = option[length] ? option + length + 1 : "1";
    if (length == 0 || (option[length] && option[length] != '=') || strpbrk(value, "\r\n"))
        die("-D %s is not NAME or NAME=VALUE on one line", option);
    const char *line = format("#define %.*s %s\n\n", (int)length, option, value);
    add_fragment(l, (fragment){.at = {"<command line>", 1}, .text = line, .code = line});
}

bool mentions(const source *s, const char *part)
{
    for (size_t i = 0; i < s->fragments.count; i++) {
        if (strstr(((const fragment *)s->fragments.items[i])->code, part))
            return true;
    }
    return false;
}

bool may_differ_between_compilers(const source *s)
{
    return mentions(s, "TRIVET_CPU") || mentions(s, "TRIVET_CUDA") ||
           mentions(s, "TRIVET_OPENCL") || mentions(s, "TRIVET_HAS_") || mentions(s, "__") ||
           mentions(s, "cl_") || mentions(s, "CL_");
}

source read_source(const char *path, const list *include_folders, const list *definitions,
                   bool is_builtin)
{
    loader l = {.source = {.path = path, .is_builtin = is_builtin},
                .include_folders = include_folders};
    for (size_t i = 0; i < definitions->count; i++)
        add_definition(&l, definitions->items[i]);
    load(&l, path);
    if (l.source.kernels.count == 0)
        die("%s has no kernel; start one with KERNEL, in capitals, as in "
            "KERNEL scale(float a, INOUT(float) x)",
            path);
    if (l.source.variants.count == 0)
        append(&l.source.variants, allocate(sizeof(variant)));
    check_exemptions(&l.source);
    unwrap_math_calls(&l.source);
    refuse_long_long(&l.source);
    if (is_builtin)
        refuse_inexact_math(&l.source);
    find_structs(&l.source);
    return l.source;
}
