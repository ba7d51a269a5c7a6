/**
 * @file
 * Random numbers from Philox4x32-10. None of these calls has flags, and none is for secrets.
 *
 * A seed and a stream name a sequence of 2^64 elements, and out[i] is its element first + i. So a
 * range gives the same numbers however it is split among calls, devices or machines.
 */
#ifndef TRIVET_RANDOM_H
#define TRIVET_RANDOM_H

#include <trivet/array.h>

TRIVET_BEGIN_DECLARATIONS

/**
 * Fills an array with random bits.
 *
 * The numbers are not for secrets. First plus out's length must be at most 2^64.
 *
 * @context
 * @param out Of any integer type.
 * @sequence @noflags @statuses
 */
TRIVET_API trivet_status trivet_random_bits(trivet_context *ctx, trivet_array out, uint64_t seed,
                                            uint64_t stream, uint64_t first, unsigned flags);

/**
 * Fills an array with random numbers from 0 up to, but not including, 1.
 *
 * They are multiples of 2^-24 for f32, and of 2^-53 for f64. The numbers are not for secrets. First
 * plus out's length must be at most 2^64.
 *
 * @context
 * @param out Of f32 or f64.
 * @sequence @noflags @statuses
 */
TRIVET_API trivet_status trivet_random_uniform(trivet_context *ctx, trivet_array out, uint64_t seed,
                                               uint64_t stream, uint64_t first, unsigned flags);

/**
 * Fills an array with normal random numbers, of mean 0 and variance 1.
 *
 * The numbers are not for secrets. First plus out's length must be at most 2^64.
 *
 * @context
 * @param out Of f32 or f64.
 * @sequence @noflags @statuses
 */
TRIVET_API trivet_status trivet_random_normal(trivet_context *ctx, trivet_array out, uint64_t seed,
                                              uint64_t stream, uint64_t first, unsigned flags);

TRIVET_END_DECLARATIONS

#endif
