/* Thrust's gather of u32, which takes peer_operands. The indices are also the table. */
#ifndef TRIVET_BENCH_INDEXING_PEERS_H
#define TRIVET_BENCH_INDEXING_PEERS_H

#include <trivet/base.h>

TRIVET_BEGIN_DECLARATIONS

void peer_gather(void *data);

TRIVET_END_DECLARATIONS

#endif
