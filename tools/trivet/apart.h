/* Doing work in child processes, so that a crash in it is only a result. Windows does it in this
   process. */
#ifndef TRIVET_TOOL_APART_H
#define TRIVET_TOOL_APART_H

#include <stdbool.h>
#include <stddef.h>

/* Zeroed memory that children write and their parent reads. Ends the program if there is none. */
void *shared_memory(size_t size);

typedef struct child {
    long process;      /* 0 once it has ended */
    int signal_number; /* that ended it, or 0 */
} child;

child start_child(void (*work)(void *data), void *data);

/* Waits for it a little, and tells whether it has ended. */
bool has_ended(child *c);

#endif
