/* Views that carry their value. Rounding is done in integers, so the caller's floating-point mode
   cannot change it. */
#include "lib/base/view.h"

#include <string.h>

enum {
    F64_FRACTION_BITS = 52,
    F64_MAX_EXPONENT = 0x7ff,
    F64_BIAS = 1023
};

/* A finite number is digits * 2^power, with its sign. */
typedef struct parts {
    uint64_t digits;
    int power;
    bool is_negative;
    bool is_nan;
    bool is_finite;
} parts;

static parts parts_of(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    const uint64_t one = UINT64_C(1) << F64_FRACTION_BITS;
    const int exponent = (int)(bits >> F64_FRACTION_BITS & F64_MAX_EXPONENT);
    return (parts){.digits = (bits & (one - 1)) | (exponent > 0 ? one : 0),
                   .power = (exponent > 0 ? exponent : 1) - F64_BIAS - F64_FRACTION_BITS,
                   .is_negative = bits >> 63,
                   .is_nan = exponent == F64_MAX_EXPONENT && (bits & (one - 1)),
                   .is_finite = exponent != F64_MAX_EXPONENT};
}

/* The nearest whole number to digits * 2^power, the even one on a tie; UINT64_MAX if it is more. */
static uint64_t nearest(uint64_t digits, int power)
{
    if (power >= 0)
        return power < 63 - F64_FRACTION_BITS + 1 ? digits << power : UINT64_MAX;
    if (power < -F64_FRACTION_BITS - 2)
        return 0;
    const uint64_t half = UINT64_C(1) << (-power - 1);
    return (digits + half - 1 + (digits >> -power & 1)) >> -power;
}

static uint64_t integer_bits(trivet_type type, parts p)
{
    const uint64_t highest = trivet_max_integer(type);
    const uint64_t lowest_size = trivet_is_signed_integer(type) ? highest + 1 : 0;
    const uint64_t most = p.is_negative ? lowest_size : highest;
    const uint64_t size = p.is_nan ? 0 : nearest(p.digits, p.power);
    const uint64_t saturated = size < most ? size : most;
    return p.is_negative ? 0 - saturated : saturated;
}

/* For the floats that are narrower than a double. */
static uint64_t float_bits(trivet_type type, parts p)
{
    const int width = 8 * (int)trivet_type_size(type);
    const int fraction_bits = trivet_fraction_bits(type);
    const uint64_t sign = UINT64_C(1) << (width - 1);
    const uint64_t infinity = sign - (UINT64_C(1) << fraction_bits);
    const int denormal_power = 2 - (1 << (width - fraction_bits - 2)) - fraction_bits;
    const int normal_power = p.power + F64_FRACTION_BITS - fraction_bits;
    const int power = normal_power > denormal_power ? normal_power : denormal_power;
    /* The leading digit adds 1 to the exponent, as a carry out of the fraction does. */
    uint64_t size =
        ((uint64_t)(power - denormal_power) << fraction_bits) + nearest(p.digits, p.power - power);
    if (!p.is_finite || size > infinity)
        size = infinity;
    if (p.is_nan)
        size |=
            (p.digits >> (F64_FRACTION_BITS - fraction_bits) | UINT64_C(1) << (fraction_bits - 1));
    return p.is_negative ? sign | size : size;
}

static trivet_element element_holding(uint64_t bits, size_t size)
{
    trivet_element element = {0};
    if (size == sizeof element.u8)
        element.u8 = (uint8_t)bits;
    else if (size == sizeof element.u16)
        element.u16 = (uint16_t)bits;
    else if (size == sizeof element.u32)
        element.u32 = (uint32_t)bits;
    else
        element.u64 = bits;
    return element;
}

trivet_array trivet_scalar(trivet_type type, double value)
{
    const trivet_type real = trivet_part_type(type);
    trivet_element element = {0};
    if (real == TRIVET_F64)
        memcpy(&element, &value, sizeof value);
    else if (trivet_type_size(real) > 0)
        element = element_holding(
            (trivet_is_float(real) ? float_bits : integer_bits)(real, parts_of(value)),
            trivet_type_size(real));
    return trivet_scalar_of(type, &element);
}

trivet_array trivet_scalar_of(trivet_type type, const void *value)
{
    const size_t size = trivet_type_size(type);
    if (!value || size == 0)
        return trivet_const_view(NULL, type, 1);
    trivet_array scalar = {
        .count = 1, .type = type, .flags = TRIVET_VIEW_CONST | TRIVET_VIEW_SCALAR};
    _Static_assert(sizeof(trivet_element) <= sizeof scalar.reserved, "any element must fit");
    memcpy(scalar.reserved, value, size);
    return scalar;
}
