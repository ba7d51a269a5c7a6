/* Choosing a device. */
#ifndef TRIVET_LIB_DEVICE_CHOICE_H
#define TRIVET_LIB_DEVICE_CHOICE_H

#include "lib/device/context.h"

#define TRIVET_HIDDEN "CUDA_VISIBLE_DEVICES hides this card; unset it to use the card"

/* Opens the device that the options ask for, and under auto a CPU context to fall back on. */
trivet_status trivet_choose_device(trivet_context **ctx, const trivet_options *options);

#endif
