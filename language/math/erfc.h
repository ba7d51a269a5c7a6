/* The complement of the error function. For a positive x, erfc(x) e^(x x) (1 + 2 x) is near 1, and
 * a polynomial in x / (x + 3). */

TRIVET_INLINE float trivet_erfcf(float x)
{
    const float size = trivet_choose(trivet_abs(x) > 10.5f, 10.5f, trivet_abs(x));
    const trivet_wide whole = {size, -0.0f};
    const trivet_wide ratio = trivet_wide_quotient(whole, trivet_exact_sum(size, 3.0f));
    const float t = (ratio.high - 0.375f) + ratio.low;
    float p = -0.0924602002f;
    p = p * t + 0.665977895f;
    p = p * t - 0.332187712f;
    p = p * t - 1.521999f;
    p = p * t + 3.36828327f;
    p = p * t - 3.64430881f;
    p = p * t + 2.39417171f;
    p = p * t - 0.806494415f;
    p = p * t - 0.157200664f;
    p = p * t + 0.0313763991f;
    const trivet_wide scaled =
        trivet_wide_quotient(trivet_quick_sum(1.25f, p), trivet_exact_sum(1.0f, 2.0f * size));
    const trivet_wide square = trivet_wide_product(whole, whole);
    const trivet_exp_parts parts = trivet_exp_parts_of(-square.high, -square.low);
    trivet_wide bell = trivet_quick_sum(1.0f, parts.high);
    bell.low += parts.low;
    const trivet_wide product = trivet_wide_product(scaled, bell);
    const float tail = trivet_scale(product.high + product.low, parts.rounded);
    return trivet_choose(x < 0.0f, 2.0f - tail, tail);
}

#undef erfcf
#define erfcf(x) trivet_erfcf(x)

#if TRIVET_HAS_F64

TRIVET_INLINE double trivet_erfc(double x)
{
    const double size = trivet_choose_double(trivet_abs_f64(x) > 27.5, 27.5, trivet_abs_f64(x));
    const trivet_wide_f64 whole = {size, -0.0};
    const trivet_wide_f64 ratio = trivet_wide_quotient_f64(whole, trivet_exact_sum_f64(size, 3.0));
    const double t = (ratio.high - 0.375) + ratio.low;
    const double t4 = (t * t) * (t * t);
    double p = (-0.01710445321879719 * t + 0.029846696878663134) * t + 0.017633718571303234;
    p = p * t4 + trivet_cubic_f64(t, 0.06501422651872135, 0.037866035027753854,
                                  -0.03172915749102919, -0.042934874935005564);
    p = p * t4 + trivet_cubic_f64(t, 0.1918082287347059, -0.016094390906603234,
                                  -0.11357437956681413, -0.01895583083658475);
    p = p * t4 + trivet_cubic_f64(t, 0.7828690883574235, -0.07927235851636406, -0.3590945405455665,
                                  0.06535503316082018);
    p = p * t4 + trivet_cubic_f64(t, -3.6435558806913, 3.3691702137470187, -1.5364986550237902,
                                  -0.3399624569734357);
    p = p * t4 + trivet_cubic_f64(t, 0.03137643992761726, -0.15720033505580866, -0.8065082625827991,
                                  2.3941378855395365);
    const trivet_wide_f64 scaled = trivet_wide_quotient_f64(trivet_quick_sum_f64(1.25, p),
                                                            trivet_exact_sum_f64(1.0, 2.0 * size));
    const trivet_wide_f64 square = trivet_wide_product_f64(whole, whole);
    const trivet_exp_parts_f64 parts = trivet_exp_parts_of_f64(-square.high, -square.low);
    trivet_wide_f64 bell = trivet_quick_sum_f64(1.0, parts.high);
    bell.low += parts.low;
    const trivet_wide_f64 product = trivet_wide_product_f64(scaled, bell);
    const double tail = trivet_scale_f64(product.high + product.low, parts.rounded);
    return trivet_choose_double(x < 0.0, 2.0 - tail, tail);
}

#undef erfc
#define erfc(x) trivet_erfc(x)

#endif
