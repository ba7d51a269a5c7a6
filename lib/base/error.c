#include "lib/base/error.h"

static _Thread_local trivet_reason last_failure;

trivet_reason *trivet_why(void)
{
    return &last_failure;
}

const char *trivet_error(void)
{
    return last_failure.text;
}

trivet_status trivet_report(const char *function, trivet_status status)
{
    if (status != TRIVET_OK)
        trivet_say(&last_failure, "%s: %s", function, last_failure.text);
    return status;
}

const char *trivet_status_name(trivet_status status)
{
    switch (status) {
    case TRIVET_OK:
        return "TRIVET_OK";
    case TRIVET_ERROR_ARGUMENT:
        return "TRIVET_ERROR_ARGUMENT";
    case TRIVET_ERROR_NO_DEVICE:
        return "TRIVET_ERROR_NO_DEVICE";
    case TRIVET_ERROR_MEMORY:
        return "TRIVET_ERROR_MEMORY";
    case TRIVET_ERROR_UNSUPPORTED:
        return "TRIVET_ERROR_UNSUPPORTED";
    case TRIVET_ERROR_DEVICE:
        return "TRIVET_ERROR_DEVICE";
    case TRIVET_ERROR_INDEX:
        return "TRIVET_ERROR_INDEX";
    case TRIVET_ERROR_KERNEL:
        return "TRIVET_ERROR_KERNEL";
    }
    return "an unknown status";
}
