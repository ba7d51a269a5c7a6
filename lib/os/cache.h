/* Files that outlast the process, in a folder of the user's own. Any may be missing or damaged. */
#ifndef TRIVET_LIB_OS_CACHE_H
#define TRIVET_LIB_OS_CACHE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A write first removes the oldest files, so that all stay within the total. */
#define TRIVET_CACHE_BYTES ((uint64_t)256 << 20)
#define TRIVET_MAX_CACHED_FILE_BYTES (TRIVET_CACHE_BYTES / 4)
#define TRIVET_CACHE_BYTES_PER_FILE 4096

/* Memory for the caller to free, or NULL. A file that anyone else could have written is not read.
 */
void *trivet_os_read_cache(const char *name, size_t *size);

/* Readers see the old file or the new one, whole. */
bool trivet_os_write_cache(const char *name, const void *data, size_t size);
void trivet_os_remove_cache(const char *name);

/* Waits until no one else has the name locked, or until the deadline, whichever comes first. */
intptr_t trivet_os_lock_cache(const char *name, uint64_t deadline);
void trivet_os_unlock_cache(intptr_t lock);

#endif
