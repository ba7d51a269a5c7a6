#include "kernels/common/trial.h"
#include "kernels/elementwise/axpy_kernels.h"
#include "kernels/elementwise/binary_kernels.h"

static void try_axpy(trivet_trial *t)
{
    const trivet_array y = trivet_draw(t, t->type, TRIVET_MAP_LENGTH);
    TRIVET_STEP(t, trivet_axpy(t->ctx, y, 1.3, trivet_draw(t, t->type, y.count), 0));
}

static void try_binary(trivet_trial *t)
{
    for (trivet_op op = TRIVET_ADD; op <= TRIVET_DIV; op++) {
        const trivet_array out = trivet_draw(t, t->type, TRIVET_MAP_LENGTH);
        const trivet_array a = trivet_draw(t, t->type, t->is_skewed ? 1 : out.count);
        const trivet_array b = op == TRIVET_DIV ? trivet_draw_between(t, t->type, out.count, -9, 9)
                                                : trivet_draw(t, t->type, out.count);
        TRIVET_STEP(t, trivet_binary(t->ctx, out, op, a, b, 0));
    }
}

TRIVET_TRIALS(elementwise) = {{VARIANTS_OF_axpy, try_axpy}, {VARIANTS_OF_binary, try_binary}, {0}};
