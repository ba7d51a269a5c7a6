#include "tests/faults/workload.h"

enum {
    ROWS = 20,
    COLUMNS = LENGTH / 2
};

/* The later rows are long enough to be shared among groups. Other steps may have changed the keys.
 */
static trivet_csr new_csr(workspace *w)
{
    for (uint32_t row = 0; row <= ROWS; row++)
        w->values[row] = row * row * 90;
    for (size_t i = 0; i < LENGTH; i++)
        w->keys[i] %= COLUMNS;
    return trivet_as_csr(ALL(w->x), ALL(w->keys), PART(w->values, ROWS + 1), ROWS, COLUMNS);
}

static trivet_status spmv(trivet_context *ctx, workspace *w)
{
    return trivet_spmv(ctx, PART(w->y, ROWS), 2, new_csr(w), PART(w->large, COLUMNS), 3, 0);
}

static trivet_status spmm(trivet_context *ctx, workspace *w)
{
    return trivet_spmm(ctx, trivet_as_matrix(ALL(w->y), ROWS, 2, 3), 2, new_csr(w),
                       trivet_as_matrix(PART(w->large, LENGTH), COLUMNS, 2, 2), 3, 0);
}

const step sparse_fault_steps[] = {{"spmv", spmv}, {"spmm", spmm}, {0}};
