/* CUB's selection of the words below 2^31. */
#ifndef TRIVET_BENCH_SELECT_PEERS_H
#define TRIVET_BENCH_SELECT_PEERS_H

#include <trivet/base.h>

TRIVET_BEGIN_DECLARATIONS

/* Each other call takes the result of this one, and is queued on the stream of cuda_peers.h. */
void *cub_open_selection(const uint32_t *words, size_t count);
void cub_close_selection(void *data);
void cub_select_lower_half(void *data);
void cub_select_by_mask(void *data);

TRIVET_END_DECLARATIONS

#endif
