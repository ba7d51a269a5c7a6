/* Loading shared libraries. */
#include "config.h"

#include "lib/os/os.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <link.h>
#endif

void *trivet_os_open_library(const char *name, trivet_reason *why)
{
    void *library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        trivet_say(why, "%s", dlerror());
    return library;
}

trivet_os_function *trivet_os_find_function(void *library, const char *name)
{
    const union {
        void *object;
        trivet_os_function *function;
    } symbol = {dlsym(library, name)};
    return symbol.function;
}

/* The path by which the loader found libtrivet. Never one from the working directory, where anyone
   could have put a file. */
static bool find_self(char path[PATH_MAX])
{
    static const char anchor = 0;
    Dl_info self;
#ifdef __GLIBC__
    /* The loader noted the folder when it loaded us, so a later chdir cannot mislead it. */
    char folder[PATH_MAX] = "";
    struct link_map *map;
    if (!dladdr1(&anchor, &self, (void **)&map, RTLD_DL_LINKMAP) || !map->l_name[0])
        return false;
    dlinfo(map, RTLD_DI_ORIGIN, folder);
    const char *slash = strrchr(map->l_name, '/');
    return folder[0] == '/' &&
           snprintf(path, PATH_MAX, "%s/%s", folder, slash ? slash + 1 : map->l_name) < PATH_MAX;
#else
    return dladdr(&anchor, &self) && self.dli_fname[0] == '/' &&
           snprintf(path, PATH_MAX, "%s", self.dli_fname) < PATH_MAX;
#endif
}

static bool path_beside(char *path, size_t size, const char *file, const char *relative_path)
{
    const int folder_length = (int)(strrchr(file, '/') - file);
    return (size_t)snprintf(path, size, "%.*s/%s", folder_length, file, relative_path) < size;
}

bool trivet_os_path_beside_self(char *path, size_t size, const char *relative_path)
{
    char self[PATH_MAX];
    char real[PATH_MAX];
    if (!find_self(self) || !path_beside(path, size, self, relative_path))
        return false;
    return access(path, F_OK) == 0 || !realpath(self, real) ||
           path_beside(path, size, real, relative_path);
}

bool trivet_os_path_of_self(char *path, size_t size)
{
    char self[PATH_MAX];
    return find_self(self) && (size_t)snprintf(path, size, "%s", self) < size;
}

void *trivet_os_open_file(const char *path, trivet_reason *why)
{
    return trivet_os_open_library(path, why);
}

bool trivet_os_path_of_function(char *path, size_t size, trivet_os_function *function)
{
    const union {
        trivet_os_function *function;
        void *object;
    } symbol = {function};
    Dl_info holder;
    return dladdr(symbol.object, &holder) && holder.dli_fname && holder.dli_fname[0] == '/' &&
           (size_t)snprintf(path, size, "%s", holder.dli_fname) < size;
}

void *trivet_os_open_beside_self(const char *relative_path, trivet_reason *why)
{
    char path[PATH_MAX];
    if (trivet_os_path_beside_self(path, sizeof path, relative_path))
        return trivet_os_open_library(path, why);
    trivet_say(why, "the folder that holds libtrivet and %s is not known", relative_path);
    return NULL;
}
