/* The drivers that the system's loader would open. */
#ifndef TRIVET_TOOLS_OPENCL_HELPER_ICD_FILES_H
#define TRIVET_TOOLS_OPENCL_HELPER_ICD_FILES_H

#include "lib/backend/opencl/helper.h"

/* Finds none but on Linux. */
void find_drivers(trivet_opencl_drivers *drivers);

#endif
