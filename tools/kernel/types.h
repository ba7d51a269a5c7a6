/* The element types, by the names that a kernel may use for them. */
#ifndef TRIVET_KERNEL_TYPES_H
#define TRIVET_KERNEL_TYPES_H

#include <stdbool.h>

typedef struct element_type {
    const char *short_name; /* "f32" */
    const char *c_name;     /* "float" */
    const char *constant;   /* "TRIVET_F32" */
    unsigned bits;
    bool is_signed;
    bool is_float;
} element_type;

/* NULL for an unknown name. Words in a C name are separated by one space. */
const element_type *type_by_short_name(const char *name);
const element_type *type_by_c_name(const char *name);

/* For a C type whose size or sign differs between machines, what to write instead; else NULL. */
const char *portable_spelling(const char *name);

#endif
