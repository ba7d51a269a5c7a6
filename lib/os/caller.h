/* What a public function sets aside of its caller's thread, and puts back. Threads that a driver
   starts meanwhile inherit the default floating-point mode too. */
#ifndef TRIVET_LIB_OS_CALLER_H
#define TRIVET_LIB_OS_CALLER_H

#include "lib/base/float_mode.h"
#include "lib/os/os.h"

typedef struct trivet_caller {
    trivet_float_mode float_mode;
    bool could_be_cancelled;
} trivet_caller;

/* A thread that ended inside a call would leave locks held, and workers using its stack. */
static inline trivet_caller trivet_enter(void)
{
    return (trivet_caller){trivet_reset_float_mode(), trivet_os_allow_cancelling(false)};
}

static inline void trivet_leave(trivet_caller caller)
{
    trivet_swap_float_mode(caller.float_mode);
    trivet_os_allow_cancelling(caller.could_be_cancelled);
}

#endif
