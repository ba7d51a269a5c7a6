/* What kernels call on Windows in place of MinGW's functions: see language/cpu.h. */
#include "kernels/matrix/fma.h"

#include <emmintrin.h>

TRIVET_API float trivet_exact_fmaf(float a, float b, float c);
TRIVET_API double trivet_exact_fma(double a, double b, double c);
TRIVET_API double trivet_exact_sqrt(double x);

float trivet_exact_fmaf(float a, float b, float c)
{
    return trivet_fma_f32(a, b, c);
}

double trivet_exact_fma(double a, double b, double c)
{
    return trivet_fma_f64(a, b, c);
}

double trivet_exact_sqrt(double x)
{
    return _mm_cvtsd_f64(_mm_sqrt_pd(_mm_set_sd(x)));
}
