#include "kernels/common/trial.h"
#include "kernels/convert/compare_kernels.h"

static void try_compare(trivet_trial *t)
{
    for (trivet_comparison c = TRIVET_LESS; c <= TRIVET_GREATER_EQUAL; c++) {
        const trivet_array mask = trivet_draw(t, TRIVET_U8, TRIVET_MAP_LENGTH);
        const trivet_array a = trivet_draw_between(t, t->type, mask.count, -4, 4);
        const trivet_array b = trivet_draw_between(t, t->type, t->is_skewed ? 1 : a.count, -4, 4);
        TRIVET_STEP(t, trivet_compare(t->ctx, mask, c, a, b, 0));
    }
}

TRIVET_TRIALS(convert) = {{VARIANTS_OF_compare, try_compare}, {0}};
