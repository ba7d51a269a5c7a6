/* Every call that the library makes to the operating system. lib/os has a folder for each kind. */
#ifndef TRIVET_LIB_OS_OS_H
#define TRIVET_LIB_OS_OS_H

#include "lib/base/reason.h"

#include <stdbool.h>

#ifdef _WIN32

/* Each is one pointer to Windows, and saying so keeps its header out of the rest. */
typedef struct {
    void *state;
} trivet_mutex, trivet_condition, trivet_once;
typedef void *trivet_thread;

/* clang-format off */
#define TRIVET_MUTEX_INIT {NULL}
#define TRIVET_CONDITION_INIT {NULL}
#define TRIVET_ONCE_INIT {NULL}
/* clang-format on */

#else

#include <pthread.h>

typedef pthread_mutex_t trivet_mutex;
typedef pthread_cond_t trivet_condition;
typedef pthread_once_t trivet_once;
typedef pthread_t trivet_thread;

#define TRIVET_MUTEX_INIT PTHREAD_MUTEX_INITIALIZER
#define TRIVET_CONDITION_INIT PTHREAD_COND_INITIALIZER
#define TRIVET_ONCE_INIT PTHREAD_ONCE_INIT

#endif

void trivet_os_lock(trivet_mutex *mutex);
void trivet_os_unlock(trivet_mutex *mutex);
void trivet_os_sleep_on(trivet_condition *condition, trivet_mutex *mutex);
void trivet_os_wake_one(trivet_condition *condition);
void trivet_os_wake_all(trivet_condition *condition);
void trivet_os_once(trivet_once *once, void (*function)(void));
void trivet_os_yield(void);

/* The thread takes no signals: they are the application's. Kernels keep their local memory on its
   stack, which has at least this size; musl's and macOS's defaults are far smaller. */
#define TRIVET_OS_STACK_BYTES ((size_t)8 << 20)
bool trivet_os_start_thread(trivet_thread *thread, void *(*function)(void *));
void trivet_os_join_thread(trivet_thread thread);

/* Runs the function on such a thread, with this much more stack, and waits for it. */
bool trivet_os_run_on_thread(void (*function)(void *data), void *data, size_t extra_stack_bytes);

/* Gives the threads all the process's CPUs, whatever they inherited from the one that made them. */
void trivet_os_spread_threads(const trivet_thread *threads, size_t count);

/* Runs the function with all the process's CPUs, for the sake of the threads that it starts. */
void trivet_os_run_unpinned(void (*function)(void *data), void *data);

/* For the calling thread. Returns whether it was allowed before. */
bool trivet_os_allow_cancelling(bool is_allowed);

void trivet_os_around_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void));

uint64_t trivet_os_nanoseconds(void);

/* The CPUs that this process may use: at least 1. */
size_t trivet_os_cpu_count(void);
uint64_t trivet_os_memory_size(void);

/* Only the system can tell whether an Arm CPU has the dot product of bytes. */
bool trivet_os_has_arm_dot(void);

/* Aligned for any vector, and in huge pages when large. NULL if there is no memory. */
void *trivet_os_allocate(size_t bytes);
void trivet_os_release(void *memory);

/* Opens one of the system's libraries. They stay loaded: drivers do not survive being unloaded.
   NULL on failure. */
typedef void trivet_os_function(void);
void *trivet_os_open_library(const char *name, trivet_reason *why);
trivet_os_function *trivet_os_find_function(void *library, const char *name);

/* These take a path from the folder that holds libtrivet. If that is a link, and nothing has the
   path there, it is from the real file's folder. On Windows, paths are UTF-8. */
bool trivet_os_path_beside_self(char *path, size_t size, const char *relative_path);
void *trivet_os_open_beside_self(const char *relative_path, trivet_reason *why);

/* The file that holds libtrivet, and opening such a path. */
bool trivet_os_path_of_self(char *path, size_t size);
void *trivet_os_open_file(const char *path, trivet_reason *why);

/* The file that holds a loaded function. False if the system does not tell. */
bool trivet_os_path_of_function(char *path, size_t size, trivet_os_function *function);

/* From now on, trivet_os_is_exiting tells exit handlers that were registered earlier that exit has
   begun. A library's own handlers may have torn it down by then. */
void trivet_os_watch_for_exit(void);
bool trivet_os_is_exiting(void);

/* A number, never 0, that is different in a forked child. It costs no system call. */
long trivet_os_process(void);

/* Runs the function in a child process if there is fork, and returns its status and reason. */
trivet_status trivet_os_in_child(trivet_status (*function)(void *data, trivet_reason *why),
                                 void *data, trivet_reason *why);

/* The rest is only for such a function: it takes over faults, and its memory goes at the end. */

typedef enum {
    TRIVET_OS_RETURNED,
    TRIVET_OS_BAD_ADDRESS,
    TRIVET_OS_TRAPPED,
    TRIVET_OS_ABANDONED,
    TRIVET_OS_OVERDUE,
    TRIVET_OS_NOT_TRIED /* for want of memory */
} trivet_os_ending;
trivet_os_ending trivet_os_attempt(void (*function)(void *data), void *data, uintptr_t *address);

/* These two are for the attempted function. It may run for this long from now; 0 is for ever. */
void trivet_os_limit_attempt(uint32_t seconds);
_Noreturn void trivet_os_abandon_attempt(void);

/* Memory with this much forbidden space on each side, touching one of the two. NULL on failure. */
#define TRIVET_OS_FENCE ((size_t)1 << (sizeof(size_t) > 4 ? 30 : 20))
void *trivet_os_fence_in(size_t bytes, bool ends_at_fence);

#endif
