/* The contenders that Trivet is timed beside. */
#ifndef TRIVET_BENCH_SWEEP_PEERS_H
#define TRIVET_BENCH_SWEEP_PEERS_H

#include "bench/sweep/side.h"

TRIVET_BEGIN_DECLARATIONS

/* CUB, Thrust and cuRAND, on the arrays and the stream of a CUDA context. */
double time_cuda_peer(const sweep_side *side, int calls);

/* Gives NumPy's version, or NULL if it cannot be started. */
const char *start_numpy(void);
double time_numpy(const sweep_side *side, int calls);

double time_highway(const sweep_side *side, int calls);

TRIVET_END_DECLARATIONS

#endif
