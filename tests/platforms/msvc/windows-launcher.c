/* Runs one of the LLVM tools that zig.exe holds, under that tool's own name. TOOL is the words that
   choose it, and the variable ZIG is zig.exe's path. */
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

#ifndef TOOL
#define TOOL "clang --driver-mode=cl"
#endif

int main(void)
{
    static wchar_t line[1 << 15];
    const wchar_t *rest = GetCommandLineW();
    rest += *rest == L'"' ? wcscspn(rest + 1, L"\"") + 2 : wcscspn(rest, L" \t");
    wcscat(wcscpy(line, L"zig " TOOL), rest);
    STARTUPINFOW startup = {.cb = sizeof startup};
    PROCESS_INFORMATION child;
    DWORD status = EXIT_FAILURE;
    if (CreateProcessW(_wgetenv(L"ZIG"), line, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child)) {
        WaitForSingleObject(child.hProcess, INFINITE);
        GetExitCodeProcess(child.hProcess, &status);
    }
    return (int)status;
}
