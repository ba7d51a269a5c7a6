/* Threads, time and memory. Not winpthreads, which users would have to ship. */
#include "lib/os/os.h"

#include <malloc.h>
#include <process.h>
#include <windows.h>

enum {
    VECTOR_ALIGNMENT = 64,
    NANOSECONDS_PER_SECOND = 1000000000
};

/* Windows hands a callback one pointer to data. */
typedef union callback {
    void *data;
    void (*once)(void);
    void *(*thread)(void *);
} callback;

void trivet_os_lock(trivet_mutex *mutex)
{
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void trivet_os_unlock(trivet_mutex *mutex)
{
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

void trivet_os_sleep_on(trivet_condition *condition, trivet_mutex *mutex)
{
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex, INFINITE, 0);
}

void trivet_os_wake_one(trivet_condition *condition)
{
    WakeConditionVariable((CONDITION_VARIABLE *)condition);
}

void trivet_os_wake_all(trivet_condition *condition)
{
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}

static BOOL CALLBACK call_once(INIT_ONCE *once, void *data, void **result)
{
    (void)once;
    (void)result;
    (callback){.data = data}.once();
    return TRUE;
}

void trivet_os_once(trivet_once *once, void (*function)(void))
{
    InitOnceExecuteOnce((INIT_ONCE *)once, call_once, (callback){.once = function}.data, NULL);
}

void trivet_os_yield(void)
{
    SwitchToThread();
}

static unsigned __stdcall run_thread(void *data)
{
    (callback){.data = data}.thread(NULL);
    return 0;
}

bool trivet_os_start_thread(trivet_thread *thread, void *(*function)(void *))
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives the handle as a number */
    *thread = (HANDLE)_beginthreadex(NULL, TRIVET_OS_STACK_BYTES, run_thread,
                                     (callback){.thread = function}.data,
                                     STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return *thread != NULL;
}

typedef struct task {
    void (*function)(void *data);
    void *data;
} task;

static DWORD WINAPI run_task(void *data)
{
    const task *t = data;
    t->function(t->data);
    return 0;
}

bool trivet_os_run_on_thread(void (*function)(void *data), void *data, size_t extra_stack_bytes)
{
    task t = {function, data};
    HANDLE thread = CreateThread(NULL, TRIVET_OS_STACK_BYTES + extra_stack_bytes, run_task, &t,
                                 STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (thread)
        trivet_os_join_thread(thread);
    return thread != NULL;
}

/* A new thread has the process's affinity. */
void trivet_os_spread_threads(const trivet_thread *threads, size_t count)
{
    (void)threads;
    (void)count;
}

/* Windows does not cancel threads. */
bool trivet_os_allow_cancelling(bool is_allowed)
{
    (void)is_allowed;
    return false;
}

void trivet_os_join_thread(trivet_thread thread)
{
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

/* Windows has no fork, so none of them is ever due, and there is only this process. */
void trivet_os_around_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void))
{
    (void)before;
    (void)in_parent;
    (void)in_child;
}

long trivet_os_process(void)
{
    return 1;
}

uint64_t trivet_os_nanoseconds(void)
{
    LARGE_INTEGER now;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    return (uint64_t)(now.QuadPart / rate.QuadPart * NANOSECONDS_PER_SECOND +
                      now.QuadPart % rate.QuadPart * NANOSECONDS_PER_SECOND / rate.QuadPart);
}

size_t trivet_os_cpu_count(void)
{
    DWORD_PTR allowed = 0;
    DWORD_PTR present;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present);
    /* The mask is empty once the process has threads in several groups of 64. */
    return allowed ? (size_t)__builtin_popcountll(allowed)
                   : GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

uint64_t trivet_os_memory_size(void)
{
    MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
    return GlobalMemoryStatusEx(&memory) ? memory.ullTotalPhys : 0;
}

bool trivet_os_has_arm_dot(void)
{
    return false;
}

void *trivet_os_allocate(size_t bytes)
{
    return bytes <= PTRDIFF_MAX ? _aligned_malloc(bytes, VECTOR_ALIGNMENT) : NULL;
}

void trivet_os_release(void *memory)
{
    _aligned_free(memory);
}

/* A new thread gets the process's affinity, whoever starts it. */
void trivet_os_run_unpinned(void (*function)(void *data), void *data)
{
    function(data);
}
