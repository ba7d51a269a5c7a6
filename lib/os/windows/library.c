/* Loading DLLs. No search takes in the working directory or PATH, where anyone could put a file. */
#include "lib/os/os.h"
#include "lib/os/windows/paths.h"

#include <string.h>

static void explain_failure(const char *name, DWORD error, trivet_reason *why)
{
    wchar_t wide[256] = L"";
    char text[3 * ARRAYSIZE(wide)] = "";
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL,
                                  error, 0, wide, ARRAYSIZE(wide), NULL);
    while (length > 0 && wcschr(L". \r\n", wide[length - 1]))
        wide[--length] = L'\0';
    trivet_narrow(text, sizeof text, wide);
    trivet_say(why, "%s: %s, error %lu", name, text, error);
}

static void *load(const char *name, DWORD places, trivet_reason *why)
{
    wchar_t wide[TRIVET_PATH_SIZE];
    DWORD mode;
    /* Or a damaged file would put up a dialogue box. */
    SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode);
    HMODULE library = trivet_widen(wide, name) ? LoadLibraryExW(wide, NULL, places) : NULL;
    const DWORD error = GetLastError();
    SetThreadErrorMode(mode, NULL);
    if (library)
        return library;
    /* Windows gives the one error for a DLL and for those that it needs. */
    if (error == ERROR_MOD_NOT_FOUND && (places & LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR) &&
        GetFileAttributesW(wide) != INVALID_FILE_ATTRIBUTES)
        trivet_say(why, "%s needs a DLL that is not beside it", name);
    else
        explain_failure(name, error, why);
    return NULL;
}

void *trivet_os_open_library(const char *name, trivet_reason *why)
{
    return load(name, LOAD_LIBRARY_SEARCH_SYSTEM32, why);
}

trivet_os_function *trivet_os_find_function(void *library, const char *name)
{
    return (trivet_os_function *)GetProcAddress(library, name);
}

bool trivet_os_path_of_self(char *path, size_t size)
{
    static const wchar_t anchor = 0;
    wchar_t wide[TRIVET_PATH_SIZE];
    HMODULE self;
    if (!GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS |
                                GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                            &anchor, &self))
        return false;
    const DWORD length = GetModuleFileNameW(self, wide, TRIVET_PATH_SIZE);
    return length > 0 && length < TRIVET_PATH_SIZE && trivet_narrow(path, size, wide);
}

bool trivet_os_path_of_function(char *path, size_t size, trivet_os_function *function)
{
    (void)path;
    (void)size;
    (void)function;
    return false;
}

bool trivet_os_path_beside_self(char *path, size_t size, const char *relative_path)
{
    if (!trivet_os_path_of_self(path, size))
        return false;
    char *name = strrchr(path, '\\') + 1;
    const size_t room = size - (size_t)(name - path);
    if ((size_t)snprintf(name, room, "%s", relative_path) >= room)
        return false;
    for (char *slash = strchr(name, '/'); slash; slash = strchr(slash, '/'))
        *slash = '\\';
    return true;
}

/* What it needs is looked for beside it, then beside the program, and then in System32. */
void *trivet_os_open_file(const char *path, trivet_reason *why)
{
    return load(path, LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR | LOAD_LIBRARY_SEARCH_DEFAULT_DIRS, why);
}

void *trivet_os_open_beside_self(const char *relative_path, trivet_reason *why)
{
    char path[TRIVET_PATH_SIZE];
    if (trivet_os_path_beside_self(path, sizeof path, relative_path))
        return trivet_os_open_file(path, why);
    trivet_say(why, "the folder that holds libtrivet and %s is not known", relative_path);
    return NULL;
}
