/* CUB's scans, which take peer_operands. */
#ifndef TRIVET_BENCH_SCAN_PEERS_H
#define TRIVET_BENCH_SCAN_PEERS_H

#include <trivet/base.h>

TRIVET_BEGIN_DECLARATIONS

void peer_scan_u32(void *data);
void peer_scan_f32(void *data);

TRIVET_END_DECLARATIONS

#endif
