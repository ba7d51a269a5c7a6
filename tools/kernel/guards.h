/* Which includes may be left out, because the preprocessor would find nothing in them. Conditionals
   are not evaluated, so this goes by include guards, and by the branches that an include is in. */
#ifndef TRIVET_KERNEL_GUARDS_H
#define TRIVET_KERNEL_GUARDS_H

#include "support.h"

typedef struct guards {
    list branches; /* the open ones, innermost last */
    list headers;  /* guarded ones that have been read */
} guards;

/* The macro that guards the whole of a file's code, or NULL. */
const char *guard_of(const char *code);

/* For each directive, as its words. Own guard is that of the file which has it, or NULL. */
void follow_directive(guards *g, const char *const *word, const char *own_guard);

/* Whether the file is sure to have been read wherever the current line counts. */
bool is_read_already(const guards *g, const char *path);

/* Around the reading of a guarded file. The first says whether it has been read before. */
bool begin_guarded(guards *g, const char *path, const char *guard);
void end_guarded(guards *g, const char *guard);

#endif
