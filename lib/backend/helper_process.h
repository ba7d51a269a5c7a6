/* The helper process, in which OpenCL drivers do whatever might crash or hang. */
#ifndef TRIVET_LIB_BACKEND_HELPER_PROCESS_H
#define TRIVET_LIB_BACKEND_HELPER_PROCESS_H

#include "lib/base/reason.h"
#include "lib/os/helper.h"

typedef enum trivet_errand {
    TRIVET_LIST_DEVICES, /* of the driver at the path, or of all if that is "" */
    TRIVET_BUILD_PROGRAM /* with the libtrivet at the path */
} trivet_errand;

/* What the helper reads first. It is of the library's own build, so structs travel as bytes. */
typedef struct trivet_request {
    uint32_t abi;
    trivet_errand errand;
    uint32_t seconds; /* after which it is to end by itself; 0 for never */
    char path[4096];
} trivet_request;

/* The time that an errand may take, as its variable sets it; 0 for no limit. */
const char *trivet_timeout_variable(trivet_errand errand);
trivet_status trivet_read_timeout(trivet_errand errand, uint32_t *seconds, trivet_reason *why);

/* Leaves seconds as it is unless the variable is set. */
trivet_status trivet_read_seconds(const char *variable, uint32_t *seconds, trivet_reason *why);
uint64_t trivet_deadline_in(uint32_t seconds);

trivet_os_helper trivet_send_helper(trivet_errand errand, const char *path, uint32_t seconds);

/* How a helper that is not well came to an end, such as "crashed with signal 11". */
void trivet_describe_end(trivet_reason *why, const trivet_os_helper *helper, uint32_t seconds);

#endif
