/* Functions of the order of two numbers. language/math.h has fminf and fmaxf. */

TRIVET_INLINE float trivet_fdimf(float a, float b)
{
    return trivet_choose(a <= b, 0.0f, a - b);
}

TRIVET_INLINE float trivet_nextafterf(float x, float goal)
{
    const uint32_t bits = trivet_bits_of(x);
    const float moved = trivet_choose((x < goal) == (x > 0.0f), trivet_from_bits(bits + 1),
                                      trivet_from_bits(bits - 1));
    const float next = trivet_choose(x == 0.0f, trivet_with_sign(trivet_from_bits(1), goal), moved);
    return trivet_choose((x != x) | (goal != goal), x + goal, trivet_choose(x == goal, goal, next));
}

#undef fdimf
#undef nextafterf
#define fdimf(a, b) trivet_fdimf(a, b)
#define nextafterf(x, goal) trivet_nextafterf(x, goal)

#if TRIVET_HAS_F64

TRIVET_INLINE double trivet_fmin(double a, double b)
{
    return trivet_choose_double((b < a) | (a != a), b, a);
}

TRIVET_INLINE double trivet_fmax(double a, double b)
{
    return trivet_choose_double((b > a) | (a != a), b, a);
}

TRIVET_INLINE double trivet_fdim(double a, double b)
{
    return trivet_choose_double(a <= b, 0.0, a - b);
}

TRIVET_INLINE double trivet_nextafter(double x, double goal)
{
    const uint64_t bits = trivet_bits_of_f64(x);
    const double moved = trivet_choose_double(
        (x < goal) == (x > 0.0), trivet_from_bits_f64(bits + 1), trivet_from_bits_f64(bits - 1));
    const double next =
        trivet_choose_double(x == 0.0, trivet_with_sign_f64(trivet_from_bits_f64(1), goal), moved);
    return trivet_choose_double((x != x) | (goal != goal), x + goal,
                                trivet_choose_double(x == goal, goal, next));
}

#undef fmin
#undef fmax
#undef fdim
#undef nextafter
#define fmin(a, b) trivet_fmin(a, b)
#define fmax(a, b) trivet_fmax(a, b)
#define fdim(a, b) trivet_fdim(a, b)
#define nextafter(x, goal) trivet_nextafter(x, goal)

#endif
