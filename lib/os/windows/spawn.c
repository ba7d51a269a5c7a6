/* Running a helper program from inside someone else's process. */
#include "lib/os/helper.h"
#include "lib/os/os.h"
#include "lib/os/windows/paths.h"

#include <signal.h>
#include <stdlib.h>

enum {
    PIPE_BYTES = 64 << 10,
    STEP_MILLISECONDS = 1,
    ENDING_MILLISECONDS = 500,
    ABORT_EXIT_CODE = 3
};

static HANDLE handle_of(intptr_t number)
{
    return (HANDLE)number; /* NOLINT(performance-no-int-to-ptr): it was one */
}

/* With no console, and none of the application's handles. NULL on failure. */
static HANDLE start(const char *path, HANDLE streams[2])
{
    wchar_t program[TRIVET_PATH_SIZE];
    wchar_t command_line[] = L"helper";
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXW startup = {{.cb = sizeof startup,
                               .dwFlags = STARTF_USESTDHANDLES,
                               .hStdInput = streams[0],
                               .hStdOutput = streams[1]},
                              malloc(size)};
    PROCESS_INFORMATION child = {0};
    if (startup.lpAttributeList &&
        InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size)) {
        if (trivet_widen(program, path) &&
            SetHandleInformation(streams[0], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
            SetHandleInformation(streams[1], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
            UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                      streams, 2 * sizeof *streams, NULL, NULL) &&
            CreateProcessW(program, command_line, NULL, NULL, TRUE,
                           DETACHED_PROCESS | EXTENDED_STARTUPINFO_PRESENT, NULL, NULL,
                           &startup.StartupInfo, &child))
            CloseHandle(child.hThread);
        DeleteProcThreadAttributeList(startup.lpAttributeList);
    }
    free(startup.lpAttributeList);
    return child.hProcess;
}

trivet_os_helper trivet_os_start_helper(const char *relative_path)
{
    char name[MAX_PATH];
    char path[TRIVET_PATH_SIZE];
    HANDLE theirs[2];
    HANDLE input;
    HANDLE output;
    snprintf(name, sizeof name, "%s.exe", relative_path);
    if (!trivet_os_path_beside_self(path, sizeof path, name))
        return (trivet_os_helper){TRIVET_OS_ABSENT};
    if (!CreatePipe(&theirs[0], &input, NULL, PIPE_BYTES))
        return (trivet_os_helper){TRIVET_OS_NO_ROOM};
    const bool has_pipes = CreatePipe(&output, &theirs[1], NULL, PIPE_BYTES);
    HANDLE child = has_pipes ? start(path, theirs) : NULL;
    CloseHandle(theirs[0]);
    if (has_pipes)
        CloseHandle(theirs[1]);
    if (child)
        return (trivet_os_helper){
            .process = (intptr_t)child, .input = (intptr_t)input, .output = (intptr_t)output};
    CloseHandle(input);
    if (has_pipes)
        CloseHandle(output);
    return (trivet_os_helper){has_pipes ? TRIVET_OS_ABSENT : TRIVET_OS_NO_ROOM};
}

/* This has no deadline, but the helper is told things only while it is listening. */
bool trivet_os_tell(trivet_os_helper *helper, const void *data, size_t size)
{
    DWORD length;
    if (helper->outcome == TRIVET_OS_WELL && size > 0 &&
        !WriteFile(handle_of(helper->input), data, (DWORD)size, &length, NULL))
        helper->outcome = TRIVET_OS_DIED;
    return helper->outcome == TRIVET_OS_WELL;
}

/* A read from an unnamed pipe cannot have a deadline, so it takes only what has arrived. */
bool trivet_os_hear(trivet_os_helper *helper, void *data, size_t size)
{
    HANDLE output = handle_of(helper->output);
    bool has_ended = false;
    for (size_t heard = 0; heard < size && helper->outcome == TRIVET_OS_WELL;) {
        DWORD length = 0;
        if (PeekNamedPipe(output, NULL, 0, NULL, &length, NULL) && length > 0 &&
            ReadFile(output, (char *)data + heard, (DWORD)(size - heard), &length, NULL))
            heard += length;
        else if (has_ended)
            helper->outcome = TRIVET_OS_DIED;
        else if (trivet_os_nanoseconds() >= helper->deadline)
            helper->outcome = TRIVET_OS_TIMED_OUT;
        else
            has_ended =
                WaitForSingleObject(handle_of(helper->process), STEP_MILLISECONDS) == WAIT_OBJECT_0;
    }
    return helper->outcome == TRIVET_OS_WELL;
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

void trivet_os_stop_helper(trivet_os_helper *helper)
{
    HANDLE child = handle_of(helper->process);
    if (!child)
        return;
    CloseHandle(handle_of(helper->input));
    CloseHandle(handle_of(helper->output));
    if (helper->outcome == TRIVET_OS_TIMED_OUT)
        TerminateProcess(child, EXIT_FAILURE);
    WaitForSingleObject(child, ENDING_MILLISECONDS);
    helper->signal_number = signal_of(child);
    CloseHandle(child);
    helper->process = 0;
}
