/* CUB's histogram of bytes, which takes peer_operands. */
#ifndef TRIVET_BENCH_HISTOGRAM_PEERS_H
#define TRIVET_BENCH_HISTOGRAM_PEERS_H

#include <trivet/base.h>

TRIVET_BEGIN_DECLARATIONS

void peer_histogram(void *data);

TRIVET_END_DECLARATIONS

#endif
