/* How a GPU walks through tensors of any strides, for the host and the kernels alike.

   An item takes a unit, which is an element or a word of narrow ones, and then the units that lie
   one step further along one axis, again and again. So it works out where they are only once. Its
   number gives a line and a column. The line's number and each element's place in the line have a
   digit for each of some axes, and the host chooses those so that neighbouring items take
   neighbouring units of the output.

   Items are numbered by patches of a few columns. A patch has one line, or several if an input is
   transposed, so that a subgroup meets few cache lines of either. */
#ifndef TRIVET_KERNELS_COMMON_WALK_H
#define TRIVET_KERNELS_COMMON_WALK_H

#include "kernels/common/divisor.h"

#define WALK_GROUP 128
#define WALK_OPERANDS 4
#define WALK_MAX_BYTES 0x7fffffff
#define WALK_LINE_DIGITS 6
#define WALK_COLUMN_DIGITS 3
#define WALK_PATCH_WIDTH 8
/* The units that a step spans, where the host is free to choose. */
#define WALK_USUAL_STEP 1024

/* By the size of an element: the elements of a unit, and the units of an item. A device that may
   have few registers gets half as many, which some compilers also build several times sooner. */
#define WALK_MANY_REGISTERS 128
#define WALK_LANES(size) ((size) < 4 ? 4 / (size) : 1)
#define WALK_DEPTH(size, registers) (((size) == 8 ? 4 : 8) << ((registers) >= WALK_MANY_REGISTERS))

/* An element has a place in each operand, and one along the axis of the steps. */
#define WALK_ALONG WALK_OPERANDS
#define WALK_PLACES (WALK_OPERANDS + 1)

/* The weights are for the digit and all above it together, so that no remainder is needed. */
typedef struct {
    trivet_divisor base;
    uint32_t weights[WALK_PLACES];
} trivet_walk_digit;

typedef struct {
    uint64_t values[WALK_OPERANDS]; /* of the inputs whose arrays are empty */
    uint32_t origins[WALK_PLACES];
    int32_t steps[WALK_OPERANDS]; /* bytes */
    int32_t how;
    int32_t depth; /* a constant, but if nvcc knew that it would copy a turn of each loop */
    int32_t is_signed;
    uint32_t lines;
    uint32_t patch_bits; /* of the number of items in one */
    uint32_t patches;    /* along a line */
    trivet_divisor by_patches;
    uint32_t line_length;
    /* The columns start where these bits of the output's address, in elements, are zero. */
    uint32_t skew_mask;
    uint32_t reach; /* the axis's length, and a step less one */
    trivet_divisor by_step;
    int32_t line_digit_count;
    int32_t column_digit_count;
    trivet_walk_digit line_digits[WALK_LINE_DIGITS];
    trivet_walk_digit column_digits[WALK_COLUMN_DIGITS];
} trivet_walk;

#endif
