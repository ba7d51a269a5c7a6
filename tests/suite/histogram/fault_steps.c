#include "tests/faults/workload.h"

static trivet_status histogram(trivet_context *ctx, workspace *w)
{
    return trivet_histogram_even(ctx, PART(w->values, 10), ALL(w->x), 0, 300, 0);
}

const step histogram_fault_steps[] = {{"histogram", histogram}, {0}};
