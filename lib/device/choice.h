/* Choosing a device. */
#ifndef TRIVET_LIB_DEVICE_CHOICE_H
#define TRIVET_LIB_DEVICE_CHOICE_H

#include "lib/device/context.h"

#define TRIVET_HIDDEN "CUDA_VISIBLE_DEVICES hides this card; unset it to use the card"
#define TRIVET_IS_NO_GPU "an OpenCL device that is no GPU is used only when asked for by name"

bool trivet_candidate_matches(const trivet_candidate *candidate, const trivet_entry *entry);

/* The number of the device to try first, so that the ranks of a job spread over the GPUs. */
size_t trivet_first_choice(const trivet_candidate *candidate, const trivet_backend *backend,
                           size_t count, const trivet_settings *settings);

/* Opens the device that the options ask for, and under auto a CPU context to fall back on. */
trivet_status trivet_choose_device(trivet_context **ctx, const trivet_options *options);

#endif
