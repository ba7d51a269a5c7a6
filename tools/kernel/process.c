#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#include "process.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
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

bool run(list command)
{
    append(&command, NULL);
    pid_t child;
    const char *program = command.items[0];
    const int failure = posix_spawnp(&child, program, NULL, NULL, (char **)command.items, environ);
    if (failure)
        die("cannot run %s: %s", program, strerror(failure));
    int status;
    return waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) == 0;
}
