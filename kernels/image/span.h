/* Which pixels, along one axis, make a resized pixel: for CPU and GPU code alike. Positions are
   worked out in integers, so they do not drift. The values are trivet_sampling's. */
#include "kernels/common/divisor.h"

#define SAMPLE_NEAREST 1
#define SAMPLE_BILINEAR 2
#define SAMPLE_AREA 3

#ifdef TRIVET_REFINES_DIVISION
#define RATIO(a, b) trivet_divf((float)(a), (float)(b))
#else
#define RATIO(a, b) ((float)(a) / (float)(b))
#endif

/* No pixel in a span has a weight of 0. */
typedef struct {
    int first;
    int count;
    float head; /* the first pixel's weight */
    float body;
    float tail; /* the last one's, if there are several */
} span;

HELPER span span_of(int i, int out_size, int in_size, int sampling)
{
    span s = {0, 1, 1, 0, 0};
    /* In units of 1 / (2 out_size) of an input pixel. */
    const int unit = 2 * out_size;
    const int64_t centre = (int64_t)(2 * i + 1) * in_size;
    const int64_t start = centre - (sampling == SAMPLE_AREA       ? in_size
                                    : sampling == SAMPLE_BILINEAR ? out_size
                                                                  : 0);
    if (start < 0)
        return s;
    s.first = (int)WIDE_QUOTIENT(start, unit);
    const int into = (int)(start - (int64_t)s.first * unit);
    if (sampling == SAMPLE_BILINEAR && into > 0 && s.first < in_size - 1) {
        s.count = 2;
        s.tail = RATIO(into, unit);
        s.head = 1 - s.tail;
    } else if (sampling == SAMPLE_AREA && into + 2 * in_size > unit) {
        const int end = into + 2 * in_size;
        const int length = 2 * in_size;
        s.count = (end + unit - 1) / unit;
        s.head = RATIO(unit - into, length);
        s.body = RATIO(unit, length);
        s.tail = RATIO(end - (s.count - 1) * unit, length);
    }
    return s;
}

HELPER float weight_in(span s, int tap)
{
    return tap == 0 ? s.head : tap < s.count - 1 ? s.body : s.tail;
}
