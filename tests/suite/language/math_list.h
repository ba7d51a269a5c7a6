/* The functions of math.h that the tests try, for the kernels and the host alike. */
#ifndef TRIVET_TESTS_MATH_LIST_H
#define TRIVET_TESTS_MATH_LIST_H

/* Each has its names for float, double and long double, and the bounds of docs/kernel-math.md in
   tenths of an ulp. */
/* clang-format off */
#define INEXACT_OF_ONE(X) \
    X(expf,   exp,   expl,   10, 10) \
    X(exp2f,  exp2,  exp2l,  15, 10) \
    X(expm1f, expm1, expm1l, 15, 15) \
    X(logf,   log,   logl,   10, 10) \
    X(log2f,  log2,  log2l,  15, 10) \
    X(log10f, log10, log10l, 15, 10) \
    X(log1pf, log1p, log1pl, 15, 10) \
    X(sinf,   sin,   sinl,   25, 10) \
    X(cosf,   cos,   cosl,   25, 10) \
    X(tanf,   tan,   tanl,   40, 15) \
    X(asinf,  asin,  asinl,  15, 15) \
    X(acosf,  acos,  acosl,  15, 15) \
    X(atanf,  atan,  atanl,  15, 15) \
    X(sinhf,  sinh,  sinhl,  10, 10) \
    X(coshf,  cosh,  coshl,  10, 10) \
    X(tanhf,  tanh,  tanhl,  15, 15) \
    X(asinhf, asinh, asinhl, 20, 20) \
    X(acoshf, acosh, acoshl, 25, 25) \
    X(atanhf, atanh, atanhl, 15, 10) \
    X(erff,   erf,   erfl,   15, 15) \
    X(erfcf,  erfc,  erfcl,  35, 30) \
    X(cbrtf,  cbrt,  cbrtl,  10, 10) \
    X(rsqrtf, rsqrt, rsqrtl, 15, 15)

#define INEXACT_OF_TWO(X) \
    X(powf,   pow,   powl,   40, 15) \
    X(atan2f, atan2, atan2l, 20, 20) \
    X(hypotf, hypot, hypotl, 15, 15)

#define NUMBER_OF(single, twin, wide, single_bound, twin_bound) NUMBER_##twin,
enum { INEXACT_OF_ONE(NUMBER_OF) INEXACT_OF_TWO(NUMBER_OF) INEXACT_COUNT };
/* clang-format on */

#endif
