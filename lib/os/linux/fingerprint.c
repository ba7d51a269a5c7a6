#include "config.h"

#include "lib/os/fingerprint.h"

#ifdef __linux__

#include <dirent.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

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

void trivet_os_hash_version(uint64_t *hash, const char *path)
{
    struct stat facts;
    if (stat(path, &facts) != 0)
        facts = (struct stat){0};
    const int64_t stamp[] = {facts.st_size, facts.st_mtim.tv_sec};
    trivet_hash_bytes(hash, stamp, sizeof stamp);
}

void trivet_os_hash_access(uint64_t *hash, const char *path)
{
    add_access(hash, AT_FDCWD, path);
}

void trivet_os_hash_limits(uint64_t *hash)
{
    struct rlimit limits[5] = {0};
    getrlimit(RLIMIT_AS, &limits[0]);
    getrlimit(RLIMIT_DATA, &limits[1]);
    getrlimit(RLIMIT_NOFILE, &limits[2]);
    getrlimit(RLIMIT_NPROC, &limits[3]);
    getrlimit(RLIMIT_FSIZE, &limits[4]);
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

#else

void trivet_os_hash_version(uint64_t *hash, const char *path)
{
    (void)hash;
    (void)path;
}

void trivet_os_hash_limits(uint64_t *hash)
{
    (void)hash;
}

#endif
