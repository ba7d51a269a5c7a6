/* A helper program that lies beside libtrivet, and a conversation with it. */
#ifndef TRIVET_LIB_OS_HELPER_H
#define TRIVET_LIB_OS_HELPER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum trivet_os_outcome {
    TRIVET_OS_WELL,
    TRIVET_OS_ABSENT,  /* it is not there, or may not be run */
    TRIVET_OS_NO_ROOM, /* a limit on processes, files or memory kept it from starting */
    TRIVET_OS_DIED,
    TRIVET_OS_TIMED_OUT
} trivet_os_outcome;

typedef struct trivet_os_helper {
    trivet_os_outcome outcome; /* once it is not well, telling and hearing do nothing */
    uint64_t deadline;         /* for telling and hearing, as trivet_os_nanoseconds counts */
    int signal_number;         /* that ended it, once it is stopped; 0 if none is known */
    bool was_killed;           /* from outside, so that its death says nothing about its work */
    bool was_reaped_elsewhere; /* so that how it ended is not known */
    intptr_t process;
    intptr_t input;
    intptr_t output;
} trivet_os_helper;

/* It inherits no signal handling, affinity or standard stream. Stop it whatever the outcome. */
trivet_os_helper trivet_os_start_helper(const char *relative_path);
bool trivet_os_tell(trivet_os_helper *helper, const void *data, size_t size);
bool trivet_os_hear(trivet_os_helper *helper, void *data, size_t size);
void trivet_os_stop_helper(trivet_os_helper *helper);

/* The rest is for that program. It will crash quietly, and nothing that it prints is heard. */
bool trivet_os_begin_helper(void);
bool trivet_os_receive(void *data, size_t size);
bool trivet_os_send(const void *data, size_t size);

/* It ends by itself after this long, even if the application has gone. 0 means never. */
void trivet_os_limit_helper(unsigned seconds);

/* Not exit, whose handlers are one more chance for a driver to hang. */
_Noreturn void trivet_os_end_helper(int status);

#endif
