/* Choosing a device. */
#ifndef TRIVET_LIB_DEVICE_CHOICE_H
#define TRIVET_LIB_DEVICE_CHOICE_H

#include "lib/device/context.h"

#define TRIVET_HIDDEN "CUDA_VISIBLE_DEVICES hides this card; unset it to use the card"

/* Opens the first usable device of the candidates from first to before end, and tells whether
   auto found it. On failure *ctx is NULL. */
trivet_status trivet_choose_device(trivet_context **ctx, bool *is_auto,
                                   const trivet_settings *settings, size_t first, size_t end);

#endif
