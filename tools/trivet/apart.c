#define _DEFAULT_SOURCE  /* NOLINT(bugprone-reserved-identifier): for MAP_ANONYMOUS */
#define _DARWIN_C_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include "tools/trivet/apart.h"

#include <stdio.h>
#include <stdlib.h>

static _Noreturn void give_up(const char *what)
{
    perror(what);
    exit(EXIT_FAILURE);
}

#ifdef _WIN32

void *shared_memory(size_t size)
{
    void *memory = calloc(1, size);
    if (!memory)
        give_up("trivet");
    return memory;
}

child start_child(void (*work)(void *data), void *data)
{
    work(data);
    return (child){0};
}

bool has_ended(child *c)
{
    return c->process == 0;
}

#else

#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

void *shared_memory(size_t size)
{
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        give_up("trivet");
    return memory;
}

child start_child(void (*work)(void *data), void *data)
{
    signal(SIGCHLD, SIG_DFL);
    fflush(stdout);
    const pid_t process = fork();
    if (process < 0)
        give_up("trivet: cannot start a process");
    if (process > 0)
        return (child){process};
    /* What a driver prints must not get into the report. */
    dup2(STDERR_FILENO, STDOUT_FILENO);
    work(data);
    _exit(EXIT_SUCCESS);
}

bool has_ended(child *c)
{
    int status = 0;
    if (c->process != 0 && waitpid((pid_t)c->process, &status, WNOHANG) == 0) {
        nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
        return false;
    }
    if (c->process != 0)
        *c = (child){0, WIFSIGNALED(status) ? WTERMSIG(status) : 0};
    return true;
}

#endif
