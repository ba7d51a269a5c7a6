#include "tests/suite/support/order.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static char *place_of(const sample *s, size_t i)
{
    return (char *)s->mirror + i * trivet_type_size(s->type);
}

uint64_t bits_at(const sample *s, size_t i)
{
    uint64_t bits = 0;
    memcpy(&bits, place_of(s, i), trivet_type_size(s->type));
    return bits;
}

void copy_element(sample *to, size_t i, const sample *from, size_t j)
{
    memmove(place_of(to, i), place_of(from, j), trivet_type_size(to->type));
}

void sprinkle_any_bits(sample *s)
{
    const uint64_t exponent = s->type == TRIVET_F32 ? 0x7f800000 : UINT64_C(0x7ff) << 52;
    for (size_t i = 0; i < s->count; i++) {
        const uint64_t bits = random_bits() | (random_below(4) ? 0 : exponent);
        if (random_below(4) == 0)
            memcpy(place_of(s, i), &bits, trivet_type_size(s->type));
    }
    send(s);
}

#define SIGN_OF_DIFFERENCE(a, b) (((a) > (b)) - ((a) < (b)))

/* Ascending: the positive by rising payload, then the negative by falling payload.
   Descending: the negative by rising payload, then the positive by falling payload. */
static int compare_nans(uint64_t a, uint64_t b, size_t size, bool is_descending)
{
    const bool a_is_late = (a >> (8 * size - 1)) != is_descending;
    const bool b_is_late = (b >> (8 * size - 1)) != is_descending;
    if (a_is_late != b_is_late)
        return a_is_late - b_is_late;
    return a_is_late ? SIGN_OF_DIFFERENCE(b, a) : SIGN_OF_DIFFERENCE(a, b);
}

int compare_in_sorted_order(const sample *a, size_t i, const sample *b, size_t j, unsigned flags)
{
    const int direction = flags & TRIVET_DESCENDING ? -1 : 1;
    const number x = get(a, i);
    const number y = get(b, j);
    if (!is_float(a->type))
        return direction * (is_signed(a->type)
                                ? SIGN_OF_DIFFERENCE((int64_t)x.whole, (int64_t)y.whole)
                                : SIGN_OF_DIFFERENCE(x.whole, y.whole));
    if (isnan(x.real) && isnan(y.real))
        return compare_nans(bits_at(a, i), bits_at(b, j), trivet_type_size(a->type), direction < 0);
    if (isnan(x.real) || isnan(y.real))
        return isnan(x.real) ? 1 : -1;
    return direction * (x.real == y.real ? !signbit(x.real) - !signbit(y.real)
                                         : SIGN_OF_DIFFERENCE(x.real, y.real));
}

bool holds(trivet_comparison comparison, const sample *a, size_t i, const sample *b, size_t j)
{
    const long double x = value_of(a->type, get(a, i));
    const long double y = value_of(b->type, get(b, j));
    switch (comparison) {
    case TRIVET_LESS:
        return x < y;
    case TRIVET_LESS_EQUAL:
        return x <= y;
    case TRIVET_EQUAL:
        return x == y;
    case TRIVET_NOT_EQUAL:
        return x != y;
    case TRIVET_GREATER_EQUAL:
        return x >= y;
    default:
        return x > y;
    }
}

void expect_bits_at(const sample *s, const char *file, int line)
{
    expect_at(s, file, line);
    const size_t bytes = s->count * trivet_type_size(s->type);
    void *actual = malloc(bytes + 1);
    if (!actual)
        abort();
    const trivet_status status = trivet_copy(ctx, trivet_view(actual, s->type, s->count), s->view);
    const bool is_same = status == TRIVET_OK && memcmp(actual, s->mirror, bytes) == 0;
    free(actual);
    ck_assert_msg(is_same, "%s:%d: a NaN has other bits", file, line);
}
