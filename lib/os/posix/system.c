/* Threads, time and memory. */
#include "config.h"

#include "lib/os/os.h"

#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>
#if defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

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

static bool start_thread(trivet_thread *thread, void *(*function)(void *), void *data,
                         size_t min_stack_bytes)
{
    pthread_attr_t attributes;
    size_t stack_bytes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    if (pthread_attr_getstacksize(&attributes, &stack_bytes) == 0 && stack_bytes < min_stack_bytes)
        pthread_attr_setstacksize(&attributes, min_stack_bytes);
    sigset_t blocked;
    sigset_t before;
    sigfillset(&blocked);
    /* Faults in a user's kernel must still reach the application's crash handler. */
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    sigdelset(&blocked, SIGFPE);
    sigdelset(&blocked, SIGILL);
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    const bool started = pthread_create(thread, &attributes, function, data) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return started;
}

bool trivet_os_start_thread(trivet_thread *thread, void *(*function)(void *))
{
    return start_thread(thread, function, NULL, TRIVET_OS_STACK_BYTES);
}

typedef struct task {
    void (*function)(void *data);
    void *data;
} task;

static void *run_task(void *data)
{
    const task *t = data;
    t->function(t->data);
    return NULL;
}

bool trivet_os_run_on_thread(void (*function)(void *data), void *data, size_t extra_stack_bytes)
{
    /* macOS takes only whole pages. */
    const size_t stack_bytes =
        (extra_stack_bytes / TRIVET_OS_STACK_BYTES + 2) * TRIVET_OS_STACK_BYTES;
    trivet_thread thread;
    task t = {function, data};
    if (!start_thread(&thread, run_task, &t, stack_bytes))
        return false;
    trivet_os_join_thread(thread);
    return true;
}

void trivet_os_join_thread(trivet_thread thread)
{
    pthread_join(thread, NULL);
}

bool trivet_os_allow_cancelling(bool is_allowed)
{
    int before;
    pthread_setcancelstate(is_allowed ? PTHREAD_CANCEL_ENABLE : PTHREAD_CANCEL_DISABLE, &before);
    return before == PTHREAD_CANCEL_ENABLE;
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

uint64_t trivet_os_memory_size(void)
{
    const long pages = sysconf(_SC_PHYS_PAGES);
    return pages > 0 ? (uint64_t)pages * (uint64_t)sysconf(_SC_PAGESIZE) : 0;
}

bool trivet_os_has_arm_dot(void)
{
#if defined(__aarch64__) && defined(__linux__)
    const unsigned long asimddp = 1UL << 20; /* older headers lack its name */
    return (getauxval(AT_HWCAP) & asimddp) != 0;
#else
    return false;
#endif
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

static long generation = 1;

static void note_fork(void)
{
    generation++;
}

static void count_forks(void)
{
    pthread_atfork(NULL, NULL, note_fork);
}

long trivet_os_process(void)
{
    static trivet_once once = TRIVET_ONCE_INIT;
    trivet_os_once(&once, count_forks);
    return generation;
}
