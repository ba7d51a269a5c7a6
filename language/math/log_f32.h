/* Logarithms of floats. language/math.h has logf. */

/* The result for an argument that may not be finite and positive. */
TRIVET_INLINE float trivet_log_or_special(float x, float usual)
{
    const float special = trivet_choose(x == 0.0f, -INFINITY, trivet_choose(x < 0.0f, NAN, x));
    return trivet_choose((x > 0.0f) & (x < INFINITY), usual, special);
}

/* log(1 + f) - f, where 1 + f is from sqrt(1/2) to sqrt(2). */
TRIVET_INLINE float trivet_log_tail(float f)
{
    float p = 0.0680554509f;
    p = p * f - 0.117269218f;
    p = p * f + 0.118889138f;
    p = p * f - 0.123963006f;
    p = p * f + 0.142180741f;
    p = p * f - 0.166685298f;
    p = p * f + 0.20002228f;
    p = p * f - 0.25f;
    p = p * f + 0.333333105f;
    return f * f * (p * f - 0.5f);
}

/* Given the logarithms of 2 and of e in some base, each with a short high part. */
TRIVET_INLINE float trivet_log_in_base(float x, trivet_wide of_two, trivet_wide of_e)
{
    const trivet_pair split = trivet_split_exponent(x);
    const float f = split.first - 1.0f;
    const float top = trivet_high_half(f);
    const float small = ((f - top) + trivet_log_tail(f)) * (of_e.high + of_e.low) +
                        (top * of_e.low + split.second * of_two.low);
    const trivet_wide sum = trivet_quick_sum(split.second * of_two.high, top * of_e.high);
    return trivet_log_or_special(x, sum.high + (sum.low + small));
}

TRIVET_INLINE float trivet_log2f(float x)
{
    const trivet_wide of_two = {1.0f, 0.0f};
    const trivet_wide of_e = {0x1.716p0f, -0x1.7135a8p-13f};
    return trivet_log_in_base(x, of_two, of_e);
}

TRIVET_INLINE float trivet_log10f(float x)
{
    const trivet_wide of_two = {0x1.3442p-2f, -0x1.95ec1p-19f};
    const trivet_wide of_e = {0x1.bccp-2f, -0x1.09d5b2p-15f};
    return trivet_log_in_base(x, of_two, of_e);
}

/* log(2^doublings (high + low)), where low is at most half of the last place of high. */
TRIVET_INLINE float trivet_log_of_wide(trivet_wide x, float doublings)
{
    const trivet_pair split = trivet_split_exponent(x.high);
    const float low =
        trivet_scale(trivet_choose(x.high < 0x1p60f, x.low, 0.0f), TRIVET_ROUNDER - split.second);
    const trivet_wide f = trivet_quick_sum(split.first - 1.0f, low);
    const float n = split.second + doublings;
    const float small = trivet_log_tail(f.high) + (f.low * (1.0f - f.high) + n * TRIVET_LN2_LOW);
    const trivet_wide sum = trivet_quick_sum(n * TRIVET_LN2_HIGH, f.high);
    return trivet_log_or_special(x.high, sum.high + (sum.low + small));
}

TRIVET_INLINE float trivet_log1pf(float x)
{
    return trivet_choose(x == 0.0f, x, trivet_log_of_wide(trivet_exact_sum(1.0f, x), 0.0f));
}

#undef log10f
#undef log1pf
#undef log2f
#define log10f(x) trivet_log10f(x)
#define log1pf(x) trivet_log1pf(x)
#define log2f(x) trivet_log2f(x)
