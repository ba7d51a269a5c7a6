#include "kernels/common/convert.h"
#include "kernels/common/convert_kernels.h"
#include "kernels/common/fill.h"
#include "kernels/common/fill_kernels.h"
#include "kernels/common/iota_kernels.h"
#include "kernels/common/strided_kernels.h"
#include "kernels/common/walk_trial.h"

static trivet_type signed_if(trivet_type type, bool is_signed)
{
    return trivet_is_float(type) ? type : trivet_integer_type(trivet_type_size(type), is_signed);
}

static void try_convert(trivet_trial *t)
{
    for (int choice = 0; choice < 4; choice++) {
        const trivet_array out = trivet_draw(t, signed_if(t->type, choice % 2), TRIVET_MAP_LENGTH);
        const double bound = choice < 2 ? 300 : 0x1p65;
        const trivet_array in =
            trivet_is_float(t->type2)
                ? trivet_draw_between(t, t->type2, TRIVET_MAP_LENGTH, -bound, bound)
                : trivet_draw(t, signed_if(t->type2, choice / 2), TRIVET_MAP_LENGTH);
        TRIVET_STEP(t, trivet_convert_array(t->ctx, out, in, choice % 2 != t->is_skewed));
    }
}

static void try_fill(trivet_trial *t)
{
    trivet_array out = trivet_draw(t, t->type, TRIVET_MAP_LENGTH);
    TRIVET_STEP(t, trivet_fill_with(t->ctx, out, (trivet_element){.u64 = t->random << 29 | 5}));
    out = trivet_draw(t, t->type, TRIVET_MAP_LENGTH);
    TRIVET_STEP(t, trivet_fill(t->ctx, out, trivet_draw(t, t->type, 1), 0));
    if (t->type != TRIVET_U32 && t->type != TRIVET_U64)
        return;
    const trivet_type pair = t->type == TRIVET_U32 ? TRIVET_CF32 : TRIVET_CF64;
    out = trivet_retype(trivet_draw(t, t->type, TRIVET_MAP_LENGTH + 1), pair);
    TRIVET_STEP(t, trivet_fill(t->ctx, out, trivet_retype(trivet_draw(t, t->type, 2), pair), 0));
}

static void try_iota(trivet_trial *t)
{
    const trivet_array out = trivet_draw(t, t->type, TRIVET_MAP_LENGTH);
    TRIVET_STEP(t, trivet_iota(t->ctx, out, INT64_C(-5000000011), 2000003, 0));
}

static void try_strided(trivet_trial *t)
{
    for (int layout = 2; layout < TRIVET_TRIED_LAYOUTS - 1; layout++) {
        const trivet_tensor out = trivet_draw_tensor(t, t->type, layout % 2, 0, 0);
        const trivet_tensor in = trivet_draw_tensor(t, t->type, layout, 0, 0);
        TRIVET_STEP(t, trivet_copy_tensor(t->ctx, out, in, 0));
    }
}

TRIVET_TRIALS(common) = {{VARIANTS_OF_convert, try_convert},
                         {VARIANTS_OF_fill, try_fill},
                         {VARIANTS_OF_iota, try_iota},
                         {VARIANTS_OF_copy_units, try_strided},
                         {0}};
