#include "tests/faults/workload.h"

static trivet_status gather(trivet_context *ctx, workspace *w)
{
    return trivet_gather(ctx, ALL(w->keys), ALL(w->values), ALL(w->keys), 0);
}

/* A bad index is reported once, whichever side met it. */
static trivet_status bad_index(trivet_context *ctx, workspace *w)
{
    w->keys[1] = LENGTH;
    const trivet_status status = gather(ctx, w);
    return status == TRIVET_OK || status == TRIVET_ERROR_INDEX ? trivet_wait(ctx) : status;
}

const step indexing_fault_steps[] = {
    {"gather", gather}, {"bad-index", bad_index, .needs_device = 1}, {0}};
