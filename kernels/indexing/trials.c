#include "kernels/common/trial.h"
#include "kernels/indexing/gather_kernels.h"
#include "kernels/indexing/rows_kernels.h"
#include "kernels/indexing/scatter_kernels.h"
#include "kernels/indexing/tuning.h"

enum {
    PLACES = 251,
    MANY = SCATTER_SCANNED * SCATTER_WINDOW_GROUP(true) + 301
};

static trivet_array draw_indices(trivet_trial *t, trivet_type type, size_t count)
{
    return trivet_draw_between(t, type, count, 0, PLACES);
}

static void try_gather(trivet_trial *t)
{
    const trivet_array out = trivet_draw(t, t->type, TRIVET_MAP_LENGTH);
    const trivet_array table = trivet_draw(t, t->type, PLACES);
    TRIVET_STEP(t, trivet_gather(t->ctx, out, table, draw_indices(t, t->type2, out.count), 0));
}

/* Rows of an odd length go in words of their own type. */
static void try_rows(trivet_trial *t)
{
    const trivet_matrix out = trivet_draw_matrix(t, t->type, 401, 13);
    const trivet_matrix table = trivet_draw_matrix(t, t->type, PLACES, 13);
    const trivet_array indices = draw_indices(t, t->is_skewed ? TRIVET_U64 : TRIVET_U16, 401);
    TRIVET_STEP(t, trivet_gather_rows(t->ctx, out, table, indices, 0));
}

static void scatter(trivet_trial *t, size_t places, size_t count, size_t values)
{
    const trivet_array out = trivet_draw(t, t->type, places);
    const trivet_array in = trivet_draw(t, t->type, values);
    const trivet_array indices = draw_indices(t, t->is_skewed ? TRIVET_U8 : TRIVET_U32, count);
    TRIVET_STEP(t, trivet_scatter(t->ctx, out, in, indices, 0));
}

/* Many items for few places, few for many, two that are in order, few for few, and one value. */
static void try_scatter(trivet_trial *t)
{
    scatter(t, PLACES + 9, MANY, MANY);
    scatter(t, SCATTER_MAX_KEPT_OWNERS + 1, 1100, 1100);
    scatter(t, SCATTER_MAX_KEPT_OWNERS + 1, 2, 2);
    scatter(t, PLACES + 9, 1500, 1500);
    scatter(t, PLACES + 9, 101, 1);
}

TRIVET_TRIALS(indexing) = {{VARIANTS_OF_gather, try_gather},
                           {VARIANTS_OF_gather_rows, try_rows},
                           {VARIANTS_OF_scatter, try_scatter},
                           {0}};
