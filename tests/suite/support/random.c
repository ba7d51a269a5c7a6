/* SplitMix64. */
#include "tests/suite/support/random.h"

static uint64_t state;

void seed_random(uint64_t seed)
{
    state = seed;
}

uint64_t random_bits(void)
{
    uint64_t bits = state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

size_t random_below(size_t limit)
{
    return (size_t)(random_bits() % limit);
}

double random_unit(void)
{
    return (double)(random_bits() >> 11) * 0x1p-53;
}
