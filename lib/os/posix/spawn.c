/* Running a helper program from inside someone else's process. */
#include "config.h"

#include "lib/os/helper.h"
#include "lib/os/os.h"
#include "lib/os/posix/affinity.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
/* A library cannot link to environ there. */
#include <crt_externs.h>
#define environ (*_NSGetEnviron())
#define WITHOUT_SIGPIPE 0
#else
#define WITHOUT_SIGPIPE MSG_NOSIGNAL
#endif

/* Sockets, since writing to a pipe whose reader has died raises a signal. */
static bool open_channel(int ends[2])
{
#ifdef __APPLE__
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return false;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    setsockopt(ends[0], SOL_SOCKET, SO_NOSIGPIPE, &(int){1}, sizeof(int));
    return true;
#else
    return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0;
#endif
}

/* In a process group of its own: a terminal's signals pass it by, and the programs that a driver
   starts can be killed with it. Returns the error, or 0. */
static int start(pid_t *child, char *path, int channel)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t all;
    sigset_t none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK |
                                              POSIX_SPAWN_SETPGROUP);
    const bool has_actions =
        posix_spawn_file_actions_adddup2(&actions, channel, STDIN_FILENO) == 0 &&
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_RDWR, 0) == 0 &&
        posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO) == 0;
    const int error = has_actions ? posix_spawn(child, path, &actions, &attributes,
                                                (char *[]){path, NULL}, environ)
                                  : ENOMEM;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static trivet_os_outcome outcome_of(int error)
{
    const bool is_limit = error == EAGAIN || error == ENOMEM || error == EMFILE ||
                          error == ENFILE || error == ENOBUFS;
    return is_limit ? TRIVET_OS_NO_ROOM : TRIVET_OS_ABSENT;
}

trivet_os_helper trivet_os_start_helper(const char *relative_path)
{
    char path[PATH_MAX];
    int ends[2];
    pid_t child;
    if (!trivet_os_path_beside_self(path, sizeof path, relative_path))
        return (trivet_os_helper){TRIVET_OS_ABSENT};
    if (!open_channel(ends))
        return (trivet_os_helper){outcome_of(errno)};
    const int error = start(&child, path, ends[1]);
    close(ends[1]);
    if (error) {
        close(ends[0]);
        return (trivet_os_helper){outcome_of(error)};
    }
    trivet_os_spread_process(child);
    return (trivet_os_helper){.process = child, .input = ends[0], .output = ends[0]};
}

/* Past the deadline, what is ready is still taken: this process may have been stopped. */
static bool is_ready(trivet_os_helper *helper, short event)
{
    enum {
        LONGEST_WAIT_MILLISECONDS = 60000
    };
    while (helper->outcome == TRIVET_OS_WELL) {
        const uint64_t now = trivet_os_nanoseconds();
        const uint64_t left = now < helper->deadline ? (helper->deadline - now) / 1000000 + 1 : 0;
        if (poll(&(struct pollfd){.fd = (int)helper->input, .events = event}, 1,
                 left < LONGEST_WAIT_MILLISECONDS ? (int)left : LONGEST_WAIT_MILLISECONDS) > 0)
            return true;
        if (left == 0)
            helper->outcome = TRIVET_OS_TIMED_OUT;
    }
    return false;
}

static size_t bytes_moved(trivet_os_helper *helper, ssize_t length)
{
    if (length == 0 || (length < 0 && errno != EINTR && errno != EAGAIN))
        helper->outcome = TRIVET_OS_DIED;
    return length > 0 ? (size_t)length : 0;
}

bool trivet_os_tell(trivet_os_helper *helper, const void *data, size_t size)
{
    for (size_t done = 0; done < size && is_ready(helper, POLLOUT);)
        done += bytes_moved(helper, send((int)helper->input, (const char *)data + done, size - done,
                                         MSG_DONTWAIT | WITHOUT_SIGPIPE));
    return helper->outcome == TRIVET_OS_WELL;
}

bool trivet_os_hear(trivet_os_helper *helper, void *data, size_t size)
{
    for (size_t done = 0; done < size && is_ready(helper, POLLIN);)
        done += bytes_moved(helper, read((int)helper->output, (char *)data + done, size - done));
    return helper->outcome == TRIVET_OS_WELL;
}

/* A process that is stuck inside a driver may outlast even SIGKILL, so this wait has an end too.
   Returns the signal that ended it, if that is known. */
static int reap(pid_t child, bool *was_reaped_elsewhere)
{
    enum {
        STEP_MICROSECONDS = 100,
        STEPS = 20000
    };
    int status = 0;
    pid_t reaped = 0;
    for (int step = 0; step < STEPS && (reaped = waitpid(child, &status, WNOHANG)) == 0; step++)
        usleep(STEP_MICROSECONDS);
    *was_reaped_elsewhere = reaped < 0;
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

void trivet_os_stop_helper(trivet_os_helper *helper)
{
    const pid_t child = (pid_t)helper->process;
    if (child == 0)
        return;
    close((int)helper->input);
    /* Only while it is still our child: an application that reaps could have freed the number. */
    if (helper->outcome == TRIVET_OS_TIMED_OUT && waitpid(child, NULL, WNOHANG) == 0)
        kill(-child, SIGKILL);
    const int number = reap(child, &helper->was_reaped_elsewhere);
    helper->signal_number = number;
    helper->was_killed = helper->outcome == TRIVET_OS_DIED &&
                         (number == SIGKILL || number == SIGTERM || number == SIGINT ||
                          number == SIGHUP || number == SIGALRM);
    helper->process = 0;
}
