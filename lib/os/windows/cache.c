/* The cache is under LOCALAPPDATA, which Windows keeps private to the user. */
#include "lib/os/cache.h"

#include "lib/os/os.h"
#include "lib/os/windows/paths.h"

#include <stdlib.h>
#include <wchar.h>

enum {
    MAX_NAME = 128,
    SHARED = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE
};

/* Returns where the name starts in the path, or NULL. */
static wchar_t *find_file(wchar_t path[TRIVET_PATH_SIZE], const char *name, bool makes_folder)
{
    const DWORD room = TRIVET_PATH_SIZE - 2 * MAX_PATH;
    const DWORD length = GetEnvironmentVariableW(L"LOCALAPPDATA", path, room);
    if (length == 0 || length >= room)
        return NULL;
    wcscat(path, L"\\trivet\\");
    if (makes_folder)
        CreateDirectoryW(path, NULL);
    wchar_t *end = path + wcslen(path);
    return MultiByteToWideChar(CP_UTF8, 0, name, -1, end, MAX_NAME) > 0 ? end : NULL;
}

void *trivet_os_read_cache(const char *name, size_t *size)
{
    wchar_t path[TRIVET_PATH_SIZE];
    if (!find_file(path, name, false))
        return NULL;
    HANDLE file = CreateFileW(path, GENERIC_READ, SHARED, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    DWORD length = GetFileSize(file, NULL);
    void *data = length > 0 && length <= TRIVET_MAX_CACHED_FILE_BYTES ? malloc(length) : NULL;
    *size = data && ReadFile(file, data, length, &length, NULL) ? length : 0;
    CloseHandle(file);
    return data;
}

/* Returns whether it removed the oldest file, for want of room. */
static bool evict(size_t size)
{
    wchar_t path[TRIVET_PATH_SIZE];
    wchar_t *name = find_file(path, "*", false);
    WIN32_FIND_DATAW found;
    WIN32_FIND_DATAW oldest = {0};
    uint64_t total = size;
    HANDLE listing = name ? FindFirstFileW(path, &found) : INVALID_HANDLE_VALUE;
    if (listing == INVALID_HANDLE_VALUE)
        return false;
    do {
        if (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)
            continue;
        total += (uint64_t)found.nFileSizeLow + TRIVET_CACHE_BYTES_PER_FILE;
        if (!oldest.cFileName[0] ||
            CompareFileTime(&found.ftLastWriteTime, &oldest.ftLastWriteTime) < 0)
            oldest = found;
    } while (FindNextFileW(listing, &found));
    FindClose(listing);
    wcscpy(name, oldest.cFileName);
    return total > TRIVET_CACHE_BYTES && DeleteFileW(path);
}

bool trivet_os_write_cache(const char *name, const void *data, size_t size)
{
    wchar_t path[TRIVET_PATH_SIZE];
    wchar_t draft[TRIVET_PATH_SIZE];
    char draft_name[MAX_NAME];
    snprintf(draft_name, sizeof draft_name, "%s.%lu", name, GetCurrentThreadId());
    if (size > TRIVET_MAX_CACHED_FILE_BYTES || !find_file(path, name, true) ||
        !find_file(draft, draft_name, false))
        return false;
    while (evict(size))
        continue;
    HANDLE file = CreateFileW(draft, GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, 0, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    DWORD length;
    bool is_written = WriteFile(file, data, (DWORD)size, &length, NULL) && length == size;
    CloseHandle(file);
    is_written = is_written && MoveFileExW(draft, path, MOVEFILE_REPLACE_EXISTING);
    if (!is_written)
        DeleteFileW(draft);
    return is_written;
}

void trivet_os_remove_cache(const char *name)
{
    wchar_t path[TRIVET_PATH_SIZE];
    if (find_file(path, name, false))
        DeleteFileW(path);
}

/* The lock is a file that is not shared, and goes when it is closed. */
intptr_t trivet_os_lock_cache(const char *name, uint64_t deadline)
{
    enum {
        STEP_MILLISECONDS = 20
    };
    wchar_t path[TRIVET_PATH_SIZE];
    if (!find_file(path, name, true))
        return (intptr_t)INVALID_HANDLE_VALUE;
    wcscat(path, L".lock");
    for (;; Sleep(STEP_MILLISECONDS)) {
        HANDLE file =
            CreateFileW(path, GENERIC_WRITE, 0, NULL, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, NULL);
        if (file != INVALID_HANDLE_VALUE || GetLastError() != ERROR_SHARING_VIOLATION ||
            trivet_os_nanoseconds() >= deadline)
            return (intptr_t)file;
    }
}

void trivet_os_unlock_cache(intptr_t lock)
{
    if (lock != (intptr_t)INVALID_HANDLE_VALUE)
        CloseHandle((HANDLE)lock); /* NOLINT(performance-no-int-to-ptr): it was one */
}
