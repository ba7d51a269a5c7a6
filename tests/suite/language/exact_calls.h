/* Calls each exactly specified function of math.h. A kernel gets the language's functions, and the
   host gets the C library's. REAL is the type, and PICK chooses the function's name for it. */
#ifndef EXACT_VALUES
#define EXACT_VALUES 23
#define EXACT_INTEGERS 20
#endif

HELPER void PICK(exact_values_f32, exact_values_f64)(GLOBAL REAL *out, REAL x, REAL y, int n)
{
    int unused;
    REAL whole;
    out[0] = PICK(roundf, round)(x);
    out[1] = PICK(nearbyintf, nearbyint)(x);
    out[2] = PICK(rintf, rint)(x);
    out[3] = PICK(truncf, trunc)(x);
    out[4] = PICK(floorf, floor)(x);
    out[5] = PICK(ceilf, ceil)(x);
    out[6] = PICK(fabsf, fabs)(x);
    out[7] = PICK(copysignf, copysign)(x, y);
    out[8] = PICK(fminf, fmin)(x, y);
    out[9] = PICK(fmaxf, fmax)(x, y);
    out[10] = PICK(fdimf, fdim)(x, y);
    out[11] = PICK(nextafterf, nextafter)(x, y);
    out[12] = PICK(fmodf, fmod)(x, y);
    out[13] = PICK(remainderf, remainder)(x, y);
    out[14] = PICK(remquof, remquo)(x, y, &unused);
    out[15] = PICK(ldexpf, ldexp)(x, n);
    out[16] = PICK(scalbnf, scalbn)(x, n / 8);
    out[17] = PICK(scalblnf, scalbln)(x, (int64_t)n * 3);
    out[18] = PICK(logbf, logb)(x);
    out[19] = PICK(frexpf, frexp)(x, &unused);
    out[20] = PICK(modff, modf)(x, &whole);
    out[21] = whole;
    out[22] = PICK(sqrtf, sqrt)(x);
}

HELPER void PICK(exact_integers_f32, exact_integers_f64)(GLOBAL int64_t *out, REAL x, REAL y, int n)
{
    int stored;
    out[0] = PICK(lroundf, lround)(x);
    out[1] = PICK(llroundf, llround)(x);
    out[2] = PICK(lrintf, lrint)(x);
    out[3] = PICK(llrintf, llrint)(x);
    out[4] = PICK(ilogbf, ilogb)(x);
    (void)PICK(frexpf, frexp)(x, &stored);
    out[5] = stored;
    (void)PICK(remquof, remquo)(x, y, &stored);
    out[6] = stored;
    out[7] = isnan(x);
    out[8] = isinf(x);
    out[9] = isfinite(x);
    out[10] = isnormal(x);
    out[11] = signbit(x);
    out[12] = isgreater(x, y);
    out[13] = isgreaterequal(x, y);
    out[14] = isless(x, y);
    out[15] = islessequal(x, y);
    out[16] = islessgreater(x, y);
    out[17] = isunordered(x, y);
    out[18] = (fpclassify(x) == FP_NAN) + 2 * (fpclassify(x) == FP_INFINITE) +
              4 * (fpclassify(x) == FP_ZERO) + 8 * (fpclassify(x) == FP_SUBNORMAL) +
              16 * (fpclassify(x) == FP_NORMAL);
    /* OpenCL's own abs is unsigned. */
    out[19] = abs(n / 2) - 100;
}
