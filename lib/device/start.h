/* When a context's device starts: at once if it is named, and under auto only when it is needed. */
#ifndef TRIVET_LIB_DEVICE_START_H
#define TRIVET_LIB_DEVICE_START_H

#include "lib/device/context.h"

/* Opens what the options ask for, with a CPU context to fall back on if it needs one. */
trivet_status trivet_open_context(trivet_context **ctx, const trivet_options *options);

/* Makes the choice that auto put off, if there is one. The cause is for the log. It cannot fail,
   since the context stays on the CPU if no GPU starts. */
void trivet_start_device(trivet_context *ctx, const char *cause);

/* For closing a context whose device may never have started. */
void trivet_cancel_start(trivet_context *ctx);

#endif
