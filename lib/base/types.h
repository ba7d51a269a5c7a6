/* What the host asks about element types. The answers come from language/types.h. */
#ifndef TRIVET_LIB_BASE_TYPES_H
#define TRIVET_LIB_BASE_TYPES_H

#include "language/types.h"

#include <stdbool.h>
#include <trivet/base.h>

enum {
    TRIVET_TYPE_LIMIT = 32
};

typedef uint32_t trivet_type_set;
#define TRIVET_ONLY(type) (1U << (type))

static inline bool trivet_is_among(trivet_type type, trivet_type_set types)
{
    return (unsigned)type < TRIVET_TYPE_LIMIT && (types >> type & 1);
}

/* Room for one element of any type. The bytes come first, so that {0} clears them all. */
#define TRIVET_MEMBER(name, constant, number, kind, size, alignment, storage, compute, fraction)   \
    storage name;
typedef union trivet_element {
    unsigned char bytes[sizeof(union {TRIVET_TYPES(TRIVET_MEMBER)})];
    TRIVET_TYPES(TRIVET_MEMBER)
} trivet_element;
#undef TRIVET_MEMBER

/* For what is no element type, these give 0, false or TRIVET_UNTYPED. */
size_t trivet_type_alignment(trivet_type type);
int trivet_type_kind(trivet_type type);
int trivet_fraction_bits(trivet_type type);
trivet_type trivet_compute_type(trivet_type type);
trivet_type trivet_integer_type(size_t bytes, bool is_signed);

static inline bool trivet_is_float(trivet_type type)
{
    return trivet_type_kind(type) == TRIVET_KIND_FLOAT;
}

static inline bool trivet_is_complex(trivet_type type)
{
    return trivet_type_kind(type) == TRIVET_KIND_COMPLEX;
}

/* f16 or bf16. */
static inline bool trivet_is_half(trivet_type type)
{
    return trivet_is_float(type) && trivet_type_size(type) == 2;
}

/* Of a complex type, that of its two parts. Any other is its own. */
static inline trivet_type trivet_part_type(trivet_type type)
{
    return trivet_is_complex(type) ? trivet_compute_type(type) : type;
}

static inline bool trivet_is_signed_integer(trivet_type type)
{
    return trivet_type_kind(type) == TRIVET_KIND_SIGNED;
}

/* The unsigned type of the same size, for kernels that only move bits. */
trivet_type trivet_word_type(trivet_type type);

/* For kernels that treat signed integers as unsigned ones. */
static inline trivet_type trivet_unsigned_type(trivet_type type)
{
    return trivet_is_signed_integer(type) ? trivet_word_type(type) : type;
}

uint64_t trivet_max_integer(trivet_type type);

/* Writes the set as a message has it: "type f32 or f64", or "an integer type". */
void trivet_describe_types(char *text, size_t size, trivet_type_set types);

#endif
