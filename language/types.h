/* The table of element types. Every other list of types is made from it: in the library, in
   trivet-kernel and in the kernels. It includes nothing, so any compiler and any room can read it.
 */
#ifndef TRIVET_LANGUAGE_TYPES_H
#define TRIVET_LANGUAGE_TYPES_H

#define TRIVET_KIND_SIGNED 1
#define TRIVET_KIND_UNSIGNED 2
#define TRIVET_KIND_FLOAT 3
#define TRIVET_KIND_COMPLEX 4

/* The number is the trivet_type's value, and is below 32. Size and alignment are in bytes. Storage
   is the C type that holds an element, and compute is the number of the type that arithmetic on it
   is done in, part by part if it is complex. A float has fraction bits, not counting the hidden
   one. The storage of the types in TRIVET_NUMBERS is an arithmetic type, and else a struct. */
/* clang-format off */
#define TRIVET_NUMBERS(X) \
    /* name constant number kind                size alignment storage compute fraction */ \
    X(i8,  I8,  1,  TRIVET_KIND_SIGNED,   1, 1, int8_t,   1,  0) \
    X(u8,  U8,  2,  TRIVET_KIND_UNSIGNED, 1, 1, uint8_t,  2,  0) \
    X(i16, I16, 3,  TRIVET_KIND_SIGNED,   2, 2, int16_t,  3,  0) \
    X(u16, U16, 4,  TRIVET_KIND_UNSIGNED, 2, 2, uint16_t, 4,  0) \
    X(i32, I32, 5,  TRIVET_KIND_SIGNED,   4, 4, int32_t,  5,  0) \
    X(u32, U32, 6,  TRIVET_KIND_UNSIGNED, 4, 4, uint32_t, 6,  0) \
    X(i64, I64, 7,  TRIVET_KIND_SIGNED,   8, 8, int64_t,  7,  0) \
    X(u64, U64, 8,  TRIVET_KIND_UNSIGNED, 8, 8, uint64_t, 8,  0) \
    X(f32, F32, 9,  TRIVET_KIND_FLOAT,    4, 4, float,    9,  23) \
    X(f64, F64, 10, TRIVET_KIND_FLOAT,    8, 8, double,   10, 52)
#define TRIVET_TYPES(X) TRIVET_NUMBERS(X) \
    X(f16,  F16,  11, TRIVET_KIND_FLOAT,   2,  2, trivet_f16,  9,  10) \
    X(bf16, BF16, 12, TRIVET_KIND_FLOAT,   2,  2, trivet_bf16, 9,  7) \
    X(cf32, CF32, 13, TRIVET_KIND_COMPLEX, 8,  4, trivet_cf32, 9,  23) \
    X(cf64, CF64, 14, TRIVET_KIND_COMPLEX, 16, 8, trivet_cf64, 10, 52)

/* Each of these makes one term of an expression over the table. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define TRIVET_BIT_OF_ANY(name, constant, number, kind, size, alignment, storage, compute, fraction) \
    | 1U << number
#define TRIVET_BIT_OF_SIGNED(name, constant, number, kind, size, alignment, storage, compute, fraction) \
    | (kind == TRIVET_KIND_SIGNED ? 1U << number : 0U)
#define TRIVET_BIT_OF_UNSIGNED(name, constant, number, kind, size, alignment, storage, compute, fraction) \
    | (kind == TRIVET_KIND_UNSIGNED ? 1U << number : 0U)
#define TRIVET_BIT_OF_FLOAT(name, constant, number, kind, size, alignment, storage, compute, fraction) \
    | (kind == TRIVET_KIND_FLOAT && compute == number ? 1U << number : 0U)
#define TRIVET_BIT_OF_WORD_SIZED(name, constant, number, kind, size, alignment, storage, compute, fraction) \
    | (size == alignment && size <= 8 ? 1U << number : 0U)
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

/* Sets of types, with a bit for each number. #if can test them. */
#define TRIVET_ALL_TYPES (0U TRIVET_TYPES(TRIVET_BIT_OF_ANY))
#define TRIVET_UNSIGNED_TYPES (0U TRIVET_TYPES(TRIVET_BIT_OF_UNSIGNED))
#define TRIVET_INTEGER_TYPES (TRIVET_UNSIGNED_TYPES TRIVET_TYPES(TRIVET_BIT_OF_SIGNED))

/* These hold only types that C computes in. One that is merely stored, or is of a new kind, is
   refused by every call that names them, until that call is taught about it. */
#define TRIVET_FLOAT_TYPES (0U TRIVET_TYPES(TRIVET_BIT_OF_FLOAT))
#define TRIVET_NUMBER_TYPES (TRIVET_INTEGER_TYPES | TRIVET_FLOAT_TYPES)

/* For calls that only move elements, each as one unsigned integer. */
#define TRIVET_WORD_SIZED_TYPES (0U TRIVET_TYPES(TRIVET_BIT_OF_WORD_SIZED))

#endif
