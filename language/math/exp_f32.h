/* Exponentials of floats. language/math.h has expf. */

TRIVET_INLINE float trivet_exp2f(float x)
{
    const float held = trivet_choose(trivet_abs(x) > 160.0f, trivet_with_sign(160.0f, x), x);
    const float rounded = held + TRIVET_ROUNDER;
    const float r = held - (rounded - TRIVET_ROUNDER);
    float p = 0.00015238006f;
    p = p * r + 0.00133911369f;
    p = p * r + 0.00961884111f;
    p = p * r + 0.0555035919f;
    p = p * r + 0.240226448f;
    p = p * r + 0.693147182f;
    return trivet_scale(1.0f + r * p, rounded);
}

/* 2^n (1 + high + low), with n + TRIVET_ROUNDER in rounded. */
typedef struct {
    float rounded;
    float high;
    float low;
} trivet_exp_parts;

TRIVET_INLINE trivet_exp_parts trivet_exp_parts_of(float high, float low)
{
    const float rounded = (high + low) * 1.44269504f + TRIVET_ROUNDER;
    const float n = rounded - TRIVET_ROUNDER;
    const float r_high = high - n * TRIVET_LN2_HIGH;
    const float r_low = low - n * TRIVET_LN2_LOW;
    const float r = r_high + r_low;
    float p = 0.000199584712f;
    p = p * r + 0.00139336975f;
    p = p * r + 0.00833319221f;
    p = p * r + 0.0416664779f;
    p = p * r + 0.166666672f;
    p = p * r + 0.5f;
    const trivet_exp_parts parts = {rounded, r_high, r_low + r * r * p};
    return parts;
}

/* (e^x - 1) / 2^n */
TRIVET_INLINE trivet_wide trivet_exp_less_one(trivet_exp_parts parts)
{
    const float n = parts.rounded - TRIVET_ROUNDER;
    const float unit = trivet_scale(1.0f, TRIVET_ROUNDER - trivet_choose(n > 60.0f, 60.0f, n));
    const trivet_wide whole = trivet_quick_sum(1.0f, -unit);
    const trivet_wide sum = trivet_quick_sum(whole.high, parts.high);
    const trivet_wide all = {sum.high, parts.low + (sum.low + whole.low)};
    return all;
}

TRIVET_INLINE float trivet_expm1f(float x)
{
    const float held = trivet_choose(x > 89.0f, 89.0f, trivet_choose(x < -18.0f, -18.0f, x));
    const trivet_exp_parts parts = trivet_exp_parts_of(held, -0.0f);
    const trivet_wide sum = trivet_exp_less_one(parts);
    return trivet_with_sign(trivet_scale(sum.high + sum.low, parts.rounded), x);
}

#undef exp2f
#undef expm1f
#define exp2f(x) trivet_exp2f(x)
#define expm1f(x) trivet_expm1f(x)
