#include "kernels/common/trial.h"
#include "kernels/scan/scan_kernels.h"
#include "kernels/scan/shape.h"

static void scan(trivet_trial *t, trivet_op op, trivet_type in_type)
{
    const size_t length = 3 * (SCAN_TILE_BYTES / trivet_type_size(t->type)) + 701;
    const trivet_array out = trivet_draw(t, t->type, length);
    const trivet_array in = trivet_draw_for(t, in_type, length, op);
    TRIVET_STEP(t, trivet_scan(t->ctx, out, op, in, op % 2 == t->is_skewed ? TRIVET_EXCLUSIVE : 0));
}

static void try_scan(trivet_trial *t)
{
    for (trivet_op op = TRIVET_ADD; op <= TRIVET_MAX; op++)
        scan(t, op, t->type);
    const size_t size = trivet_type_size(t->type);
    if (trivet_is_float(t->type))
        scan(t, TRIVET_ADD, TRIVET_F32);
    else if (size > 1)
        scan(t, TRIVET_ADD,
             trivet_integer_type(t->is_skewed ? size / 2 : 1, trivet_is_signed_integer(t->type)));
}

TRIVET_TRIALS(scan) = {{VARIANTS_OF_scan_tiles, try_scan}, {0}};
