/* Watches a kernel's checked code as it runs, for what C leaves undefined and for races. It is for
   use inside trivet_os_in_child, so there is one inspection at a time. */
#ifndef TRIVET_LIB_CALL_INSPECTION_H
#define TRIVET_LIB_CALL_INSPECTION_H

#include "language/inspector.h"
#include "lib/base/reason.h"

#include <stdbool.h>
#include <trivet/array.h>

typedef struct trivet_inspection {
    bool is_reversed;
    bool finds_races;
    unsigned char poison; /* for variables that have no value yet */

    /* A fault sets these, and abandons the attempt. */
    const char *where;
    int item; /* of the group; negative outside phases */
    trivet_reason fault;
} trivet_inspection;

/* NULL for want of memory. */
const trivet_inspector *trivet_start_inspection(trivet_inspection *inspection);

/* For each array that the kernel may write. False for want of memory. */
bool trivet_inspect_array(const char *name, const void *data, size_t count, size_t element_bytes);

/* Before each group, or each item of a map. */
void trivet_inspect_next_group(void);

#endif
