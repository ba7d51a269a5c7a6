/* Has the C compiler preprocess a source, and runs the passes on the result. */
#include "analysis.h"

#include "passes.h"
#include "tools/kernel/cl.h"
#include "tools/kernel/emit.h"
#include "tools/kernel/process.h"
#include "tools/kernel/system.h"
#include "tools/kernel/tokens.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

/* These differ between machines, and are taken from the one that runs the tool. */
static void put_machine_limits(text *out)
{
    put(out, "#define CHAR_MIN (%d)\n#define CHAR_MAX %d\n", CHAR_MIN, CHAR_MAX);
    put(out, "#define LONG_MAX %ldL\n#define LONG_MIN (-LONG_MAX - 1)\n", LONG_MAX);
    put(out, "#define ULONG_MAX %luUL\n#define SIZE_MAX %zuU\n", ULONG_MAX, (size_t)SIZE_MAX);
    put(out, "#define UINTPTR_MAX SIZE_MAX\n");
}

/* Without the system's headers and the compiler's own macros, the result suits any compiler. */
static text preprocessor_input(const source *s)
{
    const list lines =
        split(format("%s%s", emit_c_language(s).bytes, (const char *)language_cpu_entry), "\n");
    list kept = split(ITEM_MACROS " " DECLARATION_MACROS, " ");
    text input = {0};
    put(&input, "#undef _MSC_VER\n");
    put(&input, "%s\n", (const char *)language_system_macros);
    put_machine_limits(&input);
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        if (!starts_with(line, "#include"))
            put(&input, "%s\n", line);
        if (starts_with(line, "#define ATOMIC_"))
            append(&kept, split(line, " (").items[1]);
    }
    for (size_t i = 0; i < kept.count; i++)
        put(&input, "#undef %s\n", (const char *)kept.items[i]);
    put(&input, "%s\n%s", SOURCE_MARK, emit_c_bodies(s).bytes);
    return input;
}

/* Returns the compiler's output, or NULL. Its messages are dropped: it is run again to give them.
 */
static const char *try_compiler(list compiler, const text *input, c_action action,
                                const char *flags)
{
    const char *path = temporary_path("analysed.c");
    const char *output = temporary_path("analysed.i");
    write_file(path, input);
    const list command = c_command(compiler, action, format("-w %s", flags), path);
    return run_into(command, output, temporary_path("messages")) ? read_file(output).bytes : NULL;
}

static text checked_copy(const source *s, const syntax *tree, list compiler)
{
    text copy = {0};
    /* The copy is GNU C, so cl could neither try it nor use it. */
    if (style_of(compiler) == STYLE_CL)
        return copy;
    put(&copy, "%s\n%s\n%s", (const char *)language_inspector, (const char *)language_inspection,
        instrument(tree).bytes);
    text trial = emit_c_language(s);
    put(&trial, "%s", copy.bytes);
    const char *flags = "-Werror=implicit-function-declaration";
    return try_compiler(compiler, &trial, CHECK_SYNTAX, flags) ? copy : (text){0};
}

analysis analyse(const source *s, list c_compiler)
{
    analysis found = {0};
    if (c_compiler.count == 0)
        return found;
    const text input = preprocessor_input(s);
    const char *preprocessed = try_compiler(c_compiler, &input, PREPROCESS_BARE, "");
    found.unread = (place){s->path, 1};
    const syntax *tree = preprocessed ? parse(preprocessed, &found.unread) : NULL;
    if (!tree)
        return found;
    /* The parser sees only the CPU's side of a conditional. */
    found.reads_only_in_phases = !enforce_rules(tree) && !may_differ_between_compilers(s);
    find_written_pointers(tree);
    warn_of_unordered_operands(tree);
    found.footprints = measure_footprints(tree);
    found.checked_copy = checked_copy(s, tree, c_compiler);
    found.unread.line = found.checked_copy.length == 0 && style_of(c_compiler) != STYLE_CL;
    found.are_rules_enforced = true;
    return found;
}

void note_incomplete_analysis(const source *s)
{
    const analysis *found = &s->analysis;
    if (found->unread.line == 0)
        return;
    fprintf(stderr,
            "%s:%zu: note: trivet-kernel cannot follow code that is nested very deeply or is not "
            "standard C, so for this file %sthe checking mode finds less\n",
            found->unread.file, found->unread.line,
            found->are_rules_enforced ? "" : "the language's rules are not checked and ");
}

footprint footprint_of(const source *s, const signature *kernel)
{
    for (size_t i = 0; i < s->analysis.footprints.count; i++) {
        const footprint *found = s->analysis.footprints.items[i];
        if (is(found->kernel, kernel->name))
            return *found;
    }
    return (footprint){0};
}
