#include "kernels/common/trial.h"
#include "kernels/sparse/order.h"
#include "kernels/sparse/scale_kernels.h"
#include "kernels/sparse/spmm_kernels.h"
#include "kernels/sparse/spmv_kernels.h"

enum {
    ROWS = 700,
    COLUMNS = 251
};

/* Short rows, a run of empty ones, one of a few blocks, and one with a level above those. */
static size_t length_of_row(size_t row)
{
    if (row == 5)
        return CHAIN * BLOCK + 2 * BLOCK + 77;
    if (row == 650)
        return 2 * BLOCK + 5;
    return row > 100 && row < 400 ? 0 : row % 29 == 0 ? row / 4 : row % 7;
}

static trivet_csr draw_csr(trivet_trial *t)
{
    const trivet_type type = t->is_skewed ? TRIVET_I64 : TRIVET_I32;
    union {
        int32_t narrow[ROWS + 1];
        int64_t wide[ROWS + 1];
    } starts;
    size_t entries = 0;
    for (size_t row = 0; row <= ROWS; row++) {
        if (t->is_skewed)
            starts.wide[row] = (int64_t)entries;
        else
            starts.narrow[row] = (int32_t)entries;
        entries += length_of_row(row);
    }
    const trivet_array values = trivet_draw(t, t->type, entries);
    const trivet_array indices = trivet_draw_between(t, type, entries, 0, COLUMNS);
    const trivet_array placed = trivet_draw(t, type, ROWS + 1);
    if (t->status == TRIVET_OK) {
        t->status = trivet_copy(t->ctx, placed, trivet_view(&starts, type, ROWS + 1));
        t->failure = *trivet_why();
    }
    return trivet_as_csr(values, indices, placed, ROWS, COLUMNS);
}

static void try_spmv(trivet_trial *t)
{
    const trivet_csr a = draw_csr(t);
    const trivet_array y = trivet_draw(t, t->type, ROWS);
    const trivet_array x = trivet_draw(t, t->type, COLUMNS);
    TRIVET_STEP(t, trivet_spmv(t->ctx, y, 1.5, a, x, t->is_skewed ? 0.75 : 0, 0));
}

static void multiply(trivet_trial *t, double alpha, size_t columns)
{
    const trivet_csr a = draw_csr(t);
    const trivet_matrix c = trivet_draw_matrix(t, t->type, ROWS, columns);
    const trivet_matrix b = trivet_draw_matrix(t, t->type, COLUMNS, columns);
    TRIVET_STEP(t, trivet_spmm(t->ctx, c, alpha, a, b, t->is_skewed ? 0.75 : 0, 0));
}

/* A small team, and more than one panel. */
static void try_spmm(trivet_trial *t)
{
    multiply(t, 1.5, t->is_skewed ? 7 : 68);
}

static void try_scale(trivet_trial *t)
{
    multiply(t, 0, t->is_skewed ? 7 : 16);
}

TRIVET_TRIALS(sparse) = {{VARIANTS_OF_scale_result, try_scale},
                         {VARIANTS_OF_spmm, try_spmm},
                         {VARIANTS_OF_spmv, try_spmv},
                         {0}};
