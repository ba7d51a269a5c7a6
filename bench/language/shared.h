/* One item's arithmetic, for the direct kernels. With the language's math.h, trigonometry.h and
   random.h before it, this is valid C, CUDA and OpenCL C. */

#ifndef NORMALS
#define NORMALS trivet_normals_of
#define EXP trivet_expf
#define MAX trivet_fmaxf
#endif

#define DIRECT_TILE 256

TRIVET_INLINE float direct_payoff(float spot, float strike, float drift, float spread, float normal)
{
    return MAX(spot * EXP(drift + spread * normal) - strike, 0.0f);
}

TRIVET_INLINE float direct_paths(int i, float spot, float strike, float rate, float volatility,
                                 float years)
{
    const float drift = (rate - 0.5f * volatility * volatility) * years;
    const float spread = volatility * sqrtf(years);
    const trivet_random_words random = trivet_philox(1, (uint64_t)i, 0);
    const trivet_pair a = NORMALS(random.word[0], random.word[1]);
    const trivet_pair b = NORMALS(random.word[2], random.word[3]);
    return 0.25f * EXP(-rate * years) *
           (direct_payoff(spot, strike, drift, spread, a.first) +
            direct_payoff(spot, strike, drift, spread, a.second) +
            direct_payoff(spot, strike, drift, spread, b.first) +
            direct_payoff(spot, strike, drift, spread, b.second));
}

TRIVET_INLINE float direct_pull(float dx, float dy, float dz, float mass, float softening)
{
    const float square = dx * dx + dy * dy + dz * dz + softening;
    return mass / (square * sqrtf(square));
}
