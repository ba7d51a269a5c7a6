#include "cl.h"

#include "tokens.h"

#include <ctype.h>
#include <string.h>

static const char *const flags_by_style[][3] = {
    [STYLE_GNU] = {"-std=c11 -fsyntax-only", "-std=c11 -E -undef", "-std=c11 -S"},
    [STYLE_CLANG_CL] = {"/std:c11 /Zs", "/std:c11 /E /clang:-undef", "/std:c11 /c"},
    [STYLE_CL] = {"/nologo /std:c11 /utf-8 /Zs", "/nologo /std:c11 /utf-8 /E /u",
                  "/nologo /std:c11 /utf-8 /c"},
};

static compiler_style style_of_program(const char *path)
{
    char *name = format("%s", base_name(path));
    for (char *c = name; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    if (is_one_of(name, "cl cl.exe"))
        return STYLE_CL;
    return strstr(name, "clang-cl") ? STYLE_CLANG_CL : STYLE_GNU;
}

static bool is_option(const char *word)
{
    return *word == '-' || (*word == '/' && base_name(word) == word + 1);
}

/* The number of words that name programs, and come before the options. */
static size_t count_programs(list compiler)
{
    size_t count = compiler.count > 0;
    while (count < compiler.count && !is_option(compiler.items[count]) &&
           style_of_program(compiler.items[count - 1]) == STYLE_GNU)
        count++;
    return count;
}

compiler_style style_of(list compiler)
{
    if (has_string(&compiler, "--driver-mode=cl"))
        return STYLE_CLANG_CL;
    const size_t count = count_programs(compiler);
    return count > 0 ? style_of_program(compiler.items[count - 1]) : STYLE_GNU;
}

const char *cl_in(list compiler)
{
    return style_of(compiler) == STYLE_CL ? compiler.items[count_programs(compiler) - 1] : NULL;
}

list as_plain_clang(list compiler)
{
    if (style_of(compiler) != STYLE_CLANG_CL)
        return compiler;
    list command = {0};
    append_all(&command, (const char *const *)compiler.items, count_programs(compiler));
    append(&command, "--driver-mode=gcc");
    return command;
}

list c_command(list compiler, c_action action, const char *flags, const char *input)
{
    const compiler_style style = style_of(compiler);
    const list words = split(format("%s %s", flags_by_style[style][action], flags), " ");
    list command = copy_of(compiler);
    append_all(&command, (const char *const *)words.items, words.count);
    /* A path that starts with a slash would be taken for an option. */
    append(&command, style == STYLE_GNU ? input : format("/Tc%s", input));
    return command;
}
