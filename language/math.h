/* Single-precision functions that give the same bits on every back end, and vectorise.

   They use only operations that IEEE 754 rounds one way, and no fused multiply-add, which some
   CPUs lack. Choices are selects, so that a compiler can make them lane by lane. The polynomials
   are minimax fits. docs/kernel-math.md has the error bounds. */

#define TRIVET_SIGN_BIT 0x80000000u
#define TRIVET_LN2_HIGH 0x1.62e4p-1f /* short, so that its product with an exponent is exact */
#define TRIVET_LN2_LOW 0x1.7f7d1cp-20f
/* Adding this rounds to an integer, which then stands in the low bits. */
#define TRIVET_ROUNDER 0x1.8p23f

typedef union {
    float value;
    uint32_t bits;
} trivet_punned;

typedef struct {
    float first;
    float second;
} trivet_pair;

TRIVET_INLINE uint32_t trivet_bits_of(float value)
{
    trivet_punned both;
    both.value = value;
    return both.bits;
}

TRIVET_INLINE float trivet_from_bits(uint32_t bits)
{
    trivet_punned both;
    both.bits = bits;
    return both.value;
}

/* Both values are computed, so that the compiler has no branch to keep. */
TRIVET_INLINE float trivet_choose(int condition, float if_true, float if_false)
{
#if TRIVET_CPU
    const uint32_t mask = 0u - (uint32_t)condition;
    return trivet_from_bits((trivet_bits_of(if_true) & mask) | (trivet_bits_of(if_false) & ~mask));
#else
    return condition ? if_true : if_false;
#endif
}

TRIVET_INLINE float trivet_abs(float x)
{
    return trivet_from_bits(trivet_bits_of(x) & ~TRIVET_SIGN_BIT);
}

/* Flips x's sign if the top bit of flip is set. */
TRIVET_INLINE float trivet_flip(float x, uint32_t flip)
{
    return trivet_from_bits(trivet_bits_of(x) ^ (flip & TRIVET_SIGN_BIT));
}

/* The top 12 bits of x: the product of two such numbers is exact. */
TRIVET_INLINE float trivet_high_half(float x)
{
    return trivet_from_bits(trivet_bits_of(x) & 0xfffff000u);
}

/* As in C, a NaN is ignored. Of two equal values, the first is taken. */
TRIVET_INLINE float trivet_fminf(float a, float b)
{
    return trivet_choose((b < a) | (a != a), b, a);
}

TRIVET_INLINE float trivet_fmaxf(float a, float b)
{
    return trivet_choose((b > a) | (a != a), b, a);
}

/* e to the power high + low, a sum from -104 to 89, or NaN. */
TRIVET_INLINE float trivet_exp_of_sum(float high, float low)
{
    const float rounded = (high + low) * 1.44269504f + TRIVET_ROUNDER;
    const float n = rounded - TRIVET_ROUNDER;
    const float r = (high - n * TRIVET_LN2_HIGH) - (n * TRIVET_LN2_LOW - low);
    float p = 0.00138207432f;
    p = p * r + 0.0083686756f;
    p = p * r + 0.0416682661f;
    p = p * r + 0.166665211f;
    p = p * r + 0.49999994f;
    p = 1.0f + (r + r * r * p);
    /* Two factors, so that each is a normal number and a denormal result is rounded once. */
    const uint32_t biased = trivet_bits_of(rounded) - trivet_bits_of(TRIVET_ROUNDER) + 254u;
    return p * trivet_from_bits(biased / 2 << 23) * trivet_from_bits((biased - biased / 2) << 23);
}

TRIVET_INLINE float trivet_expf(float x)
{
    x = trivet_choose(x > 89.0f, 89.0f, x);
    return trivet_exp_of_sum(trivet_choose(x < -104.0f, -104.0f, x), 0.0f);
}

/* A positive x as first * 2^second, with first from sqrt(1/2) to sqrt(2). */
TRIVET_INLINE trivet_pair trivet_split_exponent(float x)
{
    const uint32_t root_half = 0x3f3504f3u;
    const int is_denormal = x < 0x1p-126f;
    const uint32_t bits =
        trivet_bits_of(trivet_choose(is_denormal, x * 0x1p23f, x)) + (0x3f800000u - root_half);
    const trivet_pair split = {trivet_from_bits((bits & 0x7fffffu) + root_half),
                               (float)((int32_t)(bits >> 23) - 127 - 23 * is_denormal)};
    return split;
}

/* For a finite x above 0. */
TRIVET_INLINE float trivet_log_of_positive(float x)
{
    const trivet_pair split = trivet_split_exponent(x);
    const float f = split.first - 1.0f;
    float p = -0.0763476789f;
    p = p * f + 0.12761572f;
    p = p * f - 0.131598547f;
    p = p * f + 0.142016709f;
    p = p * f - 0.166234002f;
    p = p * f + 0.200012386f;
    p = p * f - 0.250008196f;
    p = p * f + 0.333333313f;
    const float small = f * f * (p * f - 0.5f) + split.second * TRIVET_LN2_LOW;
    return (small + f) + split.second * TRIVET_LN2_HIGH;
}

TRIVET_INLINE float trivet_logf(float x)
{
    const float special = trivet_choose(x == 0.0f, -INFINITY, trivet_choose(x < 0.0f, NAN, x));
    return trivet_choose((x > 0.0f) & (x < INFINITY), trivet_log_of_positive(x), special);
}

/* log x to about 30 bits, as a short first and a small second: 2 atanh((m - 1) / (m + 1)). */
TRIVET_INLINE trivet_pair trivet_long_log(float x)
{
    const trivet_pair split = trivet_split_exponent(x);
    const float m = split.first;
    const float inverse = trivet_divf(1.0f, m + 1.0f);
    const float divisor_high = trivet_high_half(m + 1.0f);
    const float divisor_low = m - (divisor_high - 1.0f);
    const float s_high = trivet_high_half((m - 1.0f) * inverse);
    const float s_low = (((m - 1.0f) - s_high * divisor_high) - s_high * divisor_low) * inverse;
    const float s = s_high + s_low;
    const float z = s_high * s_high + s_low * (s + s_high);
    float p = 0.242800102f;
    p = p * z + 0.284987658f;
    p = p * z + 0.400009722f;
    p = p * z + 0.666666627f;
    const float whole = split.second * TRIVET_LN2_HIGH;
    const float cubic = s * z * p;
    const float small = 2.0f * s_low + split.second * TRIVET_LN2_LOW;
    const float high = trivet_high_half(whole + 2.0f * s_high + (cubic + small));
    const trivet_pair sum = {high, (((whole - high) + 2.0f * s_high) + cubic) + small};
    return sum;
}

TRIVET_INLINE float trivet_powf(float x, float y)
{
    const float base = trivet_abs(x);
    const float size = trivet_abs(y);
    const trivet_pair logarithm = trivet_long_log(base);
    /* Past this, every base but 1 overflows or vanishes. */
    const float power = trivet_choose(size > 0x1p35f, trivet_flip(0x1p35f, trivet_bits_of(y)), y);
    const float high = trivet_high_half(power) * logarithm.first;
    const float low =
        (power - trivet_high_half(power)) * logarithm.first + power * logarithm.second;
    float result = trivet_choose(high + low > 89.0f, INFINITY, trivet_exp_of_sum(high, low));
    result = trivet_choose(high + low < -104.0f, 0.0f, result);
    result = trivet_choose((base == 0.0f) | (base == INFINITY),
                           trivet_choose((base == 0.0f) == (y < 0.0f), INFINITY, 0.0f), result);
    /* Every float from 2^24 up is an even integer. */
    const int32_t whole = (int32_t)trivet_choose(size < 0x1p24f, size, 0.0f);
    const int is_fraction = (size < 0x1p24f) & ((float)whole != size);
    result = trivet_flip(result, is_fraction ? 0u : trivet_bits_of(x) & (uint32_t)whole << 31);
    result = trivet_choose(((x < 0.0f) & (x > -INFINITY) & is_fraction) | (x != x) | (y != y), NAN,
                           result);
    return trivet_choose((y == 0.0f) | (x == 1.0f), 1.0f, result);
}

TRIVET_INLINE float trivet_tanhf(float x)
{
    const float size = trivet_abs(x);
    const float z = x * x;
    float p = -0.00571538694f;
    p = p * z + 0.0206490327f;
    p = p * z - 0.0537429936f;
    p = p * z + 0.133314848f;
    p = p * z - 0.333332837f;
    const float doubled = trivet_choose(size > 10.0f, 20.0f, 2.0f * size);
    const float large = 1.0f - trivet_divf(2.0f, trivet_exp_of_sum(doubled, 0.0f) + 1.0f);
    return trivet_flip(trivet_choose(size < 0.625f, size + size * z * p, large), trivet_bits_of(x));
}
