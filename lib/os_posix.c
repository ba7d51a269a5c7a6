#include "config.h"

#include "lib/os.h"

#include <dlfcn.h>
#include <limits.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum {
    VECTOR_ALIGNMENT = 64,
    HUGE_PAGE = 2 << 20
};

void trivet_os_lock(trivet_mutex *mutex)
{
    pthread_mutex_lock(mutex);
}

void trivet_os_unlock(trivet_mutex *mutex)
{
    pthread_mutex_unlock(mutex);
}

void trivet_os_sleep_on(trivet_condition *condition, trivet_mutex *mutex)
{
    pthread_cond_wait(condition, mutex);
}

void trivet_os_wake_one(trivet_condition *condition)
{
    pthread_cond_signal(condition);
}

void trivet_os_wake_all(trivet_condition *condition)
{
    pthread_cond_broadcast(condition);
}

void trivet_os_once(trivet_once *once, void (*function)(void))
{
    pthread_once(once, function);
}

void trivet_os_yield(void)
{
    sched_yield();
}

bool trivet_os_start_thread(trivet_thread *thread, void *(*function)(void *))
{
    sigset_t blocked;
    sigset_t before;
    sigfillset(&blocked);
    /* Faults in a user's kernel must still reach the application's crash handler. */
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    sigdelset(&blocked, SIGFPE);
    sigdelset(&blocked, SIGILL);
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    const bool started = pthread_create(thread, NULL, function, NULL) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

void trivet_os_join_thread(trivet_thread thread)
{
    pthread_join(thread, NULL);
}

void trivet_os_around_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void))
{
    pthread_atfork(before, in_parent, in_child);
}

uint64_t trivet_os_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

size_t trivet_os_cpu_count(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (size_t)CPU_COUNT(&allowed);
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (size_t)online : 1;
}

uint64_t trivet_os_memory_size(void)
{
    const long pages = sysconf(_SC_PHYS_PAGES);
    return pages > 0 ? (uint64_t)pages * (uint64_t)sysconf(_SC_PAGESIZE) : 0;
}

void *trivet_os_allocate(size_t bytes)
{
    const bool is_large = bytes >= 2 * (size_t)HUGE_PAGE;
    void *memory = NULL;
    if (posix_memalign(&memory, is_large ? HUGE_PAGE : VECTOR_ALIGNMENT, bytes) != 0)
        return NULL;
#ifdef MADV_HUGEPAGE
    if (is_large)
        madvise(memory, bytes / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
    return memory;
}

void trivet_os_release(void *memory)
{
    free(memory);
}

void *trivet_os_open_library(const char *name, trivet_reason *why)
{
    void *library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        trivet_say(why, "%s", dlerror());
    return library;
}

trivet_function *trivet_os_find_function(void *library, const char *name)
{
    const union {
        void *object;
        trivet_function *function;
    } symbol = {dlsym(library, name)};
    return symbol.function;
}

void *trivet_os_open_beside_self(const char *relative_path, trivet_reason *why)
{
    char path[PATH_MAX];
#ifdef __GLIBC__
    /* The loader fixed $ORIGIN when it loaded us, so a later chdir cannot mislead it. */
    snprintf(path, sizeof path, "$ORIGIN/%s", relative_path);
    void *library = trivet_os_open_library(path, why);
    if (library || !strstr(why->text, "$ORIGIN"))
        return library;
#endif
    static const char anchor = 0;
    Dl_info self;
    const char *slash = dladdr(&anchor, &self) ? strrchr(self.dli_fname, '/') : NULL;
    /* Never a path from the working directory, where anyone could have put a library. */
    if (!slash || self.dli_fname[0] != '/') {
        trivet_say(why, "%s is not in the folder that holds libtrivet", relative_path);
        return NULL;
    }
    snprintf(path, sizeof path, "%.*s/%s", (int)(slash - self.dli_fname), self.dli_fname,
             relative_path);
    return trivet_os_open_library(path, why);
}
