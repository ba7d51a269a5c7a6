#include "kernels/common/trial.h"
#include "kernels/scan/scan_kernels.h"
#include "kernels/scan/shape.h"

/* A variant serves both integer types of its width, and the second run takes the signed ones. */
static trivet_type type_of(const trivet_trial *t, size_t size)
{
    if (trivet_is_float(t->type))
        return size == sizeof(float) ? TRIVET_F32 : TRIVET_F64;
    return trivet_integer_type(size, t->is_skewed);
}

static void scan(trivet_trial *t, trivet_op op, size_t in_size)
{
    const size_t size = trivet_type_size(t->type);
    const size_t length = 3 * (SCAN_TILE_BYTES / size) + 701;
    const trivet_array out = trivet_draw(t, type_of(t, size), length);
    const trivet_array in = trivet_draw_for(t, type_of(t, in_size), length, op);
    TRIVET_STEP(t, trivet_scan(t->ctx, out, op, in, op % 2 == t->is_skewed ? TRIVET_EXCLUSIVE : 0));
}

static void try_scan(trivet_trial *t)
{
    const size_t size = trivet_type_size(t->type);
    for (trivet_op op = TRIVET_ADD; op <= TRIVET_MAX; op++)
        scan(t, op, size);
    for (size_t narrow = trivet_is_float(t->type) ? sizeof(float) : 1; narrow < size; narrow *= 2)
        scan(t, TRIVET_ADD, narrow);
}

TRIVET_TRIALS(scan) = {{VARIANTS_OF_scan_tiles, try_scan}, {0}};
