#include "kernels/histogram/cpu.h"

#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

HELPER double edge_of(const trivet_even_bins *b, double bin)
{
    return b->lower + (b->upper - b->lower) * bin / b->count;
}

/* For bins so narrow that rounding moves their edges by much of their width, or more. */
static int32_t bisect(const trivet_even_bins *b, double x)
{
    int32_t low = 0;
    int32_t high = (int32_t)b->count - 1;
    if (b->error < b->count) {
        const double guess = (x - b->lower) * b->scale;
        low = guess - b->error > 1 ? (int32_t)(guess - b->error) - 1 : low;
        high = guess + b->error < high ? (int32_t)(guess + b->error) + 1 : high;
    }
    while (low < high) {
        const int32_t middle = (low + high + 1) / 2;
        if (x >= edge_of(b, middle))
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

/* The guess finds the nearest edge, and the element is in the bin on one side of that. */
HELPER void locate_inside(int32_t *restrict found, const double *restrict in, size_t count,
                          const trivet_even_bins *b)
{
    const int32_t last = (int32_t)b->count - 1;
    const double whole = 0x1p52; /* the doubles from here on have no fraction */
    for (size_t i = 0; i < count; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): see locate_doubles */
        const double nearest = ((in[i] - b->lower) * b->scale + whole) - whole;
        const int32_t bin = (int32_t)(nearest + (in[i] < edge_of(b, nearest) ? -0.5 : 0.5));
        found[i] = bin < last ? bin : last;
    }
}

HELPER bool is_inside(const trivet_even_bins *b, double x)
{
    return (x >= b->lower) & (x < b->upper);
}

HELPER size_t count_inside(const trivet_even_bins *b, const double *in, size_t count)
{
    size_t inside = 0;
    size_t i = 0;
#if defined(__SSE2__) && !defined(__AVX2__)
    /* The compiler will not vectorise a count of doubles for SSE2. */
    __m128i sums = _mm_setzero_si128();
    for (; count - i >= 2; i += 2) {
        const __m128d x = _mm_loadu_pd(in + i);
        sums -= (__m128i)_mm_and_pd(_mm_cmpge_pd(x, _mm_set1_pd(b->lower)),
                                    _mm_cmplt_pd(x, _mm_set1_pd(b->upper)));
    }
    inside = (size_t)(sums[0] + sums[1]);
#endif
    for (; i < count; i++)
        inside += is_inside(b, in[i]);
    return inside;
}

static size_t locate_doubles(int32_t *found, const double *in, size_t count,
                             const trivet_even_bins *bins)
{
    const trivet_even_bins b = *bins;
    double kept[LOCATED_AT_ONCE];
    const size_t inside = count_inside(&b, in, count);
    if (inside > 0 && inside < count) {
        for (size_t i = 0, next = 0; next < inside; i++) {
            kept[next] = in[i];
            next += is_inside(&b, in[i]);
        }
        in = kept;
    }
    /* NOLINTBEGIN(clang-analyzer-core.*): the loop above has set as many as are inside */
    if (b.error < 0.25) {
        locate_inside(found, in, inside, &b);
    } else {
        for (size_t i = 0; i < inside; i++)
            found[i] = bisect(&b, in[i]);
    }
    /* NOLINTEND(clang-analyzer-core.*) */
    return inside;
}

#define TYPED_SET TRIVET_NUMBER_TYPES
#define TYPED_FILE "kernels/histogram/cpu_typed.h"
#include "kernels/common/each_type.h"

const trivet_histogram_code TRIVET_THIS_ISA(trivet_histogram_cpu) = {TYPED_TABLE(locate)};
