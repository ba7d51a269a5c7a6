#include "config.h"

#include "tools/opencl-helper/inputs.h"

#ifdef __linux__

#include <link.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static trivet_opencl_inputs seen;
static bool has_overflowed;

static void add_line(const char *sign, const char *text)
{
    char line[1024];
    const size_t length = (size_t)snprintf(line, sizeof line, "%s%s\n", sign, text);
    pthread_mutex_lock(&mutex);
    const size_t used = strlen(seen.lines);
    if (length >= sizeof line || used + length + 1 >= sizeof seen.lines)
        has_overflowed = true;
    else if (!strstr(seen.lines, line))
        memcpy(seen.lines + used, line, length);
    pthread_mutex_unlock(&mutex);
}

/* Drivers call this in place of the C library's. Each vendor has variables of its own that show
   or hide devices, and no list of them would stay whole. */
__attribute__((visibility("default"))) char *getenv(const char *name)
{
    const size_t length = strlen(name);
    add_line("$", name);
    for (char **entry = environ; entry && *entry; entry++) {
        if (strncmp(*entry, name, length) == 0 && (*entry)[length] == '=')
            return *entry + length + 1;
    }
    return NULL;
}

__attribute__((visibility("default"))) char *secure_getenv(const char *name)
{
    return getuid() == geteuid() && getgid() == getegid() ? getenv(name) : NULL;
}

static int add_library(struct dl_phdr_info *library, size_t size, void *unused)
{
    (void)size;
    (void)unused;
    if (strchr(library->dlpi_name, '/'))
        add_line("", library->dlpi_name);
    return 0;
}

void list_inputs(trivet_opencl_inputs *inputs)
{
    dl_iterate_phdr(add_library, NULL);
    pthread_mutex_lock(&mutex);
    if (!has_overflowed)
        *inputs = seen;
    pthread_mutex_unlock(&mutex);
}

#else

void list_inputs(trivet_opencl_inputs *inputs)
{
    (void)inputs;
}

#endif
