#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#include "process.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static char *folder;
static list files;

static void remove_folder(void)
{
    for (size_t i = 0; i < files.count; i++)
        remove(files.items[i]);
    rmdir(folder);
}

const char *temporary_path(const char *name)
{
    if (!folder) {
        const char *parent = getenv("TMPDIR");
        parent = parent && *parent ? parent : "/tmp";
        folder = format("%s/trivet-kernel.XXXXXX", parent);
        if (!mkdtemp(folder))
            die("cannot make a folder in %s: %s; set TMPDIR", parent, strerror(errno));
        atexit(remove_folder);
    }
    const char *path = format("%s/%s", folder, name);
    append(&files, path);
    return path;
}

static bool is_program(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISREG(facts.st_mode) && access(path, X_OK) == 0;
}

const char *find_program(const char *name)
{
    if (strchr(name, '/'))
        return is_program(name) ? name : NULL;
    for (const char *folders = getenv("PATH"); folders && *folders;) {
        const size_t length = strcspn(folders, ":");
        const char *path = format("%.*s/%s", (int)length, folders, name);
        if (length > 0 && is_program(path))
            return path;
        folders += length + (folders[length] == ':');
    }
    return NULL;
}

/* Output is a file for the command's standard output, or NULL. */
static bool run_into(list command, const char *output)
{
    append(&command, NULL);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (output)
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output,
                                         O_WRONLY | O_CREAT | O_TRUNC, 0600);
    pid_t child;
    const char *program = command.items[0];
    const int failure =
        posix_spawnp(&child, program, &actions, NULL, (char **)command.items, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure)
        die("cannot run %s: %s", program, strerror(failure));
    int status;
    return waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

bool run(list command)
{
    return run_into(command, NULL);
}

list lines_from(list command)
{
    const char *output = temporary_path("output");
    return run_into(command, output) ? split(read_file(output).bytes, "\n") : (list){0};
}
