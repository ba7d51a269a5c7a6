#include "messages.h"

#include "process.h"
#include "system.h"
#include "tokens.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_LINES = 16
};

static const struct {
    const char *language;
    const char *words;
} reserved[] = {
    {"OpenCL C", "half local global constant private generic kernel read_only write_only "
                 "read_write vec_step pipe"},
    {"CUDA", "alignas alignof and and_eq asm bitand bitor catch class compl concept constexpr "
             "decltype delete explicit export friend mutable namespace new noexcept not not_eq "
             "nullptr operator or or_eq private protected public requires template this throw try "
             "typeid typename using virtual xor xor_eq"},
};

/* The first whose two parts are both in the error. */
static const struct {
    const char *parts[2];
    const char *advice;
} known_errors[] = {
    {{"address space", "'__constant "},
     "no pointer can point into a CONSTANT; index it by its name"},
    {{"address space", " __constant "},
     "no pointer can point into a CONSTANT; index it by its name"},
    {{"changes address space", "__local "},
     "a pointer into LOCAL memory is declared IN_LOCAL, as in IN_LOCAL float *p, and can point "
     "nowhere else"},
    {{"changes address space", "__global "},
     "a pointer into an array or image is declared GLOBAL, as in GLOBAL const float *p, and can "
     "point nowhere else"},
    {{"must reside in", "constant address space"},
     "data at file scope is declared CONSTANT, in place of static or const, and cannot change"},
    {{"function scope", "declared static"},
     "a variable in a function cannot be static; leave that out, or declare it CONSTANT at file "
     "scope"},
    {{"trivet_length_", "undeclared"},
     "only an array that is a parameter has a LENGTH, or can be passed whole; for any other, pass "
     "a pointer"},
    {{"trivet_shape_", "undeclared"},
     "this needs an image or a matrix that is a parameter, by its own name"},
    {{"__host__ function", ""}, "a function that a kernel calls is declared HELPER"},
};

static bool is_error(const char *line)
{
    return strstr(line, ": error") || strstr(line, ": fatal error");
}

/* FILE:LINE, or nvcc's FILE(LINE). The line is 0 unless it is in one of the user's files. */
static place place_of_message(const source *s, const char *line)
{
    for (size_t i = 0; i < s->files.count; i++) {
        const char *file = s->files.items[i];
        const size_t length = strlen(file);
        if (strncmp(line, file, length) == 0 && (line[length] == ':' || line[length] == '('))
            return (place){file, strtoul(line + length + 1, NULL, 10)};
    }
    return (place){0};
}

static list words_at(const source *s, place at)
{
    list words = {0};
    for (size_t i = 0; i < s->fragments.count; i++) {
        const fragment *p = s->fragments.items[i];
        if (!is(p->at.file, at.file) || p->at.line > at.line)
            continue;
        for (size_t j = 0; p->kernel && p->at.line == at.line && j < p->kernel->parameters.count;
             j++)
            append(&words, parameter_of(p->kernel, j)->name);
        const char *line = p->code;
        for (size_t number = p->at.line; line && number < at.line; number++)
            line = (line = strchr(line, '\n')) ? line + 1 : NULL;
        const tokens t = tokenise(line ? format("%.*s", (int)strcspn(line, "\n"), line) : "", true);
        append_all(&words, (const char *const *)t.words.items, t.starts.count);
    }
    return words;
}

/* Most compilers quote it. Newer clang puts it after the condition. */
static const char *text_of_assertion(const char *error)
{
    if (!strstr(error, "static assertion failed") && !strstr(error, "static_assert failed"))
        return NULL;
    const char *quote = strchr(error, '"');
    if (quote)
        return format("%.*s", (int)strcspn(quote + 1, "\""), quote + 1);
    const char *colon = strstr(strstr(error, " failed"), ": ");
    return colon ? colon + 2 : NULL;
}

static void advise(const source *s, place at, const char *error, const char *language)
{
    for (size_t i = 0; i < COUNT_OF(known_errors); i++) {
        if (strstr(error, known_errors[i].parts[0]) && strstr(error, known_errors[i].parts[1]))
            die_at(at, "%s", known_errors[i].advice);
    }
    const char *assertion = text_of_assertion(error);
    if (assertion)
        die_at(at, "%s", assertion);
    const list words = words_at(s, at);
    for (size_t i = 0; i < COUNT_OF(reserved); i++) {
        const list names =
            split(starts_with(language, reserved[i].language) ? reserved[i].words : "", " ");
        for (size_t j = 0; j < names.count; j++) {
            const char *name = names.items[j];
            if (has_string(&words, name))
                die_at(at, "%s is a keyword of %s; choose another name, such as %s_", name,
                       reserved[i].language, name);
        }
    }
}

void explain_failure(const source *s, const char *said, const char *language)
{
    const list lines = split(said, "\r\n");
    size_t first = 0;
    while (first < lines.count && !is_error(lines.items[first]))
        first++;
    if (first == lines.count)
        fputs(said, stderr);
    /* An error inside one of the language's macros has the user's line in a note. */
    size_t end = first;
    place at = {0};
    for (; end < lines.count && (end == first || !is_error(lines.items[end])); end++)
        at = at.line ? at : place_of_message(s, lines.items[end]);
    /* Clang gives this reason in a note. */
    for (size_t i = first + 1; at.line && i < end; i++) {
        if (strstr(lines.items[i], "call to __host__ function"))
            advise(s, at, lines.items[i], language);
    }
    if (at.line)
        advise(s, at, lines.items[first], language);
    for (size_t i = first; i < end; i++) {
        if (i < first + MAX_LINES || place_of_message(s, lines.items[i]).line)
            fprintf(stderr, "%s\n", (const char *)lines.items[i]);
    }
    die("%s does not compile as %s", s->path, language);
}

/* Microsoft's compiler, alone or under nvcc, reports on standard output, and starts with the name
   of its input. */
void run_compiler(const source *s, list command, const char *language)
{
    const char *path = temporary_path("messages");
    const bool has_compiled = run_into(command, path, path);
    const char *said = read_file(path).bytes;
    const char *first_line = format("%.*s", (int)strcspn(said, "\r\n"), said);
    if (is_one_of(first_line, "kernels.c kernels.cu"))
        said += strlen(first_line) + strspn(said + strlen(first_line), "\r\n");
    if (!has_compiled && strstr(said, "error C1034"))
        die("cl does not know where its headers are; run this in a Developer Command Prompt");
    if (!has_compiled)
        explain_failure(s, said, language);
    fputs(said, stderr);
}
