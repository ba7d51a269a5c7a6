/* Exact remainders, by long division of the significands. The loop keeps them from vectorising. */

typedef struct {
    uint64_t rest;
    uint32_t quotient; /* its lowest bits */
} trivet_long_division;

/* Divides a * 2^gap by b, where each has 64 - spare bits. */
TRIVET_INLINE trivet_long_division trivet_divide_long(uint64_t a, uint64_t b, int32_t gap,
                                                      int32_t spare)
{
    trivet_long_division done;
    done.rest = a;
    done.quotient = 0;
    do {
        const int32_t step = gap < spare ? gap : spare;
        const uint64_t digit = (done.rest << step) / b;
        done.rest = (done.rest << step) - digit * b;
        done.quotient = (uint32_t)(((uint64_t)done.quotient << step) + digit);
        gap -= step;
    } while (gap > 0);
    return done;
}

typedef struct {
    float rest;
    int quotient; /* its lowest three bits, with its sign */
} trivet_remainder_parts;

TRIVET_INLINE uint64_t trivet_whole_significand(float size)
{
    return (trivet_bits_of(trivet_normalised(size)) & 0x7fffffu) | 0x800000u;
}

/* The quotient is rounded to the nearest integer, or else towards zero. */
TRIVET_INLINE trivet_remainder_parts trivet_take_multiple(float x, float y, int to_nearest)
{
    const float size = trivet_abs(x);
    const float divisor = trivet_abs(y);
    const int is_defined = (size < INFINITY) & (divisor > 0.0f);
    float rest = size;
    uint32_t quotient = 0;
    if (is_defined && size >= divisor) {
        const int32_t exponent = trivet_exponent_of(divisor);
        const trivet_long_division done =
            trivet_divide_long(trivet_whole_significand(size), trivet_whole_significand(divisor),
                               trivet_exponent_of(size) - exponent, 40);
        rest = trivet_ldexpf((float)(int32_t)done.rest, exponent - 23);
        quotient = done.quotient;
    }
    if (to_nearest && (rest > divisor - rest || (rest == divisor - rest && quotient % 2 == 1))) {
        rest -= divisor;
        quotient++;
    }
    const int low_bits = is_defined ? (int)(quotient & 7) : 0;
    trivet_remainder_parts parts;
    parts.rest = is_defined ? trivet_flip(rest, trivet_bits_of(x)) : NAN;
    parts.quotient = (x < 0.0f) == (y < 0.0f) ? low_bits : -low_bits;
    return parts;
}

TRIVET_INLINE float trivet_fmodf(float x, float y)
{
    return trivet_take_multiple(x, y, 0).rest;
}

TRIVET_INLINE float trivet_remainderf(float x, float y)
{
    return trivet_take_multiple(x, y, 1).rest;
}

#define TRIVET_DEFINE_REMQUOF(space)                                                               \
    TRIVET_INLINE TRIVET_OVERLOADED float trivet_remquof(float x, float y, space int *quotient)    \
    {                                                                                              \
        const trivet_remainder_parts parts = trivet_take_multiple(x, y, 1);                        \
        *quotient = parts.quotient;                                                                \
        return parts.rest;                                                                         \
    }
TRIVET_IN_EACH_SPACE(TRIVET_DEFINE_REMQUOF)

#undef fmodf
#undef remainderf
#undef remquof
#define fmodf(x, y) trivet_fmodf(x, y)
#define remainderf(x, y) trivet_remainderf(x, y)
#define remquof(x, y, quotient) trivet_remquof(x, y, quotient)

#if TRIVET_HAS_F64

typedef struct {
    double rest;
    int quotient; /* its lowest three bits, with its sign */
} trivet_remainder_parts_f64;

TRIVET_INLINE uint64_t trivet_whole_significand_f64(double size)
{
    return (trivet_bits_of_f64(trivet_normalised_f64(size)) & TRIVET_FRACTION_F64) | (uint64_t)1
                                                                                         << 52;
}

TRIVET_INLINE trivet_remainder_parts_f64 trivet_take_multiple_f64(double x, double y,
                                                                  int to_nearest)
{
    const double size = trivet_abs_f64(x);
    const double divisor = trivet_abs_f64(y);
    const int is_defined = (size < (double)INFINITY) & (divisor > 0.0);
    double rest = size;
    uint32_t quotient = 0;
    if (is_defined && size >= divisor) {
        const int32_t exponent = trivet_exponent_of_f64(divisor);
        const trivet_long_division done = trivet_divide_long(
            trivet_whole_significand_f64(size), trivet_whole_significand_f64(divisor),
            trivet_exponent_of_f64(size) - exponent, 11);
        rest = trivet_ldexp((double)(int64_t)done.rest, exponent - 52);
        quotient = done.quotient;
    }
    if (to_nearest && (rest > divisor - rest || (rest == divisor - rest && quotient % 2 == 1))) {
        rest -= divisor;
        quotient++;
    }
    const int low_bits = is_defined ? (int)(quotient & 7) : 0;
    trivet_remainder_parts_f64 parts;
    parts.rest = is_defined ? trivet_flip_f64(rest, trivet_bits_of_f64(x)) : (double)NAN;
    parts.quotient = (x < 0.0) == (y < 0.0) ? low_bits : -low_bits;
    return parts;
}

TRIVET_INLINE double trivet_fmod(double x, double y)
{
    return trivet_take_multiple_f64(x, y, 0).rest;
}

TRIVET_INLINE double trivet_remainder(double x, double y)
{
    return trivet_take_multiple_f64(x, y, 1).rest;
}

#define TRIVET_DEFINE_REMQUO(space)                                                                \
    TRIVET_INLINE TRIVET_OVERLOADED double trivet_remquo(double x, double y, space int *quotient)  \
    {                                                                                              \
        const trivet_remainder_parts_f64 parts = trivet_take_multiple_f64(x, y, 1);                \
        *quotient = parts.quotient;                                                                \
        return parts.rest;                                                                         \
    }
TRIVET_IN_EACH_SPACE(TRIVET_DEFINE_REMQUO)

#undef fmod
#undef remainder
#undef remquo
#define fmod(x, y) trivet_fmod(x, y)
#define remainder(x, y) trivet_remainder(x, y)
#define remquo(x, y, quotient) trivet_remquo(x, y, quotient)

#endif
