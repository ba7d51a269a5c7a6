/* The other side of spawn.c. */
#include "lib/os/os.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <windows.h>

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

FILE *trivet_os_begin_helper(unsigned seconds)
{
    HANDLE timer;
    CreateTimerQueueTimer(&timer, NULL, give_up, NULL, seconds * 1000, 0, WT_EXECUTEONLYONCE);
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetUnhandledExceptionFilter(end_quietly);
    const int answer = _dup(_fileno(stdout));
    if (answer < 0 || _setmode(answer, _O_BINARY) < 0 || !freopen("NUL", "w", stdout))
        return NULL;
    /* For a driver that has a C library of its own. */
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives the handle as a number */
    SetStdHandle(STD_OUTPUT_HANDLE, (HANDLE)_get_osfhandle(_fileno(stdout)));
    return _fdopen(answer, "wb");
}
