/* Peers that are opened at run time, so that building needs none of them, and one that is absent
   is a printed skip. */
#ifndef TRIVET_BENCH_COMMON_PEER_LIBRARY_H
#define TRIVET_BENCH_COMMON_PEER_LIBRARY_H

/* Opens the first of the files that loads; the list ends with NULL. NULL if none does. */
void *open_peer(const char *title, const char *const *files);

/* Before OpenBLAS is opened. Its idle threads then spin for 2 ms, and not through our turn. */
void shorten_openblas_spinning(void);

/* Sets the function pointer at slot, or stops the benchmark. */
void find_function(void *slot, void *library, const char *name);

/* Stops the benchmark if a peer's status is not 0. */
void peer_must(int status);

/* Waits for all work in this thread's CUDA context. */
void wait_for_cuda(void *unused);

#endif
