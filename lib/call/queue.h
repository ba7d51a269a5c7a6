/* Finishing queued work, and reporting what it did wrong. */
#ifndef TRIVET_LIB_CALL_QUEUE_H
#define TRIVET_LIB_CALL_QUEUE_H

#include "lib/device/context.h"

/* trivet_wait, without its name in the message. */
trivet_status trivet_finish(trivet_context *ctx);

/* Around a call that the CPU may rescue. Earlier work is finished first, and what it did wrong is
   kept for a later call to report: the rescue must neither hide that, nor add to it. */
trivet_unreported trivet_set_aside_queued(trivet_context *ctx);
void trivet_put_back(trivet_context *ctx, trivet_unreported earlier);

#endif
