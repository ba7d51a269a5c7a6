/* What follows a device's failure: was it one call's, or is the device lost? */
#ifndef TRIVET_LIB_DEVICE_LOSS_H
#define TRIVET_LIB_DEVICE_LOSS_H

#include "lib/device/context.h"

/* Before using the device: fails if it is lost, or once for a failure that was held back. */
trivet_status trivet_check_device(trivet_context *ctx);

/* After using it; returns the status. Following a failure nothing is left running. */
trivet_status trivet_settle(trivet_context *ctx, trivet_status status);

/* Keeps a failure of queued work for trivet_check_device, unless an earlier one is kept. */
void trivet_hold_back(trivet_context *ctx, trivet_status status, const trivet_reason *why);

/* Whether any context of this process has lost the device, through either back end. */
bool trivet_was_lost(const trivet_entry *entry);

#define TRIVET_WAS_LOST "it failed earlier in this process; restart the program to use it"

#endif
