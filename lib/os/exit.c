#include "lib/os/os.h"

#include <stdatomic.h>
#include <stdlib.h>

/* Each handler takes a little memory for good. */
enum {
    MAX_HANDLERS = 1024
};

static atomic_bool is_exiting;

static void note_exit(void)
{
    is_exiting = true;
}

void trivet_os_watch_for_exit(void)
{
    static atomic_uint handlers;
    if (handlers < MAX_HANDLERS && handlers++ < MAX_HANDLERS)
        atexit(note_exit);
}

bool trivet_os_is_exiting(void)
{
    return is_exiting;
}
