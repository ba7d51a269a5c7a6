/* What the double functions of this folder share: the twins of the helpers for floats. No 64-bit
   integer is converted to or from a double, since only AVX-512 does that in vectors. */
#if TRIVET_HAS_F64

#define TRIVET_SIGN_BIT_F64 ((uint64_t)1 << 63)
#define TRIVET_FRACTION_F64 (((uint64_t)1 << 52) - 1)
#define TRIVET_LN2_HIGH_F64 0x1.62e42fefa38p-1
#define TRIVET_LN2_LOW_F64 0x1.ef35793c7673p-45
#define TRIVET_ROUNDER_F64 0x1.8p52

typedef union {
    double value;
    uint64_t bits;
} trivet_punned_f64;

typedef struct {
    double high;
    double low;
} trivet_wide_f64;

TRIVET_INLINE uint64_t trivet_bits_of_f64(double value)
{
    trivet_punned_f64 both;
    both.value = value;
    return both.bits;
}

TRIVET_INLINE double trivet_from_bits_f64(uint64_t bits)
{
    trivet_punned_f64 both;
    both.bits = bits;
    return both.value;
}

TRIVET_INLINE double trivet_choose_double(int condition, double if_true, double if_false)
{
#if TRIVET_CPU
    const uint64_t mask = 0u - (uint64_t)condition;
    return trivet_from_bits_f64((trivet_bits_of_f64(if_true) & mask) |
                                (trivet_bits_of_f64(if_false) & ~mask));
#else
    return condition ? if_true : if_false;
#endif
}

TRIVET_INLINE double trivet_abs_f64(double x)
{
    return trivet_from_bits_f64(trivet_bits_of_f64(x) & ~TRIVET_SIGN_BIT_F64);
}

TRIVET_INLINE double trivet_flip_f64(double x, uint64_t flip)
{
    return trivet_from_bits_f64(trivet_bits_of_f64(x) ^ (flip & TRIVET_SIGN_BIT_F64));
}

TRIVET_INLINE double trivet_with_sign_f64(double size, double of)
{
    return trivet_flip_f64(trivet_abs_f64(size), trivet_bits_of_f64(of));
}

/* The top 26 bits. */
TRIVET_INLINE double trivet_high_half_f64(double x)
{
    return trivet_from_bits_f64(trivet_bits_of_f64(x) & ~(uint64_t)0x7ffffff);
}

/* Long polynomials go four terms at a time, which shortens the chain of waiting operations. */
TRIVET_INLINE double trivet_cubic_f64(double x, double c0, double c1, double c2, double c3)
{
    return c0 + (c1 * x + (x * x) * (c2 + c3 * x));
}

TRIVET_INLINE trivet_wide_f64 trivet_quick_sum_f64(double a, double b)
{
    const trivet_wide_f64 sum = {a + b, b - ((a + b) - a)};
    return sum;
}

TRIVET_INLINE trivet_wide_f64 trivet_exact_sum_f64(double a, double b)
{
    const double from_b = (a + b) - a;
    const trivet_wide_f64 sum = {a + b, (a - ((a + b) - from_b)) + (b - from_b)};
    return sum;
}

/* To about 76 bits. */
TRIVET_INLINE trivet_wide_f64 trivet_wide_product_f64(trivet_wide_f64 a, trivet_wide_f64 b)
{
    const double a_top = trivet_high_half_f64(a.high);
    const double b_top = trivet_high_half_f64(b.high);
    const trivet_wide_f64 product = {a_top * b_top, ((a.high - a_top) + a.low) * (b.high + b.low) +
                                                        a_top * ((b.high - b_top) + b.low)};
    return product;
}

TRIVET_INLINE trivet_wide_f64 trivet_wide_quotient_f64(trivet_wide_f64 a, trivet_wide_f64 b)
{
    const double inverse = 1.0 / (b.high + b.low);
    const double top = trivet_high_half_f64((a.high + a.low) * inverse);
    const double b_top = trivet_high_half_f64(b.high);
    const double rest = ((a.high - top * b_top) + a.low) - top * ((b.high - b_top) + b.low);
    const trivet_wide_f64 quotient = {top, rest * inverse};
    return quotient;
}

TRIVET_INLINE double trivet_nearest_whole_f64(double size)
{
    return trivet_choose_double(size < 0x1p52, (size + 0x1p52) - 0x1p52, size);
}

TRIVET_INLINE double trivet_scale_f64(double x, double rounded)
{
    const uint64_t biased =
        trivet_bits_of_f64(rounded) - trivet_bits_of_f64(TRIVET_ROUNDER_F64) + 2046u;
    return x * trivet_from_bits_f64(biased >> 1 << 52) *
           trivet_from_bits_f64((biased - (biased >> 1)) << 52);
}

#endif
