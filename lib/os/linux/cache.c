#include "config.h"

#include "lib/os/cache.h"

#ifdef __linux__

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

/* Not for a set-user-ID program, nor for root in a user's home. */
static bool find_file(char path[PATH_MAX], const char *name)
{
    const char *cache = secure_getenv("XDG_CACHE_HOME");
    const bool has_cache = cache && cache[0] == '/';
    const char *base = has_cache ? cache : secure_getenv("HOME");
    struct stat facts;
    return base && base[0] == '/' &&
           (stat(base, &facts) != 0 ? has_cache : facts.st_uid == geteuid()) &&
           snprintf(path, PATH_MAX, "%s%s/trivet/%s", base, has_cache ? "" : "/.cache", name) <
               PATH_MAX;
}

size_t trivet_os_read_cache(const char *name, void *data, size_t size)
{
    char path[PATH_MAX];
    const int file =
        find_file(path, name) ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW) : -1;
    if (file < 0)
        return 0;
    const ssize_t length = read(file, data, size);
    close(file);
    return length > 0 ? (size_t)length : 0;
}

/* The cache folder, and ours in it. */
static void make_folders(char *path)
{
    char *ours_ends = strrchr(path, '/');
    *ours_ends = '\0';
    char *cache_ends = strrchr(path, '/');
    *cache_ends = '\0';
    mkdir(path, S_IRWXU);
    *cache_ends = '/';
    mkdir(path, S_IRWXU);
    *ours_ends = '/';
}

/* In place, with no temporary file to leave behind. */
void trivet_os_write_cache(const char *name, const void *data, size_t size)
{
    char path[PATH_MAX];
    if (!find_file(path, name))
        return;
    make_folders(path);
    const int file =
        open(path, O_WRONLY | O_CREAT | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW, S_IRUSR | S_IWUSR);
    if (file < 0)
        return;
    if (write(file, data, size) < 0)
        unlink(path);
    close(file);
}

void trivet_os_remove_cache(const char *name)
{
    char path[PATH_MAX];
    if (find_file(path, name))
        unlink(path);
}

static void add_file(uint64_t *hash, int folder, const char *path)
{
    struct stat facts;
    if (fstatat(folder, path, &facts, 0) != 0)
        facts = (struct stat){0};
    const int64_t stamp[] = {(int64_t)facts.st_ino, facts.st_size, facts.st_ctim.tv_sec,
                             facts.st_ctim.tv_nsec};
    trivet_hash_bytes(hash, stamp, sizeof stamp);
}

/* Groups, access lists and a container's device rules all show in this. */
static void add_access(uint64_t *hash, int folder, const char *path)
{
    const bool can_open = faccessat(folder, path, R_OK | W_OK, 0) == 0;
    trivet_hash_bytes(hash, &can_open, sizeof can_open);
}

void trivet_os_hash_file(uint64_t *hash, const char *path)
{
    add_file(hash, AT_FDCWD, path);
}

void trivet_os_hash_access(uint64_t *hash, const char *path)
{
    add_access(hash, AT_FDCWD, path);
}

void trivet_os_hash_limits(uint64_t *hash)
{
    struct rlimit limits[4] = {0};
    getrlimit(RLIMIT_AS, &limits[0]);
    getrlimit(RLIMIT_DATA, &limits[1]);
    getrlimit(RLIMIT_NOFILE, &limits[2]);
    getrlimit(RLIMIT_NPROC, &limits[3]);
    trivet_hash_bytes(hash, limits, sizeof limits);
}

void trivet_os_hash_folder(uint64_t *hash, const char *path)
{
    DIR *folder = path ? opendir(path) : NULL;
    if (path)
        add_file(hash, AT_FDCWD, path);
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (entry->d_name[0] == '.')
            continue;
        add_file(hash, dirfd(folder), entry->d_name);
        add_access(hash, dirfd(folder), entry->d_name);
    }
    closedir(folder);
}

#endif
