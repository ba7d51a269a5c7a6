#include "tests/faults/workload.h"

static trivet_status sort(trivet_context *ctx, workspace *w)
{
    return trivet_sort_pairs(ctx, PART((uint8_t *)w->keys, LENGTH), ALL(w->values), 0);
}

const step sort_fault_steps[] = {{"sort", sort}, {0}};
