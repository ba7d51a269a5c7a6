/* This thread's last failure. */
#ifndef TRIVET_LIB_BASE_ERROR_H
#define TRIVET_LIB_BASE_ERROR_H

#include "lib/base/reason.h"

trivet_reason *trivet_why(void);

#define TRIVET_FAIL(status, ...) TRIVET_EXPLAIN(trivet_why(), status, __VA_ARGS__)
#define TRIVET_REFUSE(...) TRIVET_FAIL(TRIVET_ERROR_ARGUMENT, __VA_ARGS__)
#define TRIVET_OUT_OF_MEMORY() TRIVET_FAIL(TRIVET_ERROR_MEMORY, "the host is out of memory")

/* The last step of a public function: puts its name before the message of a failure. */
trivet_status trivet_report(const char *function, trivet_status status);

#endif
