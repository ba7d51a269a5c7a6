/* The one pool of worker threads that all contexts share. Workers start when first needed. */
#ifndef TRIVET_LIB_BACKEND_CPU_WORKERS_H
#define TRIVET_LIB_BACKEND_CPU_WORKERS_H

#include <stdbool.h>
#include <stddef.h>

enum {
    TRIVET_MAX_THREADS = 1024
};

/* Each open context is a member. The last to leave stops the workers. */
void trivet_retain_workers(void);
void trivet_release_workers(void);

/* Thread is below the number of threads asked for, and no two running parts share it. */
typedef void trivet_part(void *data, size_t first, size_t end, size_t thread);

/* Calls part on each run of step in [0, count), and returns when all are done. The caller works
   too, so this succeeds with fewer threads or none. Runs start in ascending order, so one may
   wait for an earlier one. */
void trivet_parallel(size_t threads, size_t count, size_t step, trivet_part *part, void *data);

/* One step of such a wait. Spins starts at 0, and now and then this lets another thread run. */
void trivet_spin(unsigned *spins);

/* Calls a function whose variables take this much stack: on a thread of its own, if the caller's
   might be too small. False if that could not be started. */
bool trivet_run_with_stack(size_t bytes, void (*function)(void *data), void *data);

#endif
