/* Fingerprints of the machine, which tell when a cached answer is stale. */
#ifndef TRIVET_LIB_OS_FINGERPRINT_H
#define TRIVET_LIB_OS_FINGERPRINT_H

#include "lib/base/hash.h"

#include <stdbool.h>

/* These two add nothing but on Linux. The first is a file's size and date, which a faithful copy
   shares. The second is the process's limits on memory, files and threads. */
void trivet_os_hash_version(uint64_t *hash, const char *path);
void trivet_os_hash_limits(uint64_t *hash);

/* Only Linux has the rest: when a file last changed; whether this process may open it; and both,
   for all in a folder. */
void trivet_os_hash_file(uint64_t *hash, const char *path);
void trivet_os_hash_access(uint64_t *hash, const char *path);
void trivet_os_hash_folder(uint64_t *hash, const char *path);

#endif
