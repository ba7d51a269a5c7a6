#include "tests/faults/workload.h"

static trivet_status keep(trivet_context *ctx, workspace *w)
{
    return trivet_select_if(ctx, ALL(w->x), PART(w->values, 1), TRIVET_LESS, ALL(w->x),
                            PART(&w->y[1], 1), 0);
}

const step select_fault_steps[] = {{"select", keep}, {0}};
