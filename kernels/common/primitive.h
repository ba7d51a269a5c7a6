/* What sort, select and their neighbours share on the host. */
#ifndef TRIVET_KERNELS_PRIMITIVE_H
#define TRIVET_KERNELS_PRIMITIVE_H

#include "kernels/common/order_kind.h"
#include "lib/job.h"

#include <trivet/convert.h>

/* For order.h. */
static inline int trivet_order_kind(trivet_type type, bool is_descending)
{
    return (trivet_is_signed_integer(type) ? ORDER_SIGNED : 0) |
           (trivet_is_float(type) ? ORDER_FLOAT : 0) | (is_descending ? ORDER_DESCENDING : 0);
}

/* For kernels that treat signed integers as unsigned ones. */
static inline trivet_type trivet_unsigned_type(trivet_type type)
{
    return trivet_is_float(type) ? type : trivet_bits_type(type);
}

static inline int trivet_size_of(trivet_array array)
{
    return (int)trivet_type_size(array.type);
}

uint64_t trivet_greatest_integer(trivet_type type);

/* Refuses an output for indices or counts unless it is 32- or 64-bit and can hold greatest. */
trivet_status trivet_check_index_output(const trivet_operand *operand, size_t greatest);
trivet_status trivet_check_mask(const trivet_operand *mask);
trivet_status trivet_check_comparison(trivet_comparison comparison);

/* Sets the one element of such an output, on the host. */
void trivet_store_index(trivet_array output, size_t index);

/* A job's check, for calls that take any array. */
trivet_status trivet_check_nothing(const trivet_operand *operands, const void *details);

/* These work on the host or on the GPU, according to where the arrays are. */
trivet_status trivet_copy_beside(trivet_context *ctx, trivet_array out, trivet_array in);

/* For a map kernel that indexes freely. Its first parameter is an array, which tells the place. */
trivet_status trivet_run_items(trivet_context *ctx, const trivet_kernel *kernel, size_t items,
                               const void *const *arguments);

#endif
