typedef VECTOR_OF(T) TYPED(vector);

static void TYPED(add_slices)(void *results, const void *slice_sums, size_t count, size_t slices,
                              size_t slice_step)
{
    enum {
        SLICES_AT_ONCE = 8
    };
    T *totals = results;
    const T *sums = slice_sums;
    const size_t whole = count - count % LANES;
    for (size_t first = 1; first < slices && whole > 0; first += SLICES_AT_ONCE) {
        const size_t end = trivet_min(first + SLICES_AT_ONCE, slices);
        for (size_t i = 0; i < whole; i += LANES) {
            TYPED(vector) total = (TYPED(vector))load_words((first > 1 ? totals : sums) + i);
            for (size_t slice = first; slice < end; slice++)
                total += (TYPED(vector))load_words(sums + slice * slice_step + i);
            store_words(totals + i, (words)total);
        }
    }
    if (whole == count)
        return;
    const part last = part_of((count - whole) * sizeof(T));
    TYPED(vector) total = (TYPED(vector))load_part(sums + whole, last);
    for (size_t slice = 1; slice < slices; slice++)
        total += (TYPED(vector))load_part(sums + slice * slice_step + whole, last);
    store_part(totals + whole, last, (words)total);
}

HELPER words TYPED(scaled)(T alpha, words sums, T beta, words old, bool has_sums, bool has_old)
{
    const TYPED(vector) product = has_sums ? alpha * (TYPED(vector))sums : (TYPED(vector)){0};
    if (!has_old)
        return (words)product;
    return (words)(has_sums ? product + beta * (TYPED(vector))old : beta * (TYPED(vector))old);
}

HELPER void TYPED(scale_rows)(T *c, size_t stride, trivet_rows s, T alpha, T beta, bool has_sums,
                              bool has_old)
{
    const words none = {0};
    const size_t whole = s.length - s.length % LANES;
    const part last = part_of((s.length - whole) * sizeof(T));
    for (size_t r = 0; r < s.count; r++, c += stride) {
        const T *sums = has_sums ? (const T *)s.first + r * s.stride : c;
        for (size_t i = 0; i < whole; i += LANES)
            store_words(c + i,
                        TYPED(scaled)(alpha, has_sums ? load_words(sums + i) : none, beta,
                                      has_old ? load_words(c + i) : none, has_sums, has_old));
        if (whole < s.length)
            store_part(c + whole, last,
                       TYPED(scaled)(alpha, has_sums ? load_part(sums + whole, last) : none, beta,
                                     has_old ? load_part(c + whole, last) : none, has_sums,
                                     has_old));
    }
}

/* On Intel's CPUs, a masked load waits for any masked store whose vector it overlaps. */
static void TYPED(scale_close_rows)(T *c, size_t stride, trivet_rows s, T alpha, T beta)
{
    const T *sums = s.first;
    for (size_t i = 0; i < s.length; i++) {
        for (size_t r = 0; r < s.count; r++)
            c[r * stride + i] = alpha * sums[r * s.stride + i] + beta * c[r * stride + i];
    }
}

static void TYPED(scale)(void *c, size_t stride, const trivet_rows *sums, double alpha, double beta)
{
    const T a = T_FLOAT ? (T)alpha : (T)(int64_t)alpha;
    const T b = T_FLOAT ? (T)beta : (T)(int64_t)beta;
    trivet_rows s = *sums;
    if (stride == s.length && s.stride == s.length)
        s = (trivet_rows){s.first, 1, s.count * s.length};
    if (!s.first) {
        TYPED(scale_rows)(c, stride, s, a, b, false, beta != 0);
    } else if (beta == 0) {
        TYPED(scale_rows)(c, stride, s, a, b, true, false);
    } else if (s.count > 1 && stride < LANES) {
        TYPED(scale_close_rows)(c, stride, s, a, b);
    } else {
        TYPED(scale_rows)(c, stride, s, a, b, true, true);
    }
}

#if T_FLOAT

#include "kernels/matrix/complex_scale.h"

static void TYPED(scale_complex)(void *results, size_t stride, const trivet_rows *sums,
                                 trivet_cf64 alpha, trivet_cf64 beta)
{
    const bool has_sums = sums->first != NULL;
    const T a[] = {(T)alpha.re, (T)alpha.im};
    const T b[] = {(T)beta.re, (T)beta.im};
    for (size_t r = 0; r < sums->count; r++) {
        T *c = (T *)results + 2 * r * stride;
        const T *row = sums->first ? (const T *)sums->first + 2 * r * sums->stride : c;
        for (size_t i = 0; i < 2 * sums->length; i += 2)
            TYPED(scale_pair)(c + i, row + i, has_sums, a[0], a[1], b[0], b[1]);
    }
}

static const trivet_finish_steps TYPED(steps) = {TYPED(add_slices), TYPED(scale),
                                                 TYPED(scale_complex)};
#else
static const trivet_finish_steps TYPED(steps) = {TYPED(add_slices), TYPED(scale)};
#endif
