#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier) */
#define _DARWIN_C_SOURCE  /* NOLINT(bugprone-reserved-identifier): for mkdtemp */
#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

bool is_absolute(const char *path)
{
    return path[0] == '/';
}

const char *real_path_of(const char *path)
{
    char real_path[PATH_MAX];
    return realpath(path, real_path) ? format("%s", real_path) : path;
}

FILE *create_file(const char *path)
{
    return fopen(path, "wbx");
}

bool replace_file(const char *path, const char *replacement)
{
    return rename(replacement, path) == 0;
}

const char *make_temporary_folder(void)
{
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : "/tmp";
    char *folder = format("%s/trivet-kernel.XXXXXX", parent);
    if (!mkdtemp(folder))
        die("cannot make a folder in %s: %s; set TMPDIR", parent, strerror(errno));
    return folder;
}

const char *program_at(const char *path)
{
    struct stat facts;
    const bool is_file = stat(path, &facts) == 0 && S_ISREG(facts.st_mode);
    return is_file && access(path, X_OK) == 0 ? path : NULL;
}

bool run_into(list command, const char *output, const char *errors)
{
    append(&command, NULL);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (output)
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output,
                                         O_WRONLY | O_CREAT | O_TRUNC, 0600);
    if (errors && errors == output)
        posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    else if (errors)
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errors,
                                         O_WRONLY | O_CREAT | O_TRUNC, 0600);
    /* Where a parent left this ignored, no exit status could be had. */
    signal(SIGCHLD, SIG_DFL);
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
