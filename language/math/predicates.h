/* The tests of math.h, each of which is an int that is 0 or 1. */

#undef FP_NAN
#undef FP_INFINITE
#undef FP_ZERO
#undef FP_SUBNORMAL
#undef FP_NORMAL
#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4

TRIVET_INLINE int trivet_isnanf(float x)
{
    return x != x;
}

TRIVET_INLINE int trivet_isinff(float x)
{
    return trivet_abs(x) == INFINITY;
}

TRIVET_INLINE int trivet_isfinitef(float x)
{
    return trivet_abs(x) < INFINITY;
}

TRIVET_INLINE int trivet_isnormalf(float x)
{
    return trivet_isfinitef(x) & (trivet_abs(x) >= 0x1p-126f);
}

TRIVET_INLINE int trivet_signbitf(float x)
{
    return (int)(trivet_bits_of(x) >> 31);
}

/* Each class but the first passes one more of these tests than the class before it. */
TRIVET_INLINE int trivet_fpclassifyf(float x)
{
    const int is_finite = trivet_isfinitef(x);
    return (x == x) + is_finite + (is_finite & (x != 0.0f)) + trivet_isnormalf(x);
}

TRIVET_INLINE int trivet_islessgreaterf(float a, float b)
{
    return (a < b) | (a > b);
}

TRIVET_INLINE int trivet_isunorderedf(float a, float b)
{
    return (a != a) | (b != b);
}

#if TRIVET_HAS_F64

TRIVET_INLINE int trivet_isnan(double x)
{
    return x != x;
}

TRIVET_INLINE int trivet_isinf(double x)
{
    return trivet_abs_f64(x) == (double)INFINITY;
}

TRIVET_INLINE int trivet_isfinite(double x)
{
    return trivet_abs_f64(x) < (double)INFINITY;
}

TRIVET_INLINE int trivet_isnormal(double x)
{
    return trivet_isfinite(x) & (trivet_abs_f64(x) >= 0x1p-1022);
}

TRIVET_INLINE int trivet_signbit(double x)
{
    return (int)(trivet_bits_of_f64(x) >> 63);
}

TRIVET_INLINE int trivet_fpclassify(double x)
{
    const int is_finite = trivet_isfinite(x);
    return (x == x) + is_finite + (is_finite & (x != 0.0)) + trivet_isnormal(x);
}

TRIVET_INLINE int trivet_islessgreater(double a, double b)
{
    return (a < b) | (a > b);
}

TRIVET_INLINE int trivet_isunordered(double a, double b)
{
    return (a != a) | (b != b);
}

#endif

/* OpenCL has no _Generic, so the size of the type chooses. */
#if TRIVET_HAS_F64
#define TRIVET_TEST_ONE(test, x) (sizeof(x) == 4 ? test##f((float)(x)) : test((double)(x)))
#define TRIVET_TEST_TWO(test, a, b)                                                                \
    (sizeof((a) + (b)) == 4 ? test##f((float)(a), (float)(b)) : test((double)(a), (double)(b)))
#else
#define TRIVET_TEST_ONE(test, x) test##f((float)(x))
#define TRIVET_TEST_TWO(test, a, b) test##f((float)(a), (float)(b))
#endif

#undef fpclassify
#undef isfinite
#undef isgreater
#undef isgreaterequal
#undef isinf
#undef isless
#undef islessequal
#undef islessgreater
#undef isnan
#undef isnormal
#undef isunordered
#undef signbit
#define fpclassify(x) TRIVET_TEST_ONE(trivet_fpclassify, x)
#define isfinite(x) TRIVET_TEST_ONE(trivet_isfinite, x)
#define isgreater(a, b) ((int)((a) > (b)))
#define isgreaterequal(a, b) ((int)((a) >= (b)))
#define isinf(x) TRIVET_TEST_ONE(trivet_isinf, x)
#define isless(a, b) ((int)((a) < (b)))
#define islessequal(a, b) ((int)((a) <= (b)))
#define islessgreater(a, b) TRIVET_TEST_TWO(trivet_islessgreater, a, b)
#define isnan(x) TRIVET_TEST_ONE(trivet_isnan, x)
#define isnormal(x) TRIVET_TEST_ONE(trivet_isnormal, x)
#define isunordered(a, b) TRIVET_TEST_TWO(trivet_isunordered, a, b)
#define signbit(x) TRIVET_TEST_ONE(trivet_signbit, x)
