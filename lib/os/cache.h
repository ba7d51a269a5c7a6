/* Small files that outlast the process, and fingerprints of the machine that tell when one is
   stale. Only Linux has them. */
#ifndef TRIVET_LIB_OS_CACHE_H
#define TRIVET_LIB_OS_CACHE_H

#include "lib/base/hash.h"

#include <stdbool.h>

/* The name is of a file in the user's cache folder. Reading gives the bytes read, or 0. A file may
   be torn, and writing may do nothing. */
size_t trivet_os_read_cache(const char *name, void *data, size_t size);
void trivet_os_write_cache(const char *name, const void *data, size_t size);
void trivet_os_remove_cache(const char *name);

/* When a file last changed; whether this process may open it; and both, for all in a folder. */
void trivet_os_hash_file(uint64_t *hash, const char *path);
void trivet_os_hash_access(uint64_t *hash, const char *path);
void trivet_os_hash_folder(uint64_t *hash, const char *path);

/* The process's limits on memory, files and threads. */
void trivet_os_hash_limits(uint64_t *hash);

#endif
