/* The other side of spawn.c. */
#include "config.h"

#include "lib/os/os.h"

#include <sys/resource.h>
#include <unistd.h>

FILE *trivet_os_begin_helper(unsigned seconds)
{
    alarm(seconds);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    FILE *answer = fdopen(dup(STDOUT_FILENO), "wb");
    return answer && dup2(STDERR_FILENO, STDOUT_FILENO) >= 0 ? answer : NULL;
}

void trivet_os_end_helper(int status)
{
    _exit(status);
}
