/* a * b + c with one rounding, on CPUs with and without the instruction, and without libm. */
#ifndef TRIVET_KERNELS_MATRIX_FMA_H
#define TRIVET_KERNELS_MATRIX_FMA_H

#include "kernels/common/isa.h"

#include <string.h>

double trivet_fma_in_integers(double a, double b, double c);

#if defined(__FMA__) || defined(__aarch64__) || defined(__FP_FAST_FMA)

#define HAS_FMA 1

HELPER float trivet_fma_f32(float a, float b, float c)
{
    return __builtin_fmaf(a, b, c);
}

HELPER double trivet_fma_f64(double a, double b, double c)
{
    return __builtin_fma(a, b, c);
}

#else

#define HAS_FMA 0

/* The product is exact in a double. Rounding the sum to the neighbour with an odd last bit keeps
   the knowledge that it was inexact, so that the second rounding, to float, is right. */
HELPER float trivet_fma_f32(float a, float b, float c)
{
    const double product = (double)a * b;
    double sum = product + c;
    const double c_taken = sum - product;
    const double lost = (product - (sum - c_taken)) + (c - c_taken);
    const uint64_t is_inexact = (lost < 0) | (lost > 0);
    const uint64_t went_outward = is_inexact & ((lost < 0) != (sum < 0));
    uint64_t bits;
    memcpy(&bits, &sum, sizeof bits);
    bits = (bits - went_outward) | is_inexact;
    memcpy(&sum, &bits, sizeof sum);
    return (float)sum;
}

HELPER double trivet_fma_f64(double a, double b, double c)
{
    return trivet_fma_in_integers(a, b, c);
}

#endif

#endif
