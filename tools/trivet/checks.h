/* The self-test's checks: each family's known answers, and then each built-in program's trial. */
#ifndef TRIVET_TOOL_CHECKS_H
#define TRIVET_TOOL_CHECKS_H

#include "tools/trivet/commands.h"

#include <stdatomic.h>

typedef enum result {
    PENDING,
    PASSED,
    SKIPPED,
    FAILED
} result;

typedef struct check {
    size_t number;
    char name[64];
    char reason[1024];
    _Atomic result result; /* set last */
} check;

/* Sets the number and name. False past the last. */
bool name_check(check *c, size_t number);

/* On a shared device, a check that finds no memory stays pending. */
void make_check(check *c, trivet_context *ctx, bool is_device_shared);

#endif
