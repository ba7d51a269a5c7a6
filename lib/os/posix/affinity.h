#ifndef TRIVET_LIB_OS_POSIX_AFFINITY_H
#define TRIVET_LIB_OS_POSIX_AFFINITY_H

#include <stddef.h>
#include <sys/types.h>

/* The number of CPUs that some thread of this process may use, or that OpenMP has places on. */
size_t trivet_os_allowed_by_affinity(void);

/* Gives a child all of this process's CPUs. */
void trivet_os_spread_process(pid_t child);

#endif
