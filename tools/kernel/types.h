/* The element types, by the names that a kernel may use for them. */
#ifndef TRIVET_KERNEL_TYPES_H
#define TRIVET_KERNEL_TYPES_H

#include "support.h"

typedef struct element_type {
    const char *short_name; /* "f32" */
    const char *c_name;     /* "float" */
    const char *constant;   /* "TRIVET_F32" */
    unsigned number;
    unsigned bits;
    unsigned alignment; /* bytes */
    bool is_signed;
    bool is_float;
    bool is_complex;
} element_type;

/* For a short name, or for all, numbers, integers, floats or words. Empty for any other. */
list types_named(const char *name);

/* NULL for an unknown name. Its words are separated by one space. */
const element_type *type_by_c_name(const char *name);

/* For a C type whose size or sign differs between machines, what to write instead; else NULL. */
const char *portable_spelling(const char *name);

#endif
