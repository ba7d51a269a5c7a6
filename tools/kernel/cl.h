/* C compilers that take Microsoft's options, and commands that suit any C compiler. */
#ifndef TRIVET_KERNEL_CL_H
#define TRIVET_KERNEL_CL_H

#include "support.h"

typedef enum compiler_style {
    STYLE_GNU,
    STYLE_CLANG_CL,
    STYLE_CL
} compiler_style;

/* By the program's name, as clang itself decides. A launcher such as sccache may come first. */
compiler_style style_of(list compiler);

/* The program that is cl in this command, or NULL. */
const char *cl_in(list compiler);

/* Turns clang-cl into the clang that it also is. Any other command is returned as it came. */
list as_plain_clang(list compiler);

typedef enum c_action {
    CHECK_SYNTAX,
    PREPROCESS_BARE, /* to standard output, without the compiler's own macros */
    TRANSLATE        /* through the optimiser, to a file that the caller names */
} c_action;

/* For a file of C11. The flags have spaces between them. */
list c_command(list compiler, c_action action, const char *flags, const char *input);

#endif
