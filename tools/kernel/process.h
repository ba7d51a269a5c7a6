/* Running compilers, with no shell in between, on files in a temporary folder. */
#ifndef TRIVET_KERNEL_PROCESS_H
#define TRIVET_KERNEL_PROCESS_H

#include "support.h"

/* A path in a private folder. Both are removed at exit. */
const char *temporary_path(const char *name);

/* The path of a program that is named by its path or is on PATH, or NULL. */
const char *find_program(const char *name);

/* The command's lines of output; none if it fails. */
list lines_from(list command);

/* Whether the command ran and succeeded. It shares our standard error. */
bool run(list command);

#endif
