/* Running a helper program from inside someone else's process. */
#include "config.h"

#include "lib/os/os.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
/* A library cannot link to environ there. */
#include <crt_externs.h>
#define environ (*_NSGetEnviron())
#endif

static bool open_pipe(int ends[2])
{
#ifdef __APPLE__
    if (pipe(ends) != 0)
        return false;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    return true;
#else
    return pipe2(ends, O_CLOEXEC) == 0;
#endif
}

/* With the default signal handling, and no share in the application's standard streams. */
static bool start(pid_t *child, char *path, int output)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t all;
    sigset_t none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
    const int failure =
        posix_spawn(child, path, &actions, &attributes, (char *[]){path, NULL}, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure == 0;
}

static trivet_os_outcome listen_to(int input, char *answer, size_t size, int seconds)
{
    const uint64_t deadline = trivet_os_nanoseconds() + (uint64_t)seconds * 1000000000;
    for (size_t heard = 0; heard < size;) {
        const uint64_t now = trivet_os_nanoseconds();
        /* Past the deadline, what has arrived is still read: this process may have been stopped. */
        const int milliseconds = now < deadline ? (int)((deadline - now) / 1000000) + 1 : 0;
        if (poll(&(struct pollfd){.fd = input, .events = POLLIN}, 1, milliseconds) <= 0) {
            if (now >= deadline)
                return TRIVET_OS_TIMED_OUT;
            continue;
        }
        const ssize_t length = read(input, answer + heard, size - heard);
        if (length == 0 || (length < 0 && errno != EINTR))
            return TRIVET_OS_DIED;
        heard += length > 0 ? (size_t)length : 0;
    }
    return TRIVET_OS_ANSWERED;
}

/* A process that is stuck inside a driver may outlast even SIGKILL, so this wait has an end too.
   Returns the signal that ended it, if that is known. */
static int reap(pid_t child)
{
    enum {
        STEP_MICROSECONDS = 100,
        STEPS = 5000
    };
    int status = 0;
    for (int step = 0; step < STEPS && waitpid(child, &status, WNOHANG) == 0; step++)
        usleep(STEP_MICROSECONDS);
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

trivet_os_outcome trivet_os_hear_from(const char *relative_path, void *answer, size_t size,
                                      int seconds, int *signal_number)
{
    char path[PATH_MAX];
    int ends[2];
    pid_t child;
    *signal_number = 0;
    if (!trivet_os_path_beside_self(path, sizeof path, relative_path) || !open_pipe(ends))
        return TRIVET_OS_NOT_STARTED;
    const bool is_started = start(&child, path, ends[1]);
    close(ends[1]);
    const trivet_os_outcome outcome =
        is_started ? listen_to(ends[0], answer, size, seconds) : TRIVET_OS_NOT_STARTED;
    close(ends[0]);
    /* Only while it is still our child: an application that reaps could have freed the number. */
    if (outcome == TRIVET_OS_TIMED_OUT && waitpid(child, NULL, WNOHANG) == 0)
        kill(child, SIGKILL);
    if (is_started)
        *signal_number = reap(child);
    return outcome;
}
