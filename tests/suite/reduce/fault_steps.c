#include "tests/faults/workload.h"

static trivet_status sum(trivet_context *ctx, workspace *w)
{
    return trivet_reduce(ctx, PART(w->y, 1), TRIVET_ADD, ALL(w->x), 0);
}

const step reduce_fault_steps[] = {{"sum", sum}, {0}};
