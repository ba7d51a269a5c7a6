/* Random numbers from Philox4x32-10. None of these calls has flags, and none is for secrets.

   A seed and a stream name a sequence of 2^64 elements, and out[i] is its element first + i. So a
   range gives the same numbers however it is split among calls, devices or machines. */
#ifndef TRIVET_RANDOM_H
#define TRIVET_RANDOM_H

#include <trivet/array.h>

TRIVET_BEGIN_DECLARATIONS

/* Every bit random, for any integer type. */
TRIVET_API trivet_status trivet_random_bits(trivet_context *ctx, trivet_array out, uint64_t seed,
                                            uint64_t stream, uint64_t first, unsigned flags);

/* In [0, 1): multiples of 2^-24 for f32, and of 2^-53 for f64. */
TRIVET_API trivet_status trivet_random_uniform(trivet_context *ctx, trivet_array out, uint64_t seed,
                                               uint64_t stream, uint64_t first, unsigned flags);

/* With mean 0 and variance 1, for f32 and f64. */
TRIVET_API trivet_status trivet_random_normal(trivet_context *ctx, trivet_array out, uint64_t seed,
                                              uint64_t stream, uint64_t first, unsigned flags);

TRIVET_END_DECLARATIONS

#endif
