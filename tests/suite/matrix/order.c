/* The order of sums that docs/matrices.md states. */
#include "tests/suite/matrix/matrix.h"

#include <math.h>

double rounded(trivet_type type, double x)
{
    /* Otherwise gcc 12 drops this rounding, once it has inlined two of them. */
    const volatile float narrow = (float)x;
    return type == TRIVET_F32 ? narrow : x;
}

#ifdef __MINGW32__
__attribute__((target("fma"))) /* MinGW's functions round twice */
#endif
static double
fused(trivet_type type, double a, double b, double c)
{
    return type == TRIVET_F32 ? fmaf((float)a, (float)b, (float)c) : fma(a, b, c);
}

static size_t up_to_32(size_t x)
{
    return (x + 31) / 32 * 32;
}

static size_t slice_length(size_t k, size_t results, size_t wanted, size_t shortest)
{
    if (results == 0)
        return 1;
    size_t slices = wanted / results < k / shortest ? wanted / results : k / shortest;
    slices = slices < 1 ? 1 : slices > 1024 ? 1024 : slices;
    return up_to_32((k + slices - 1) / slices);
}

order order_of_gemm(size_t m, size_t n, size_t k)
{
    return (order){slice_length(k, up_to_32(m) * up_to_32(n), 1 << 20, 256), 1};
}

order order_of_gemv(trivet_type type, size_t m, size_t k, bool is_transposed)
{
    return is_transposed ? (order){slice_length(k, m, 1 << 20, 64), 1}
                         : (order){slice_length(k, m, 1 << 14, 1024), 256 / trivet_type_size(type)};
}

double ordered_sum(trivet_type type, const double *a, const double *b, size_t terms, order o)
{
    double total = -0.0;
    for (size_t first = 0; first < terms; first += o.slice_length) {
        double sums[64] = {0};
        for (size_t t = first, i = 0; t < first + o.slice_length && t < terms;
             t++, i = (i + 1) & (o.chains - 1))
            sums[i] = fused(type, a[t], b[t], sums[i]);
        for (size_t half = o.chains / 2; half > 0; half /= 2) {
            for (size_t i = 0; i < half; i++)
                sums[i] = rounded(type, sums[i] + sums[i + half]);
        }
        total = rounded(type, total + sums[0]);
    }
    return total;
}
