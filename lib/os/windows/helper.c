/* The other side of spawn.c. */
#include "lib/os/helper.h"

#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

static HANDLE input;
static HANDLE output;

/* ExitProcess would call each driver's DLL once more. */
void trivet_os_end_helper(int status)
{
    TerminateProcess(GetCurrentProcess(), (UINT)status);
    abort();
}

static void CALLBACK give_up(void *unused, BOOLEAN is_due)
{
    (void)unused;
    (void)is_due;
    trivet_os_end_helper(EXIT_FAILURE);
}

static LONG WINAPI end_quietly(EXCEPTION_POINTERS *exception)
{
    trivet_os_end_helper((int)exception->ExceptionRecord->ExceptionCode);
}

static bool keep(DWORD stream, HANDLE *copy)
{
    HANDLE self = GetCurrentProcess();
    return DuplicateHandle(self, GetStdHandle(stream), self, copy, 0, FALSE, DUPLICATE_SAME_ACCESS);
}

bool trivet_os_begin_helper(void)
{
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetUnhandledExceptionFilter(end_quietly);
    if (!keep(STD_INPUT_HANDLE, &input) || !keep(STD_OUTPUT_HANDLE, &output) ||
        !freopen("NUL", "w", stdout))
        return false;
    /* For a driver that has a C library of its own. */
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives the handle as a number */
    return SetStdHandle(STD_OUTPUT_HANDLE, (HANDLE)_get_osfhandle(_fileno(stdout)));
}

bool trivet_os_receive(void *data, size_t size)
{
    DWORD length = 0;
    for (size_t done = 0; done < size; done += length) {
        if (!ReadFile(input, (char *)data + done, (DWORD)(size - done), &length, NULL))
            return false;
    }
    return true;
}

bool trivet_os_send(const void *data, size_t size)
{
    DWORD length;
    return size == 0 || WriteFile(output, data, (DWORD)size, &length, NULL);
}

void trivet_os_limit_helper(unsigned seconds)
{
    static HANDLE timer;
    if (timer)
        DeleteTimerQueueTimer(NULL, timer, NULL);
    timer = NULL;
    if (seconds > 0)
        CreateTimerQueueTimer(&timer, NULL, give_up, NULL, seconds * 1000, 0, WT_EXECUTEONLYONCE);
}
