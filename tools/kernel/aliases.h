/* The names that a source gives to types with typedef, other than in a struct's own definition. */
#ifndef TRIVET_KERNEL_ALIASES_H
#define TRIVET_KERNEL_ALIASES_H

#include "source.h"

typedef struct alias {
    place at;
    const char *name;
    const char *type; /* its words, with one space between */
    bool is_array;
    const char *text; /* a typedef of this name alone */
    const char *included_as;
} alias;

/* Those at file scope, but for pointers and functions. */
list read_aliases(const source *s);

/* NULL if there is none. Conditionals are not evaluated, so two that differ are an error. */
const alias *alias_named(const list *aliases, const char *name);

/* What the name comes to, through any number of typedefs. Sets *is_array if one is of an array. */
const char *resolve_alias(const list *aliases, const char *name, bool *is_array);

#endif
