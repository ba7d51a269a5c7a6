/* What a program with ordinary host arrays sees. */
#ifndef TRIVET_BENCH_HOST_H
#define TRIVET_BENCH_HOST_H

#include "bench/common/bench.h"
#include "bench/common/timing.h"

void bench_copies(const devices *d);
void bench_marks(const devices *d);
void bench_overheads(const devices *d);
void bench_routing(const devices *d);
void bench_start_up(const devices *d);

/* Run as "bench --start WHAT", in a fresh process: writes the seconds that it took. WHAT is "bare"
   for a CUDA context, "device" for that of auto, or a selector for a short program. */
int time_one_start(const char *what);

#endif
