/* The back ends that there are. */
#ifndef TRIVET_LIB_BACKEND_REGISTRY_H
#define TRIVET_LIB_BACKEND_REGISTRY_H

#include "lib/backend/backend.h"

/* In order of preference. */
typedef enum trivet_backend_id {
    TRIVET_BACKEND_CUDA,
    TRIVET_BACKEND_OPENCL,
    TRIVET_BACKEND_CPU,
    TRIVET_BACKEND_COUNT
} trivet_backend_id;

const char *trivet_backend_id_name(trivet_backend_id id);

/* Loads the back end if need be, and counts its devices. NULL, with the reason, if it has none. */
const trivet_backend *trivet_get_backend(trivet_backend_id id, size_t *device_count,
                                         trivet_reason *why);

/* The OpenCL back end, without listing its devices. NULL in a build that has none. */
const trivet_backend *trivet_unlisted_opencl(void);

/* A quick answer, which loads nothing. If it is false, there may still be none. */
bool trivet_surely_has_no_gpu(trivet_backend_id id, trivet_reason *why);

#endif
