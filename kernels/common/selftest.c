#include "kernels/common/selftest.h"

#include <string.h>

enum {
    ODD = 40503 /* multiplying by it shuffles the numbers below LENGTH */
};

void reset_selftest_data(selftest_data *d)
{
    for (uint32_t i = 0; i < LENGTH; i++) {
        const uint32_t row = i / SIDE;
        d->words[i] = (uint32_t)((uint64_t)i * ODD % LENGTH);
        d->floats[i] = (float)(i % SIDE + 2 * row);
    }
    memset(d->word_results, 0xff, sizeof d->word_results);
    memset(d->float_results, 0xff, sizeof d->float_results);
}
