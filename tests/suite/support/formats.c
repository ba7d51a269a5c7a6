#include "tests/suite/support/formats.h"

#include <math.h>

size_t parts_in(trivet_type type)
{
    return type == TRIVET_CF32 || type == TRIVET_CF64 ? 2 : 1;
}

trivet_type part_of(trivet_type type)
{
    return type == TRIVET_CF32 ? TRIVET_F32 : type == TRIVET_CF64 ? TRIVET_F64 : type;
}

static int width_of(trivet_type type)
{
    return 8 * (int)trivet_type_size(type);
}

static int fraction_of(trivet_type type)
{
    static const int bits[TRIVET_CF64 + 1] = {
        [TRIVET_F16] = 10, [TRIVET_BF16] = 7, [TRIVET_F32] = 23, [TRIVET_F64] = 52};
    return bits[type];
}

bool has_fraction(trivet_type type)
{
    return fraction_of(type) > 0;
}

static uint64_t low_bits(int count)
{
    return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

static uint64_t sign_of(trivet_type type)
{
    return low_bits(width_of(type) - 1) + 1;
}

static uint64_t infinity_of(trivet_type type)
{
    return low_bits(width_of(type) - 1) & ~low_bits(fraction_of(type));
}

static int bias_of(trivet_type type)
{
    return (int)(infinity_of(type) >> fraction_of(type)) / 2;
}

long double decode(trivet_type type, uint64_t bits)
{
    const bool is_negative = bits & sign_of(type);
    if (!has_fraction(type))
        return is_signed(type) && is_negative ? -(long double)(-bits & low_bits(width_of(type)))
                                              : (long double)bits;
    const int fraction = fraction_of(type);
    const uint64_t size = bits & ~sign_of(type);
    const int exponent = (int)(size >> fraction);
    const uint64_t whole = (size & low_bits(fraction)) + (exponent ? low_bits(fraction) + 1 : 0);
    long double value = ldexpl(whole, (exponent ? exponent : 1) - bias_of(type) - fraction);
    if (size >= infinity_of(type))
        value = size == infinity_of(type) ? INFINITY : NAN;
    return is_negative ? -value : value;
}

static uint64_t encode_integer(trivet_type type, long double value, unsigned flags)
{
    const uint64_t highest = low_bits(width_of(type) - is_signed(type));
    const long double lowest = is_signed(type) ? -ldexpl(1, width_of(type) - 1) : 0;
    const long double whole = flags & TRIVET_TOWARD_ZERO ? truncl(value) : nearbyintl(value);
    if (isnan(value) || whole >= highest)
        return isnan(value) ? 0 : highest;
    return whole < 0 ? -(uint64_t)-fmaxl(whole, lowest) & low_bits(width_of(type))
                     : (uint64_t)whole;
}

uint64_t encode(trivet_type type, long double value, unsigned flags)
{
    if (!has_fraction(type))
        return encode_integer(type, value, flags);
    const int fraction = fraction_of(type);
    const int bias = bias_of(type);
    const uint64_t sign = signbit(value) ? sign_of(type) : 0;
    const long double size = fabsl(value);
    if (isnan(value))
        return low_bits(width_of(type) - 1);
    if (size >= ldexpl(1, bias + 1))
        return sign | infinity_of(type);
    const int exponent = size < ldexpl(1, 1 - bias) ? 1 - bias : ilogbl(size);
    const uint64_t steps = (uint64_t)nearbyintl(ldexpl(size, fraction - exponent));
    return sign | (((uint64_t)(exponent + bias - 1) << fraction) + steps);
}

uint64_t converted_bits(trivet_type to, trivet_type from, uint64_t bits, unsigned flags)
{
    const long double value = decode(from, bits);
    if (to == from || !isnan(value) || !has_fraction(to))
        return to == from ? bits : encode(to, value, flags);
    const uint64_t payload = bits << (64 - fraction_of(from)) >> (64 - fraction_of(to));
    const uint64_t quiet = width_of(to) == 16 ? UINT64_C(1) << (fraction_of(to) - 1) : 0;
    return (bits & sign_of(from) ? sign_of(to) : 0) | infinity_of(to) | payload | quiet;
}

/* A few leading bits and then zeros, or a neighbour of that. */
static uint64_t near_a_tie(int width)
{
    const int kept = random_below(2) ? 8 + (int)random_below(5) : 1 + (int)random_below(26);
    const uint64_t leading = random_below(4) ? random_bits() | UINT64_C(1) << 63 : UINT64_MAX;
    return (leading & ~low_bits(64 - kept)) >> (64 - width);
}

uint64_t hard_bits(trivet_type type)
{
    static const int exponents[] = {-135, -128, -26, -16, -2, 5, 13, 29, 61, 125};
    const uint64_t all = low_bits(width_of(type));
    const uint64_t nudge = random_below(3) - UINT64_C(1);
    const size_t way = random_below(16);
    if (way < 3)
        return random_bits() & all;
    if (!has_fraction(type)) {
        const uint64_t size = near_a_tie(1 + (int)random_below((size_t)width_of(type))) + nudge;
        return (random_below(2) ? -size : size) & all;
    }
    const uint64_t sign = random_below(2) ? sign_of(type) : 0;
    if (way == 3)
        return ((sign | (random_below(2) ? infinity_of(type) : 0)) + nudge) & all;
    const int exponent = exponents[random_below(COUNT_OF(exponents))] + (int)random_below(8);
    return ((sign | encode(type, ldexpl(near_a_tie(40), exponent - 40), 0)) + nudge) & all;
}

sample *new_parts(trivet_type type, size_t count)
{
    static const trivet_type words[] = {
        [1] = TRIVET_U8, [2] = TRIVET_U16, [4] = TRIVET_U32, [8] = TRIVET_U64};
    const trivet_type part = part_of(type);
    sample *s = new_sample(words[trivet_type_size(part)], count * parts_in(type), ANYWHERE);
    for (size_t i = 0; i < s->count; i++)
        set(s, i, (number){hard_bits(part)});
    send(s);
    return s;
}
