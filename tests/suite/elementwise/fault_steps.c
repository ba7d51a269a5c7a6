#include "tests/faults/workload.h"

static trivet_status axpy(trivet_context *ctx, workspace *w)
{
    return trivet_axpy(ctx, ALL(w->y), 2, ALL(w->x), 0);
}

static trivet_status axpby(trivet_context *ctx, workspace *w)
{
    return trivet_axpby(ctx, ALL(w->y), PART(w->large + 1, 1), ALL(w->x),
                        trivet_scalar(TRIVET_F32, 3), 0);
}

const step elementwise_fault_steps[] = {{"axpy", axpy}, {"axpby", axpby}, {0}};
