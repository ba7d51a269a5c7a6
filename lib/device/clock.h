/* Telling the time on a context's queue. */
#ifndef TRIVET_LIB_DEVICE_CLOCK_H
#define TRIVET_LIB_DEVICE_CLOCK_H

#include "lib/device/context.h"

/* Sets the host's time even on failure. A device that is lost or shut down makes no stamp. */
trivet_status trivet_note_instant(trivet_context *ctx, trivet_instant *instant, trivet_reason *why);

/* Waits for the stamps. Without them, and on failure, it sets the time by the host's clock. */
trivet_status trivet_measure(trivet_context *ctx, double *seconds, trivet_instant from,
                             trivet_instant to, trivet_reason *why);

/* From any thread, until the queue is closed. */
void trivet_release_instant(trivet_context *ctx, trivet_instant instant);

#endif
