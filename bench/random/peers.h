/* cuRAND's Philox generator. Each fill takes peer_operands. */
#ifndef TRIVET_BENCH_RANDOM_PEERS_H
#define TRIVET_BENCH_RANDOM_PEERS_H

#include <stdbool.h>
#include <trivet/base.h>

TRIVET_BEGIN_DECLARATIONS

bool curand_is_present(void);
void curand_fill_uniform(void *data);
void curand_fill_normal(void *data);

TRIVET_END_DECLARATIONS

#endif
