#include "tests/faults/workload.h"

/* With gaps between the rows. */
static trivet_matrix block_of(float *values, size_t side)
{
    return trivet_as_matrix(PART(values, LENGTH), side, side, SIDE);
}

static trivet_status gemm(trivet_context *ctx, workspace *w)
{
    return trivet_gemm(ctx, block_of(w->y, 50), 2, block_of(w->x, 50), block_of(w->large, 50), 3,
                       0);
}

const step matrix_fault_steps[] = {{"gemm", gemm}, {0}};
