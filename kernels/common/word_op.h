/* On a GPU, one kernel serves both integer types of a width, and both min and max: it flips some
   bits of every element, finds unsigned minima, and flips the results back. */
#ifndef TRIVET_KERNELS_COMMON_WORD_OP_H
#define TRIVET_KERNELS_COMMON_WORD_OP_H

#include "lib/family.h"

typedef struct trivet_word_op {
    int op;
    uint64_t flip; /* for one element */
} trivet_word_op;

static inline uint64_t trivet_sign_bit(trivet_type type)
{
    return trivet_is_signed_integer(type) ? trivet_max_integer(type) + 1 : 0;
}

static inline trivet_word_op trivet_word_op_of(trivet_type type, trivet_op op)
{
    if (trivet_is_float(type) || (op != TRIVET_MIN && op != TRIVET_MAX))
        return (trivet_word_op){(int)op, 0};
    return (trivet_word_op){TRIVET_MIN,
                            op == TRIVET_MIN ? trivet_sign_bit(type) : trivet_max_integer(type)};
}

#endif
