/* Calls made while the application captures the context's CUDA stream into a graph. Replays use
   the scratch memory that the calls borrowed, so no other call gets it, and it lasts until close.
 */
#ifndef TRIVET_LIB_MEMORY_CAPTURE_H
#define TRIVET_LIB_MEMORY_CAPTURE_H

#include "lib/device/context.h"

bool trivet_is_capturing(const trivet_context *ctx);

/* Does nothing, and says so, if there is no capture. */
bool trivet_begin_captured_call(trivet_context *ctx);
void trivet_end_captured_call(trivet_context *ctx);

trivet_status trivet_refuse_capture(const char *what);

void trivet_free_captured(trivet_context *ctx);

#endif
