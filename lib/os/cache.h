/* Small files that outlast the process, and fingerprints of the machine that tell when one is
   stale. Only Linux has them. */
#ifndef TRIVET_LIB_OS_CACHE_H
#define TRIVET_LIB_OS_CACHE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The name is of a file in the user's cache folder. Reading gives the bytes read, or 0. A file may
   be torn, and writing may do nothing. */
size_t trivet_os_read_cache(const char *name, void *data, size_t size);
void trivet_os_write_cache(const char *name, const void *data, size_t size);
void trivet_os_remove_cache(const char *name);

#define TRIVET_EMPTY_HASH UINT64_C(0xcbf29ce484222325)

/* FNV-1a. */
static inline void trivet_hash_bytes(uint64_t *hash, const void *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        *hash = (*hash ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
}

/* When a file last changed; whether this process may open it; and both, for all in a folder. */
void trivet_os_hash_file(uint64_t *hash, const char *path);
void trivet_os_hash_access(uint64_t *hash, const char *path);
void trivet_os_hash_folder(uint64_t *hash, const char *path);

/* The process's limits on memory, files and threads. */
void trivet_os_hash_limits(uint64_t *hash);

#endif
