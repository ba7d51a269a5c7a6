#ifndef TRIVET_TOOLS_OPENCL_HELPER_LISTING_H
#define TRIVET_TOOLS_OPENCL_HELPER_LISTING_H

#include <stdbool.h>

/* Sends what lib/backend/opencl/helper.h describes, for one driver, or for all if that is "". */
bool send_listing(const char *driver);

#endif
