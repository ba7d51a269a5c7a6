/* Finding out what the drivers' answer depends on, for lib/backend/opencl/listing_cache.h. */
#ifndef TRIVET_TOOLS_OPENCL_HELPER_INPUTS_H
#define TRIVET_TOOLS_OPENCL_HELPER_INPUTS_H

#include "lib/backend/opencl/listing_cache.h"

/* Every variable that has been read so far, and every library that is loaded. */
void list_inputs(trivet_opencl_inputs *inputs);

#endif
