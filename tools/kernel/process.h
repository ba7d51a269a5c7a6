/* Running compilers, with no shell in between, on files in a temporary folder. */
#ifndef TRIVET_KERNEL_PROCESS_H
#define TRIVET_KERNEL_PROCESS_H

#include "support.h"

/* A path in a private folder. Both are removed at exit. */
const char *temporary_path(const char *name);

/* Whether the command ran and succeeded. It shares our standard error. */
bool run(list command);

#endif
