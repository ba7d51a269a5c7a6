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
    const char *written_type; /* before typedefs were followed */
    bool is_struct;           /* or, until find_structs, any name that is not a number's */
    unsigned channels;        /* of an image that states them, and 1 in a matrix; else 0 */
    bool is_count;
    bool is_image;  /* the next parameter is then its shape */
    bool is_matrix; /* likewise */
    bool is_shape;  /* passed by the generated function, not by its caller */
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

/* IN, OUT_IMAGE and the like. */
bool is_view_keyword(const char *word);

/* Reads one such as "IN(float) x", whose type is left as it is written. Moves *code past it. */
const parameter *parse_helper_parameter(const char **code, place at);

/* The kernel's IN_COUNT, or NULL. */
const parameter *count_parameter(const signature *kernel);

static inline bool has_shape(const parameter *p)
{
    return p->is_image || p->is_matrix;
}

static inline bool is_struct_array(const parameter *p)
{
    return p->is_struct && p->passing != PASS_VALUE;
}

static inline const parameter *parameter_of(const signature *kernel, size_t index)
{
    return kernel->parameters.items[index];
}

static inline bool is_map(const signature *kernel)
{
    return !kernel->group_size[0];
}

#endif
