/* Loading shared libraries. */
#include "config.h"

#include "lib/os/os.h"

#include <dlfcn.h>
#include <limits.h>
#include <string.h>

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

bool trivet_os_path_beside_self(char *path, size_t size, const char *relative_path)
{
    static const char anchor = 0;
    char folder[PATH_MAX] = "";
    Dl_info self;
#ifdef __GLIBC__
    /* The loader noted the folder when it loaded us, so a later chdir cannot mislead it. */
    struct link_map *map;
    if (dladdr1(&anchor, &self, (void **)&map, RTLD_DL_LINKMAP) && map->l_name[0])
        dlinfo(map, RTLD_DI_ORIGIN, folder);
#else
    const char *slash = dladdr(&anchor, &self) ? strrchr(self.dli_fname, '/') : NULL;
    if (slash)
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - self.dli_fname), self.dli_fname);
#endif
    /* Never a path from the working directory, where anyone could have put a file. */
    return folder[0] == '/' && (size_t)snprintf(path, size, "%s/%s", folder, relative_path) < size;
}

void *trivet_os_open_beside_self(const char *relative_path, trivet_reason *why)
{
    char path[PATH_MAX];
    if (trivet_os_path_beside_self(path, sizeof path, relative_path))
        return trivet_os_open_library(path, why);
    trivet_say(why, "the folder that holds libtrivet and %s is not known", relative_path);
    return NULL;
}
