/* Going through this machine's devices. */
#ifndef TRIVET_TOOL_SURVEY_H
#define TRIVET_TOOL_SURVEY_H

#include "tools/trivet/commands.h"

/* Returns 0, or prints why not and returns the exit status. */
int list_devices(trivet_device_list **list, const request *r);

#define NO_DEVICE_MATCHES "trivet: no usable device matches the selector; trivet devices says why\n"

/* Each usable device is, unless --device picks one. */
bool is_asked_for(const trivet_device *device, const request *r);

/* Prints one device's results, and returns whether all went well. In JSON they are more fields of
   the device's object. */
typedef bool device_visit(trivet_context *ctx, const request *r);

/* Opens and visits each device that is asked for. Returns the exit status. */
int survey_devices(const request *r, const char *heading, device_visit *visit);

#endif
