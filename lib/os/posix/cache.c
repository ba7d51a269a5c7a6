#include "config.h"

#include "lib/os/cache.h"

#include "lib/os/os.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define CACHES_IN_HOME "/Library/Caches"
#define secure_getenv(name) (issetugid() ? NULL : getenv(name))
#else
#define CACHES_IN_HOME "/.cache"
#endif

#define OPEN_PLAINLY (O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW)
#define OWNER_ONLY (S_IRUSR | S_IWUSR)

static bool is_own(const struct stat *facts)
{
    return facts->st_uid == geteuid() && !(facts->st_mode & (S_IWGRP | S_IWOTH));
}

/* A limit on the size of files ends a process that writes past it. That may be a driver, as it
   unpacks a cached program, so under any such limit there is no cache. */
static bool is_file_size_limited(void)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur < TRIVET_MAX_CACHED_FILE_BYTES;
}

/* Not for a set-user-ID program, nor for root in a user's home. -1 if there is none. */
static int open_folder(bool makes_it)
{
    const char *cache = secure_getenv("XDG_CACHE_HOME");
    const bool has_cache = cache && cache[0] == '/';
    const char *base = has_cache ? cache : secure_getenv("HOME");
    char path[PATH_MAX];
    struct stat facts;
    if (!base || base[0] != '/' || is_file_size_limited() ||
        (stat(base, &facts) == 0 ? facts.st_uid != geteuid() : !has_cache) ||
        snprintf(path, sizeof path, "%s%s/trivet", base, has_cache ? "" : CACHES_IN_HOME) >=
            PATH_MAX)
        return -1;
    if (makes_it) {
        char *slash = strrchr(path, '/');
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
        mkdir(path, S_IRWXU);
    }
    const int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0 || (fstat(folder, &facts) == 0 && is_own(&facts)))
        return folder;
    close(folder);
    return -1;
}

static int open_file(const char *name, int flags)
{
    const int folder = open_folder(flags & O_CREAT);
    if (folder < 0)
        return -1;
    const int file = openat(folder, name, flags | OPEN_PLAINLY, OWNER_ONLY);
    close(folder);
    return file;
}

void *trivet_os_read_cache(const char *name, size_t *size)
{
    const int file = open_file(name, O_RDONLY);
    struct stat facts;
    if (file < 0)
        return NULL;
    const bool is_fit = fstat(file, &facts) == 0 && S_ISREG(facts.st_mode) && is_own(&facts) &&
                        facts.st_size > 0 &&
                        (uint64_t)facts.st_size <= TRIVET_MAX_CACHED_FILE_BYTES;
    void *data = is_fit ? malloc((size_t)facts.st_size) : NULL;
    const ssize_t length = data ? read(file, data, (size_t)facts.st_size) : 0;
    close(file);
    *size = length > 0 ? (size_t)length : 0;
    return data;
}

/* Returns the room that the files take, and names the one that was used longest ago. */
static uint64_t survey(int folder, DIR *listing, char oldest[NAME_MAX + 1])
{
    uint64_t total = 0;
    time_t earliest = 0;
    oldest[0] = '\0';
    rewinddir(listing);
    for (const struct dirent *entry; (entry = readdir(listing));) {
        struct stat facts;
        if (fstatat(folder, entry->d_name, &facts, AT_SYMLINK_NOFOLLOW) != 0 ||
            S_ISDIR(facts.st_mode))
            continue;
        total += (uint64_t)facts.st_size + TRIVET_CACHE_BYTES_PER_FILE;
        const time_t used = facts.st_atime > facts.st_mtime ? facts.st_atime : facts.st_mtime;
        if (!oldest[0] || used < earliest) {
            earliest = used;
            snprintf(oldest, NAME_MAX + 1, "%.*s", NAME_MAX, entry->d_name);
        }
    }
    return total;
}

static void make_room(int folder, size_t size)
{
    char oldest[NAME_MAX + 1];
    const int copy = fcntl(folder, F_DUPFD_CLOEXEC, 0);
    DIR *listing = copy < 0 ? NULL : fdopendir(copy);
    while (listing && survey(folder, listing, oldest) + size > TRIVET_CACHE_BYTES &&
           unlinkat(folder, oldest, 0) == 0)
        continue;
    if (listing)
        closedir(listing);
    else if (copy >= 0)
        close(copy);
}

bool trivet_os_write_cache(const char *name, const void *data, size_t size)
{
    static atomic_uint drafts;
    const int folder = size <= TRIVET_MAX_CACHED_FILE_BYTES ? open_folder(true) : -1;
    if (folder < 0)
        return false;
    make_room(folder, size);
    char draft[NAME_MAX + 1];
    snprintf(draft, sizeof draft, "%s.%ld.%u", name, (long)getpid(), drafts++);
    const int file = openat(folder, draft, O_WRONLY | O_CREAT | O_EXCL | OPEN_PLAINLY, OWNER_ONLY);
    bool is_written = file >= 0 && write(file, data, size) == (ssize_t)size;
    is_written =
        file >= 0 && close(file) == 0 && is_written && renameat(folder, draft, folder, name) == 0;
    if (file >= 0 && !is_written)
        unlinkat(folder, draft, 0);
    close(folder);
    return is_written;
}

void trivet_os_remove_cache(const char *name)
{
    const int folder = open_folder(false);
    if (folder < 0)
        return;
    unlinkat(folder, name, 0);
    close(folder);
}

/* The lock is on the file itself, which is made empty if need be. */
intptr_t trivet_os_lock_cache(const char *name, uint64_t deadline)
{
    enum {
        STEP_MICROSECONDS = 20000
    };
    const int file = open_file(name, O_RDWR | O_CREAT);
    while (file >= 0 && flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK &&
           trivet_os_nanoseconds() < deadline)
        usleep(STEP_MICROSECONDS);
    return file;
}

/* Closing alone would leave it locked if the process had forked meanwhile. */
void trivet_os_unlock_cache(intptr_t lock)
{
    if (lock < 0)
        return;
    flock((int)lock, LOCK_UN);
    close((int)lock);
}
