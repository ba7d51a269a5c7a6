/* The fused multiply-add of doubles, worked out in 128-bit integers. */
#include "kernels/matrix/fma.h"

#include <math.h>
#include <stdbool.h>

enum {
    FRACTION_BITS = 52,
    MIN_EXPONENT = -1074, /* of a denormal's last bit */
    INFINITE_FIELD = 2047,
    /* Both terms start just below this bit, so that their sum cannot overflow. */
    TOP_BIT = 126
};

typedef struct wide {
    uint64_t high;
    uint64_t low;
} wide;

/* digits * 2^exponent */
typedef struct exact {
    wide digits;
    int exponent;
} exact;

static int length_of(wide w)
{
    return w.high ? 128 - __builtin_clzll(w.high) : 64 - __builtin_clzll(w.low);
}

static wide shift_up(wide w, int count)
{
    if (count >= 64)
        return (wide){w.low << (count - 64), 0};
    return (wide){w.high << count | w.low >> 1 >> (63 - count), w.low << count};
}

/* The last bit records whether any that fell off was set. */
static wide shift_down(wide w, int count)
{
    if (count >= 128)
        return (wide){0, (w.high | w.low) != 0};
    if (count >= 64) {
        w = (wide){0, w.high | (w.low != 0)};
        count -= 64;
    }
    const bool lost = w.low << 1 << (63 - count) != 0;
    return (wide){w.high >> count, w.high << 1 << (63 - count) | w.low >> count | lost};
}

static wide add(wide a, wide b)
{
    const uint64_t low = a.low + b.low;
    return (wide){a.high + b.high + (low < a.low), low};
}

static wide negate(wide w)
{
    return add((wide){~w.high, ~w.low}, (wide){0, 1});
}

/* For factors of at most 53 bits, whose cross terms cannot overflow. */
static wide multiply(uint64_t a, uint64_t b)
{
    const uint64_t cross = (a >> 32) * (uint32_t)b + (b >> 32) * (uint32_t)a;
    return add((wide){(a >> 32) * (b >> 32), (uint64_t)(uint32_t)a * (uint32_t)b},
               (wide){cross >> 32, cross << 32});
}

static exact magnitude_of(double x)
{
    const uint64_t hidden_bit = UINT64_C(1) << FRACTION_BITS;
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    const int field = (int)(bits >> FRACTION_BITS & INFINITE_FIELD);
    return (exact){{0, bits % hidden_bit + (field ? hidden_bit : 0)},
                   MIN_EXPONENT + (field ? field - 1 : 0)};
}

static exact raised(exact x)
{
    const int count = TOP_BIT - length_of(x.digits);
    return (exact){shift_up(x.digits, count), x.exponent - count};
}

static double rounded(exact x)
{
    int last_bit = x.exponent + length_of(x.digits) - (FRACTION_BITS + 1);
    if (last_bit < MIN_EXPONENT)
        last_bit = MIN_EXPONENT;
    if (last_bit - MIN_EXPONENT + 1 >= INFINITE_FIELD)
        return INFINITY;
    /* Two more bits are kept: the half, and whether anything lies below it. */
    const int excess = last_bit - 2 - x.exponent;
    const uint64_t kept =
        (excess > 0 ? shift_down(x.digits, excess) : shift_up(x.digits, -excess)).low;
    const uint64_t digits = (kept + 1 + (kept >> 2 & 1)) >> 2;
    /* The hidden bit, and any carry out of the digits, run on into the exponent's field. */
    const uint64_t bits = ((uint64_t)(last_bit - MIN_EXPONENT) << FRACTION_BITS) + digits;
    double result;
    memcpy(&result, &bits, sizeof result);
    return result;
}

double trivet_fma_in_integers(double a, double b, double c)
{
    if (a == 0 || b == 0 || !isfinite(a) || !isfinite(b))
        return a * b + c;
    if (!isfinite(c))
        return c;
    if (c == 0)
        return a * b;
    const exact x = magnitude_of(a);
    const exact y = magnitude_of(b);
    const exact product =
        raised((exact){multiply(x.digits.low, y.digits.low), x.exponent + y.exponent});
    const exact addend = raised(magnitude_of(c));
    const int exponent = product.exponent > addend.exponent ? product.exponent : addend.exponent;
    const wide first = shift_down(product.digits, exponent - product.exponent);
    const wide second = shift_down(addend.digits, exponent - addend.exponent);
    const bool is_negative = (a < 0) != (b < 0);
    const wide sum = add(first, is_negative == (c < 0) ? second : negate(second));
    if ((sum.high | sum.low) == 0)
        return 0;
    const bool has_flipped = sum.high >> 63;
    const double size = rounded((exact){has_flipped ? negate(sum) : sum, exponent});
    return is_negative != has_flipped ? -size : size;
}
