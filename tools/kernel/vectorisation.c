#include "vectorisation.h"

#include "cl.h"
#include "emit.h"
#include "helpers.h"
#include "process.h"
#include "tokens.h"

#include <stdlib.h>
#include <string.h>

/* What the compiler said of one copy of a loop. */
typedef struct remark {
    const char *where; /* as spot_name gives it */
    bool is_vectorised;
    const char *reason;
} remark;

/* Without the folder, which compilers shorten as they like. */
static const char *spot_name(const char *file, size_t line, size_t column)
{
    return format("%s:%zu:%zu", base_name(file), line, column);
}

static remark *add_remark(list *remarks, const char *where, bool is_vectorised, const char *reason)
{
    remark *made = allocate(sizeof *made);
    *made = (remark){where, is_vectorised, reason};
    append(remarks, made);
    return made;
}

/* Empty if the key is absent. */
static const char *after(const char *string, const char *key)
{
    const char *found = strstr(string, key);
    return found ? found + strlen(key) : "";
}

/* "FILE:LINE:COLUMN: missed: couldn't vectorize loop", and then a line with the reason. */
static list read_gcc_remarks(const char *report)
{
    const list lines = split(report, "\r\n");
    list remarks = {0};
    remark *unexplained = NULL;
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        const char *success = strstr(line, ": optimized: loop vectorized");
        const char *end = success ? success : strstr(line, ": missed: couldn't vectorize loop");
        const char *reason = after(line, "not vectorized: ");
        if (end) {
            const char *where = base_name(format("%.*s", (int)(end - line), line));
            unexplained = add_remark(&remarks, where, success != NULL, "");
        } else if (unexplained && *reason) {
            /* What follows a colon is in gcc's own intermediate code. */
            const char *code = strstr(reason, " _");
            const size_t length = strcspn(reason, ":.*=");
            unexplained->reason = format(
                "%.*s", (int)(code && code < reason + length ? (size_t)(code - reason) : length),
                reason);
            unexplained = NULL;
        }
    }
    return remarks;
}

/* Records in YAML, of which an analysis with the reason comes before each miss. */
static list read_clang_remarks(const char *report)
{
    list remarks = {0};
    const char *reason = "";
    for (const char *next = after(report, "--- !"); *next; next = after(next, "--- !")) {
        const char *end = strstr(next, "\n...");
        const char *record = format("%.*s", end ? (int)(end - next) : 0, next);
        const char *file = after(record, "File: ");
        file += strspn(file, "'\"");
        const char *where = spot_name(format("%.*s", (int)strcspn(file, ",'\""), file),
                                      strtoul(after(record, " Line: "), NULL, 10),
                                      strtoul(after(record, " Column: "), NULL, 10));
        const char *name = after(record, "Name:");
        name += strspn(name, " ");
        if (strstr(record, "loop not vectorized: ")) {
            const char *said = after(after(record, "loop not vectorized: "), "String:");
            said += strspn(said, " '");
            reason = format("%.*s", (int)strcspn(said, "'\r\n"), said);
        } else if (strstr(record, " loop-vectorize")) {
            add_remark(&remarks, where, strncmp(name, "Vectorized", strlen("Vectorized")) == 0,
                       reason);
            reason = "";
        }
    }
    return remarks;
}

static list command_of(const list *compiler, const char *const *flags, size_t count)
{
    list command = {0};
    append_all(&command, (const char *const *)compiler->items, compiler->count);
    append_all(&command, flags, count);
    return command;
}

static bool is_clang(const list *compiler)
{
    const char *input = temporary_path("which.c");
    const char *const flags[] = {"-E", "-P", input};
    text question = {0};
    put(&question, "#ifdef __clang__\nclang\n#endif\n");
    write_file(input, &question);
    const list lines = lines_from(command_of(compiler, flags, COUNT_OF(flags)));
    return has_string(&lines, "clang");
}

static list ask_compiler(const source *s, const list *compiler, bool is_proven_unfused)
{
    const char *input = temporary_path("explained.c");
    const char *report = temporary_path("explained.txt");
    const char *output = temporary_path("explained.s");
    const text c = emit_bodies_as_run(s, is_proven_unfused);
    write_file(input, &c);
    write_file(report, &(text){format("%s", "")});
    const bool is_clang_cl = style_of(*compiler) == STYLE_CLANG_CL;
    const bool asks_clang = is_clang_cl || is_clang(compiler);
    const char *option =
        asks_clang ? "-foptimization-record-file" : "-fopt-info-vec-optimized-missed";
    list command = c_command(*compiler, TRANSLATE, "-O2 -w", input);
    append(&command, format("%s%s", is_clang_cl ? "/Fo" : "-o", output));
    append(&command, format("%s%s=%s", is_clang_cl ? "/clang:" : "", option, report));
    /* Or gcc would say nothing of the second of two kernels that are alike. */
    if (!asks_clang)
        append(&command, "-fno-ipa-icf");
    if (!run(command))
        die("--explain-vectorisation needs gcc, clang or clang-cl; name one with --cc");
    return (asks_clang ? read_clang_remarks : read_gcc_remarks)(read_file(report).bytes);
}

/* A loop has several copies, and shares its place with the loops over rows around it. Those come
   first, and all that is said of them is that they hold another. */
static void explain_loop(const list *remarks, const fragment *p, const char *start,
                         const char *loop, const signature *kernel)
{
    const place at = place_in(p, start);
    const char *line = start;
    while (line > p->code && line[-1] != '\n')
        line--;
    const char *where = spot_name(at.file, at.line, (size_t)(start - line) + 1);
    const char *reason = "";
    for (size_t i = 0; i < remarks->count; i++) {
        const remark *r = remarks->items[i];
        if (is(r->where, where) && r->is_vectorised)
            return;
        if (is(r->where, where) && *r->reason && (!*reason || !strstr(r->reason, "nest")))
            reason = r->reason;
    }
    fprintf(stderr, "%s:%zu: note: this %s of %s is not vectorised: %s\n", at.file, at.line, loop,
            kernel->name, *reason ? reason : "no reason was given; look for a loop inside it");
}

/* The compiler's columns count what is written in place of a whole array. */
static const fragment *as_compiled(const source *s, const fragment *p, const list *whole_parameters)
{
    if (p->kernel)
        return p;
    text rewritten = {0};
    put_with_whole_parameters(&rewritten, s, whole_parameters, p);
    fragment *copy = allocate(sizeof *copy);
    *copy = *p;
    copy->code = blank_prose(rewritten.bytes);
    return copy;
}

void explain_vectorisation(const source *s, const list *compiler, bool is_proven_unfused)
{
    if (compiler->count == 0 || style_of(*compiler) == STYLE_CL)
        die("--explain-vectorisation needs gcc, clang or clang-cl; name one with --cc%s",
            compiler->count ? ", or compile the generated file with cl's /Qvec-report:2" : "");
    const list remarks = ask_compiler(s, compiler, is_proven_unfused);
    const list loops = split("EACH EACH_2D EACH_3D PHASE PHASE_2D", " ");
    const list whole_parameters = find_whole_parameters(s);
    const signature *kernel = NULL;
    for (size_t i = 0; i < s->fragments.count; i++) {
        const fragment *p = as_compiled(s, s->fragments.items[i], &whole_parameters);
        const tokens t = tokenise(p->code, false);
        kernel = p->kernel ? p->kernel : kernel;
        for (size_t j = 0; j < t.starts.count && kernel; j++) {
            if (has_string(&loops, t.words.items[j]))
                explain_loop(&remarks, p, t.starts.items[j], t.words.items[j], kernel);
        }
    }
}
