/* The pixels that an area covers along one axis, with whole weights, for CPU and GPU code alike. */
#include "kernels/common/divisor.h"

/* The weights add up to in_units. */
typedef struct {
    int first;
    int count;
    uint32_t head; /* the first pixel's weight */
    uint32_t body;
    uint32_t tail; /* the last one's, if there are several */
} shares;

/* The units are the two sizes, without their common factor. */
HELPER shares shares_of(int i, int out_units, int in_units)
{
    const int64_t start = (int64_t)i * in_units;
    shares s;
    s.first = (int)WIDE_QUOTIENT(start, out_units);
    const int end = (int)(start - (int64_t)s.first * out_units) + in_units;
    s.count = (end + out_units - 1) / out_units;
    s.head = (uint32_t)(s.count > 1 ? out_units - (end - in_units) : in_units);
    s.body = (uint32_t)out_units;
    s.tail = (uint32_t)(end - (s.count - 1) * out_units);
    return s;
}

HELPER uint32_t share_in(shares s, int tap)
{
    return tap == 0 ? s.head : tap < s.count - 1 ? s.body : s.tail;
}
