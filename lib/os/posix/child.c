/* What the checking mode needs of the system: a process in which a kernel may crash. */
#include "config.h"

#include "lib/os/os.h"

#include <errno.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SPARE_STACK_BYTES = 128 << 10
};

trivet_status trivet_os_in_child(trivet_status (*function)(void *data, trivet_reason *why),
                                 void *data, trivet_reason *why)
{
    struct answer {
        trivet_status status;
        trivet_reason why;
    } *answer =
        mmap(NULL, sizeof *answer, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (answer == MAP_FAILED)
        return TRIVET_EXPLAIN(why, TRIVET_ERROR_MEMORY, "the host is out of memory");
    answer->status =
        TRIVET_EXPLAIN(&answer->why, TRIVET_ERROR_KERNEL, "the process that was checking it died");
    const pid_t child = fork();
    if (child == 0) {
        answer->status = function(data, &answer->why);
        _exit(0);
    }
    if (child < 0)
        answer->status = TRIVET_EXPLAIN(&answer->why, TRIVET_ERROR_MEMORY,
                                        "the checking mode needs a child process, but fork failed");
    /* If the application reaps the child first, this still returns only once it has ended. */
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;
    const trivet_status status = answer->status;
    if (status != TRIVET_OK)
        *why = answer->why;
    munmap(answer, sizeof *answer);
    return status;
}

static sigjmp_buf way_out;
static volatile uintptr_t fault_address;

static void on_fault(int number, siginfo_t *details, void *unused)
{
    (void)unused;
    fault_address = (uintptr_t)details->si_addr;
    siglongjmp(way_out, number);
}

/* Each handler serves once: if the kernel has wrecked the stack, the next signal ends the child. */
static void catch_faults(void)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGVTALRM};
    static char spare_stack[SPARE_STACK_BYTES];
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    const struct sigaction action = {.sa_sigaction = on_fault,
                                     .sa_flags = (int)(SA_SIGINFO | SA_ONSTACK | SA_RESETHAND)};
    sigset_t caught;
    sigemptyset(&caught);
    for (size_t i = 0; i < sizeof faults / sizeof faults[0]; i++) {
        sigaction(faults[i], &action, NULL);
        sigaddset(&caught, faults[i]);
    }
    pthread_sigmask(SIG_UNBLOCK, &caught, NULL);
}

/* In processor time, so that a busy or sleeping machine fails no kernel. */
void trivet_os_limit_attempt(uint32_t seconds)
{
    const struct timeval time = {.tv_sec = (time_t)seconds};
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_interval = time, .it_value = time}, NULL);
}

void trivet_os_abandon_attempt(void)
{
    siglongjmp(way_out, SIGABRT);
}

static trivet_os_ending attempt(void (*function)(void *data), void *data, uintptr_t *address)
{
    switch (sigsetjmp(way_out, 1)) {
    case 0:
        function(data);
        return TRIVET_OS_RETURNED;
    case SIGABRT:
        return TRIVET_OS_ABANDONED;
    case SIGVTALRM:
        return TRIVET_OS_OVERDUE;
    case SIGFPE:
    case SIGILL:
        return TRIVET_OS_TRAPPED;
    default:
        *address = fault_address;
        return TRIVET_OS_BAD_ADDRESS;
    }
}

trivet_os_ending trivet_os_attempt(void (*function)(void *data), void *data, uintptr_t *address)
{
    catch_faults();
    const trivet_os_ending ending = attempt(function, data, address);
    trivet_os_limit_attempt(0);
    return ending;
}

void *trivet_os_fence_in(size_t bytes, bool ends_at_fence)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const size_t room = (bytes + page - 1) / page * page;
    char *region = mmap(NULL, room + 2 * TRIVET_OS_FENCE, PROT_NONE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (region == MAP_FAILED || mprotect(region + TRIVET_OS_FENCE, room, PROT_READ | PROT_WRITE))
        return NULL;
    return region + TRIVET_OS_FENCE + (ends_at_fence ? room - bytes : 0);
}
