#include "tests/faults/workload.h"

static trivet_status draw(trivet_context *ctx, workspace *w)
{
    return trivet_random_uniform(ctx, ALL(w->x), 1, 2, 0, 0);
}

const step random_fault_steps[] = {{"random", draw}, {0}};
