/* The other side of spawn.c. */
#include "config.h"

#include "lib/os/helper.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    COMPILER_STACK_BYTES = 8 << 20
};

static int channel = -1;

bool trivet_os_begin_helper(void)
{
    struct rlimit stack;
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    if (getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur < COMPILER_STACK_BYTES) {
        stack.rlim_cur =
            stack.rlim_max < COMPILER_STACK_BYTES ? stack.rlim_max : COMPILER_STACK_BYTES;
        setrlimit(RLIMIT_STACK, &stack);
    }
    channel = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    return channel >= 0 && dup2(STDERR_FILENO, STDIN_FILENO) >= 0;
}

bool trivet_os_receive(void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t length = read(channel, (char *)data + done, size - done);
        if (length == 0 || (length < 0 && errno != EINTR))
            return false;
        done += length > 0 ? (size_t)length : 0;
    }
    return true;
}

bool trivet_os_send(const void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t length = write(channel, (const char *)data + done, size - done);
        if (length < 0 && errno != EINTR)
            return false;
        done += length > 0 ? (size_t)length : 0;
    }
    return true;
}

void trivet_os_limit_helper(unsigned seconds)
{
    alarm(seconds);
}

void trivet_os_end_helper(int status)
{
    _exit(status);
}
