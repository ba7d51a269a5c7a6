#include "kernels/common/trial.h"
#include "kernels/random/random_kernels.h"

/* The ends are parts of blocks. */
static void try_random(trivet_trial *t)
{
    const uint64_t far = UINT64_C(0x123456789ab);
    const trivet_array out =
        trivet_draw(t, t->type, TRIVET_MAP_LENGTH * (16 / trivet_type_size(t->type)));
    if (!trivet_is_float(t->type))
        TRIVET_STEP(t, trivet_random_bits(t->ctx, out, far, 7, far + t->is_skewed, 0));
    else
        TRIVET_STEP(t, (t->is_skewed ? trivet_random_normal
                                     : trivet_random_uniform)(t->ctx, out, far, 7, far, 0));
}

TRIVET_TRIALS(random) = {{VARIANTS_OF_draw_blocks, try_random}, {0}};
