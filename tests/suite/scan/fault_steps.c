#include "tests/faults/workload.h"

static trivet_status scan(trivet_context *ctx, workspace *w)
{
    return trivet_scan(ctx, ALL(w->x), TRIVET_ADD, ALL(w->x), 0);
}

const step scan_fault_steps[] = {{"scan", scan}, {0}};
