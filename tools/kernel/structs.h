/* Structs that kernels take, by value or in arrays. Their bytes cross to the device as they are, so
   each compiler is made to prove that it lays them out with natural alignment. */
#ifndef TRIVET_KERNEL_STRUCTS_H
#define TRIVET_KERNEL_STRUCTS_H

#include "definitions.h"

typedef struct member {
    const char *name;
    const char *written_type;
    unsigned alignment;
    const struct structure *held; /* NULL for numbers */
} member;

typedef struct structure {
    const definition *defined;
    bool is_being_read;
    bool is_in_array;
    list members;
    unsigned alignment;
} structure;

/* Follows the typedefs of the kernels' parameters, fills in s->structs, and refuses members that
   differ between devices. */
void find_structs(source *s);

/* Its place in s->structs. */
size_t struct_number(const source *s, const char *type);

/* Defines trivet_mark_N for each struct N that lies in an array: see trivet_traits. */
void put_member_markers(text *out, const source *s);

/* On one line. Scope keeps the names apart from those of other checks on the same struct. */
void put_layout_checks(text *out, const structure *s, const char *scope);

/* For the generated header: each struct's #include, or its definition, and its checks. */
void put_struct_declarations(text *out, const source *s, const char *scope);

#endif
