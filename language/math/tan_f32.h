/* The tangent of a float. */

TRIVET_INLINE float trivet_tanf(float x)
{
    const trivet_angle angle = trivet_reduce_angle(trivet_abs(x));
    const float z = angle.rest * angle.rest;
    float p = 0.00441281684f;
    p = p * z + 9.81727044e-06f;
    p = p * z + 0.0109043131f;
    p = p * z + 0.0212529171f;
    p = p * z + 0.0540663488f;
    p = p * z + 0.133325964f;
    p = p * z + 0.333333522f;
    const float tangent = angle.rest + angle.rest * z * p;
    return trivet_flip(
        trivet_choose((int)(angle.quarters & 1), trivet_divf(-1.0f, tangent), tangent),
        trivet_bits_of(x));
}

#undef tanf
#define tanf(x) trivet_tanf(x)
