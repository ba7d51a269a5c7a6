/* Running a helper program from inside someone else's process. */
#include "lib/os/os.h"
#include "lib/os/windows/paths.h"

#include <signal.h>
#include <stdlib.h>

enum {
    STEP_MILLISECONDS = 1,
    ENDING_MILLISECONDS = 500,
    ABORT_EXIT_CODE = 3
};

/* With no console, and none of the application's handles. NULL on failure. */
static HANDLE start(const char *path, HANDLE output)
{
    wchar_t program[TRIVET_PATH_SIZE];
    wchar_t command_line[] = L"helper";
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXW startup = {
        {.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES, .hStdOutput = output},
        malloc(size)};
    PROCESS_INFORMATION child = {0};
    if (startup.lpAttributeList &&
        InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size)) {
        if (trivet_widen(program, path) &&
            SetHandleInformation(output, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
            UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                      &output, sizeof output, NULL, NULL) &&
            CreateProcessW(program, command_line, NULL, NULL, TRUE,
                           DETACHED_PROCESS | EXTENDED_STARTUPINFO_PRESENT, NULL, NULL,
                           &startup.StartupInfo, &child))
            CloseHandle(child.hThread);
        DeleteProcThreadAttributeList(startup.lpAttributeList);
    }
    free(startup.lpAttributeList);
    return child.hProcess;
}

/* A read from an unnamed pipe cannot have a deadline, so it takes only what has arrived. */
static trivet_os_outcome listen_to(HANDLE child, HANDLE input, char *answer, size_t size,
                                   int seconds)
{
    const uint64_t deadline = trivet_os_nanoseconds() + (uint64_t)seconds * 1000000000;
    for (size_t heard = 0; heard < size;) {
        const bool has_ended = WaitForSingleObject(child, STEP_MILLISECONDS) == WAIT_OBJECT_0;
        DWORD length = 0;
        if (PeekNamedPipe(input, NULL, 0, NULL, &length, NULL) && length > 0 &&
            ReadFile(input, answer + heard, (DWORD)(size - heard), &length, NULL))
            heard += length;
        else if (has_ended)
            return TRIVET_OS_DIED;
        else if (trivet_os_nanoseconds() >= deadline)
            return TRIVET_OS_TIMED_OUT;
    }
    return TRIVET_OS_ANSWERED;
}

/* The signal that C has for the way that it ended, or 0. */
static int signal_of(HANDLE child)
{
    DWORD code = 0;
    GetExitCodeProcess(child, &code);
    switch (code) {
    case EXCEPTION_ACCESS_VIOLATION:
    case EXCEPTION_STACK_OVERFLOW:
        return SIGSEGV;
    case EXCEPTION_ILLEGAL_INSTRUCTION:
        return SIGILL;
    case ABORT_EXIT_CODE:
    case STATUS_STACK_BUFFER_OVERRUN: /* how the newer C library aborts */
        return SIGABRT;
    default:
        return 0;
    }
}

trivet_os_outcome trivet_os_hear_from(const char *relative_path, void *answer, size_t size,
                                      int seconds, int *signal_number)
{
    char name[MAX_PATH];
    char path[TRIVET_PATH_SIZE];
    HANDLE input;
    HANDLE output;
    *signal_number = 0;
    snprintf(name, sizeof name, "%s.exe", relative_path);
    if (!trivet_os_path_beside_self(path, sizeof path, name) ||
        !CreatePipe(&input, &output, NULL, (DWORD)size))
        return TRIVET_OS_NOT_STARTED;
    HANDLE child = start(path, output);
    CloseHandle(output);
    const trivet_os_outcome outcome =
        child ? listen_to(child, input, answer, size, seconds) : TRIVET_OS_NOT_STARTED;
    CloseHandle(input);
    if (!child)
        return outcome;
    if (outcome == TRIVET_OS_TIMED_OUT)
        TerminateProcess(child, EXIT_FAILURE);
    WaitForSingleObject(child, ENDING_MILLISECONDS);
    *signal_number = signal_of(child);
    CloseHandle(child);
    return outcome;
}
