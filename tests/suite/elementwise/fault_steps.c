#include "tests/faults/workload.h"

static trivet_status axpy(trivet_context *ctx, workspace *w)
{
    return trivet_axpy(ctx, ALL(w->y), 2, ALL(w->x), 0);
}

const step elementwise_fault_steps[] = {{"axpy", axpy}, {0}};
