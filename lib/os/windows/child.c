/* What the checking mode needs of the system. Windows has no fork, so the kernel runs on a thread
   of this process, and a fault ends that thread. */
#include "lib/os/os.h"

#include <stdlib.h>
#include <windows.h>

typedef struct fenced {
    void *region;
    struct fenced *next;
} fenced;

/* The mutex guards the rest: one check runs at a time. */
static struct {
    trivet_mutex mutex;
    fenced *regions;
    void (*function)(void *data);
    volatile DWORD thread;
    volatile uintptr_t stack; /* a place near the top of its stack */
    volatile trivet_os_ending ending;
    volatile uintptr_t address;
    volatile ULONGLONG deadline; /* in milliseconds; 0 for none */
} check = {TRIVET_MUTEX_INIT};

trivet_status trivet_os_in_child(trivet_status (*function)(void *data, trivet_reason *why),
                                 void *data, trivet_reason *why)
{
    trivet_os_lock(&check.mutex);
    const trivet_status status = function(data, why);
    while (check.regions) {
        fenced *last = check.regions;
        check.regions = last->next;
        VirtualFree(last->region, 0, MEM_RELEASE);
        free(last);
    }
    trivet_os_unlock(&check.mutex);
    return status;
}

static _Noreturn void end_thread(void)
{
    check.thread = 0;
    ExitThread(0);
}

void trivet_os_limit_attempt(uint32_t seconds)
{
    check.deadline = seconds ? GetTickCount64() + seconds * UINT64_C(1000) : 0;
}

void trivet_os_abandon_attempt(void)
{
    check.ending = TRIVET_OS_ABANDONED;
    end_thread();
}

/* A kernel holds no lock, so its thread can be ended anywhere. */
static void await(HANDLE thread)
{
    enum {
        POLL_MILLISECONDS = 100
    };
    while (WaitForSingleObject(thread, POLL_MILLISECONDS) == WAIT_TIMEOUT) {
        const ULONGLONG deadline = check.deadline;
        if (deadline && GetTickCount64() > deadline && TerminateThread(thread, 0)) {
            check.thread = 0;
            check.ending = TRIVET_OS_OVERDUE;
        }
    }
    CloseHandle(thread);
}

static LONG CALLBACK on_fault(EXCEPTION_POINTERS *exception)
{
    const EXCEPTION_RECORD *fault = exception->ExceptionRecord;
    if (GetCurrentThreadId() != check.thread)
        return EXCEPTION_CONTINUE_SEARCH;
    switch (fault->ExceptionCode) {
    case EXCEPTION_ACCESS_VIOLATION:
        check.address = fault->ExceptionInformation[1];
        check.ending = TRIVET_OS_BAD_ADDRESS;
        break;
    case EXCEPTION_STACK_OVERFLOW:
        check.ending = TRIVET_OS_BAD_ADDRESS;
        break;
    case EXCEPTION_INT_DIVIDE_BY_ZERO:
    case EXCEPTION_INT_OVERFLOW:
    case EXCEPTION_ILLEGAL_INSTRUCTION:
        check.ending = TRIVET_OS_TRAPPED;
        break;
    default:
        return EXCEPTION_CONTINUE_SEARCH;
    }
    /* The handler itself must return. The thread goes on as if it had called end_thread in place
       of the kernel, with room for four arguments and a return address. */
    exception->ContextRecord->Rsp = check.stack / 16 * 16 - 5 * sizeof(void *);
    exception->ContextRecord->Rip = (uintptr_t)end_thread;
    return EXCEPTION_CONTINUE_EXECUTION;
}

static DWORD WINAPI run(void *data)
{
    check.stack = (uintptr_t)__builtin_frame_address(0);
    check.thread = GetCurrentThreadId();
    check.function(data);
    check.thread = 0;
    return 0;
}

trivet_os_ending trivet_os_attempt(void (*function)(void *data), void *data, uintptr_t *address)
{
    check.function = function;
    check.ending = TRIVET_OS_RETURNED;
    check.address = 0;
    check.deadline = 0;
    void *handler = AddVectoredExceptionHandler(TRUE, on_fault);
    if (!handler)
        return TRIVET_OS_NOT_TRIED;
    HANDLE thread = CreateThread(NULL, TRIVET_OS_STACK_BYTES, run, data,
                                 STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (thread)
        await(thread);
    RemoveVectoredExceptionHandler(handler);
    *address = check.address;
    return thread ? check.ending : TRIVET_OS_NOT_TRIED;
}

void *trivet_os_fence_in(size_t bytes, bool ends_at_fence)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    const size_t room = (bytes + system.dwPageSize - 1) / system.dwPageSize * system.dwPageSize;
    fenced *note = malloc(sizeof *note);
    char *region =
        note ? VirtualAlloc(NULL, room + 2 * TRIVET_OS_FENCE, MEM_RESERVE, PAGE_NOACCESS) : NULL;
    if (!region) {
        free(note);
        return NULL;
    }
    *note = (fenced){region, check.regions};
    check.regions = note;
    if (room > 0 && !VirtualAlloc(region + TRIVET_OS_FENCE, room, MEM_COMMIT, PAGE_READWRITE))
        return NULL;
    return region + TRIVET_OS_FENCE + (ends_at_fence ? room - bytes : 0);
}
