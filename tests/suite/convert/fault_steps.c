#include "tests/faults/workload.h"

static trivet_status convert(trivet_context *ctx, workspace *w)
{
    return trivet_convert(ctx, ALL(w->values), ALL(w->x), 0);
}

const step convert_fault_steps[] = {{"convert", convert}, {0}};
