/* Opening and closing a device. lib/call/lifetime.h then readies the context for calls. */
#ifndef TRIVET_LIB_DEVICE_OPEN_H
#define TRIVET_LIB_DEVICE_OPEN_H

#include "lib/device/context.h"

/* Opens the device whose facts are in entry, and makes sure that our code and the settings'
   kernels load on it. Adopted is the application's own queue, or NULL for a new one. */
trivet_status trivet_open_entry(trivet_context **ctx, const trivet_backend *backend,
                                const trivet_entry *entry, const trivet_settings *settings,
                                const trivet_native *adopted);

/* For a context with no work queued. */
void trivet_close_entry(trivet_context *ctx);

trivet_status trivet_open_cpu(trivet_context **ctx, const trivet_settings *settings);

/* Gives a GPU the CPU context that its calls may be left to. A failure closes it. */
trivet_status trivet_add_fallback(trivet_context **ctx, const trivet_settings *settings,
                                  bool is_auto);

/* Moves an opened GPU into a CPU context that has no arrays, and closes what is left of it. */
void trivet_take_device(trivet_context *ctx, trivet_context *opened);

/* Whether any context has a GPU open, so that opening another is likely to be quick. */
bool trivet_has_open_gpu(void);

#endif
