/* Arguments that try a function of math.h hard. */
#ifndef TRIVET_TESTS_MATH_ARGUMENTS_H
#define TRIVET_TESTS_MATH_ARGUMENTS_H

#include "tests/suite/support/sample.h"

/* MinGW's functions are too rough to judge ours, so there only the bits are compared. */
#ifdef _WIN32
#define TRUSTS_C_LIBRARY 0
#else
#define TRUSTS_C_LIBRARY 1
#endif

/* They start with every pair of these many special values. The rest are drawn. */
enum {
    SPECIAL_COUNT = 48,
    SPECIAL_PAIRS = SPECIAL_COUNT * SPECIAL_COUNT
};

/* Fills the mirrors of two samples of one float type and length. */
void draw_arguments(sample *x, sample *y);

trivet_array mirror_of(const sample *s);

/* One thread of plain CPU code, whose bits every back end must give. */
trivet_context *open_baseline(void);

#endif
