#ifndef TRIVET_TESTS_RANDOM_H
#define TRIVET_TESTS_RANDOM_H

#include <stddef.h>
#include <stdint.h>

void seed_random(uint64_t seed);
uint64_t random_bits(void);
size_t random_below(size_t limit);

/* In [0, 1). */
double random_unit(void);

#endif
