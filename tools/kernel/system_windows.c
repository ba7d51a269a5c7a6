#include "system.h"

#include "process.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <windows.h>

bool is_absolute(const char *path)
{
    return strspn(path, FOLDER_SEPARATORS) > 0 || (isalpha((unsigned char)*path) && path[1] == ':');
}

const char *real_path_of(const char *path)
{
    char real_path[MAX_PATH];
    return _fullpath(real_path, path, sizeof real_path) ? format("%s", real_path) : path;
}

FILE *create_file(const char *path)
{
    const int file = _open(path, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    return file < 0 ? NULL : _fdopen(file, "wb");
}

bool replace_file(const char *path, const char *replacement)
{
    errno = EACCES;
    return MoveFileExA(replacement, path, MOVEFILE_REPLACE_EXISTING);
}

const char *make_temporary_folder(void)
{
    char parent[MAX_PATH + 1] = "";
    GetTempPathA(sizeof parent, parent);
    for (DWORD number = GetCurrentProcessId();; number++) {
        const char *folder = format("%strivet-kernel.%lu", parent, number);
        if (CreateDirectoryA(folder, NULL))
            return folder;
        const DWORD error = GetLastError();
        if (error != ERROR_ALREADY_EXISTS)
            die("cannot make a folder in %s: error %lu; set TMP", parent, error);
    }
}

static bool is_file(const char *path)
{
    const DWORD attributes = GetFileAttributesA(path);
    return attributes != INVALID_FILE_ATTRIBUTES && !(attributes & FILE_ATTRIBUTE_DIRECTORY);
}

const char *program_at(const char *path)
{
    const char *with_suffix = format("%s.exe", path);
    return is_file(with_suffix) ? with_suffix : is_file(path) ? path : NULL;
}

/* A program gets one line, and splits it itself. Backslashes escape only before a quote. */
static void put_argument(text *line, const char *word)
{
    put(line, "%s\"", line->length ? " " : "");
    for (; *word; word++) {
        const char after_backslashes = word[strspn(word, "\\")];
        const bool needs_escape = after_backslashes == '"' || after_backslashes == '\0';
        put(line, "%s%c", needs_escape ? "\\" : "", *word);
    }
    put(line, "\"");
}

static HANDLE open_stream(const char *path, DWORD standard)
{
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    if (!path)
        return GetStdHandle(standard);
    return CreateFileA(path, GENERIC_WRITE, FILE_SHARE_READ, &inherited, CREATE_ALWAYS,
                       FILE_ATTRIBUTE_NORMAL, NULL);
}

bool run_into(list command, const char *output, const char *errors)
{
    const char *program = find_program(command.items[0]);
    if (!program)
        die("cannot run %s: there is no such program", (const char *)command.items[0]);
    text line = {0};
    for (size_t i = 0; i < command.count; i++)
        put_argument(&line, command.items[i]);
    STARTUPINFOA startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                            .hStdOutput = open_stream(output, STD_OUTPUT_HANDLE)};
    const bool is_joined = errors && errors == output;
    startup.hStdError = is_joined ? startup.hStdOutput : open_stream(errors, STD_ERROR_HANDLE);
    PROCESS_INFORMATION child;
    if (!CreateProcessA(program, line.bytes, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child))
        die("cannot run %s: error %lu", program, GetLastError());
    DWORD status = EXIT_FAILURE;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    if (output)
        CloseHandle(startup.hStdOutput);
    if (errors && !is_joined)
        CloseHandle(startup.hStdError);
    return status == EXIT_SUCCESS;
}
