/* The arrays of one call, and the checks that every call makes on them. */
#ifndef TRIVET_LIB_OPERANDS_H
#define TRIVET_LIB_OPERANDS_H

#include "lib/buffer.h"

typedef struct trivet_operand {
    const char *name; /* as in the public header */
    trivet_array array;
    trivet_passing passing;
    bool may_be_output; /* an input that may be exactly an output; other overlap is refused */
    /* In elements, for a matrix or an image with gaps between its rows; else zeros. */
    size_t row_length;
    size_t row_stride;
} trivet_operand;

/* The operand's array runs from the first element to the last, and its gaps are never written. */
trivet_operand trivet_matrix_operand(const char *name, trivet_matrix matrix,
                                     trivet_passing passing);
trivet_operand trivet_image_operand(const char *name, trivet_image image, trivet_passing passing);

trivet_extent trivet_extent_of(const trivet_operand *operand);

static inline bool trivet_is_written(trivet_passing passing)
{
    return passing == TRIVET_PASS_OUT || passing == TRIVET_PASS_INOUT;
}

static inline bool trivet_is_read(trivet_passing passing)
{
    return passing == TRIVET_PASS_IN || passing == TRIVET_PASS_INOUT;
}

bool trivet_overlap(const trivet_array *a, const trivet_array *b);
bool trivet_same_elements(const trivet_array *a, const trivet_array *b);
bool trivet_same_operand(const trivet_operand *a, const trivet_operand *b);

/* Refuses bad views, const outputs and overlap, whatever context the arrays belong to. */
trivet_status trivet_check_operands(const trivet_operand *operands, size_t count);

/* The all-zero array matches every type. */
trivet_status trivet_check_type(const trivet_operand *operand, trivet_type type);
trivet_status trivet_check_same_type(const trivet_operand *operand, const trivet_operand *model);
trivet_status trivet_check_same_length(const trivet_operand *operand, const trivet_operand *model);
trivet_status trivet_check_length(const trivet_operand *operand, size_t count);

/* The model's type, and its length or a length of 1. */
trivet_status trivet_check_broadcast(const trivet_operand *operand, const trivet_operand *model);

#endif
