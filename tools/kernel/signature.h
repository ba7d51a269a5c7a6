/* A KERNEL line, the one part of a source that this tool reads. */
#ifndef TRIVET_KERNEL_SIGNATURE_H
#define TRIVET_KERNEL_SIGNATURE_H

#include "support.h"
#include "types.h"

typedef enum passing {
    PASS_VALUE,
    PASS_IN,
    PASS_OUT,
    PASS_INOUT
} passing;

typedef struct parameter {
    const char *name;
    passing passing;
    const element_type *type; /* NULL for a struct, and for a built-in's T or T2 */
    const char *c_type;
    bool is_struct;
    bool is_image; /* the next parameter is then its shape */
    bool is_shape; /* passed by the generated function, not by its caller */
} parameter;

typedef struct signature {
    place at;
    const char *name;
    unsigned dimensions;
    const char *group_size[2]; /* C expressions; NULL in a map kernel */
    list parameters;
} signature;

bool is_name_character(char c);
bool is_kernel_keyword(const char *word, size_t length);

/* Reads from the keyword through the body's opening brace, in code whose comments are blanked.
   Moves *code past the brace. */
const signature *parse_signature(const char **code, place at, bool has_variants);

static inline const parameter *parameter_of(const signature *kernel, size_t index)
{
    return kernel->parameters.items[index];
}

static inline bool is_map(const signature *kernel)
{
    return !kernel->group_size[0];
}

#endif
