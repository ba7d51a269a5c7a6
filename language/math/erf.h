/* The error function: an odd polynomial up to 1, and then 1 less the exponential of another. */

TRIVET_INLINE float trivet_small_erf(float x)
{
    const float z = x * x;
    float p = 7.91990169e-05f;
    p = p * z - 0.000803065428f;
    p = p * z + 0.0051907259f;
    p = p * z - 0.0268551242f;
    p = p * z + 0.112836182f;
    p = p * z - 0.376126289f;
    p = p * z + 0.128379166f;
    return x + x * p;
}

TRIVET_INLINE float trivet_erff(float x)
{
    const float size = trivet_abs(x);
    const float t = trivet_choose(size > 4.0f, 3.0f, size - 1.0f);
    float p = 0.000176699672f;
    p = p * t - 0.00178881921f;
    p = p * t + 0.00983395986f;
    p = p * t - 0.0414617173f;
    p = p * t - 0.84313035f;
    p = p * t - 2.63896537f;
    p = p * t - 1.84960556f;
    const float large = 1.0f - trivet_exp_of_sum(p, -0.0f);
    return trivet_with_sign(trivet_choose(size < 1.0f, trivet_small_erf(size), large), x);
}

#undef erff
#define erff(x) trivet_erff(x)

#if TRIVET_HAS_F64

TRIVET_INLINE double trivet_small_erf_f64(double x)
{
    const double z = x * x;
    const double z4 = (z * z) * (z * z);
    double p = 6.762801638832501e-11;
    p = p * z4 + trivet_cubic_f64(z, 1.6463247307130268e-06, -1.6372371891698225e-07,
                                  1.4798357234369911e-08, -1.1876555591839105e-09);
    p = p * z4 + trivet_cubic_f64(z, 0.00522397762924565, -0.0008548327199358272,
                                  0.00012055338161400656, -1.4925748180206354e-05);
    p = p * z4 + trivet_cubic_f64(z, 0.1283791670955126, -0.37612638903183876, 0.11283791670958783,
                                  -0.026866170645631897);
    return x + x * p;
}

TRIVET_INLINE double trivet_erf(double x)
{
    const double size = trivet_abs_f64(x);
    const double t = trivet_choose_double(size > 6.0, 5.0, size - 1.0);
    const double t4 = (t * t) * (t * t);
    double p = (1.04734172125836e-12 * t - 2.9015722184821985e-11) * t + 3.7046146327855096e-10;
    p = p * t4 + trivet_cubic_f64(t, 9.80453735355186e-08, -5.224989461273121e-08,
                                  1.4977746320680482e-08, -2.8788019227907187e-09);
    p = p * t4 + trivet_cubic_f64(t, -2.7158262973798465e-05, 9.607755628773553e-06,
                                  -2.058619048549794e-06, 1.4200175830739585e-07);
    p = p * t4 + trivet_cubic_f64(t, 0.010033825383799166, -0.001977902618657484,
                                  0.00023732266496094296, 2.627741051863451e-05);
    p = p * t4 + trivet_cubic_f64(t, -1.8496055099332482, -2.6389675142347904, -0.8431072563586063,
                                  -0.04156109804289497);
    const double large = 1.0 - trivet_exp_joined_f64(trivet_exp_parts_of_f64(p, -0.0));
    return trivet_with_sign_f64(trivet_choose_double(size < 1.0, trivet_small_erf_f64(size), large),
                                x);
}

#undef erf
#define erf(x) trivet_erf(x)

#endif
