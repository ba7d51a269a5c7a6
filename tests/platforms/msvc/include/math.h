/* Stands in for the math.h of Microsoft's C library, with its habits: imported functions, an
   infinity that is an overflow, and macros with everyday names. */
#ifndef TRIVET_TESTS_MATH_H
#define TRIVET_TESTS_MATH_H

#ifdef _DLL
#define IMPORTED __declspec(dllimport)
#else
#define IMPORTED
#endif

#define INFINITY ((float)(1e300 * 1e300))
#define HUGE_VAL ((double)INFINITY)
#define HUGE_VALF INFINITY
/* Under clang, Microsoft's has its sign set. */
#ifdef __clang__
#define NAN (-(float)(INFINITY * 0.0F))
#else
#define NAN ((float)(INFINITY * 0.0F))
#endif
#define DOMAIN 1
#define OVERFLOW 3
#define UNDERFLOW 4
#define complex _complex

#define DECLARE_UNARY(name)                                                                        \
    IMPORTED double name(double);                                                                  \
    IMPORTED float name##f(float);
DECLARE_UNARY(ceil)
DECLARE_UNARY(floor)
DECLARE_UNARY(lgamma)
DECLARE_UNARY(rint)
DECLARE_UNARY(sqrt)
DECLARE_UNARY(tgamma)
DECLARE_UNARY(trunc)
IMPORTED double copysign(double, double);
IMPORTED float copysignf(float, float);
IMPORTED double fma(double, double, double);
IMPORTED float fmaf(float, float, float);
double fabs(double);
#undef DECLARE_UNARY
#undef IMPORTED

static inline float fabsf(float x)
{
    return (float)fabs(x);
}

#endif
