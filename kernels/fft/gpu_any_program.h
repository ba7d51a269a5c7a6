/* Any instruction. Each type has programs of its own, with and without Bluestein's method, since
   the time that a first call waits for one grows with its size. */
#define IS_FOR_POWERS 0
/* Each of these needs those before it. */
/* clang-format off */
#include "kernels/fft/gpu_points.h"
#include "kernels/fft/butterflies.h"
#include "kernels/fft/gpu_tile.h"
#include "kernels/fft/gpu_stages.h"
#include "kernels/fft/gpu_moves.h"
/* clang-format on */

#define STAGE_CASE(radix)                                                                          \
    case radix:                                                                                    \
        if (!IS_FOR_PADDED || can_be_padded(radix))                                                \
            take_butterflies(own, now, radix);                                                     \
        break;

HELPER void take_any(const tile *own, const fft_instruction *now)
{
    if (now->kind != FFT_STAGES) {
        take_move(own, now);
        return;
    }
#if TRIVET_REGISTERS >= FFT_MANY_REGISTERS && !defined(TRIVET_PLAIN)
    switch (now->count) {
        FOR_EACH_RADIX(STAGE_CASE)
    }
#else
    /* Other drivers can take minutes to compile the loads and stores of each radix apart. */
    take_butterflies(own, now, now->count);
#endif
}

#define GROUP_BOUND (TRIVET_CUDA ? FFT_MAX_GROUP(T_BITS / 8) : FFT_FIXED_GROUP)
