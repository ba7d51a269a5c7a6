#include "kernels/common/trial.h"
#include "kernels/convert/compare_kernels.h"
#include "kernels/convert/complex_kernels.h"
#include "kernels/convert/half_kernels.h"

static void try_compare(trivet_trial *t)
{
    for (trivet_comparison c = TRIVET_LESS; c <= TRIVET_GREATER_EQUAL; c++) {
        const trivet_array mask = trivet_draw(t, TRIVET_U8, TRIVET_MAP_LENGTH);
        const trivet_array a = trivet_draw_between(t, t->type, mask.count, -4, 4);
        const trivet_array b = trivet_draw_between(t, t->type, t->is_skewed ? 1 : a.count, -4, 4);
        TRIVET_STEP(t, trivet_compare(t->ctx, mask, c, a, b, 0));
    }
    const trivet_array mask = trivet_draw(t, TRIVET_U8, TRIVET_MAP_LENGTH);
    const trivet_array a = trivet_draw_between(t, t->type, mask.count, -4, 4);
    TRIVET_STEP(t,
                trivet_compare(t->ctx, mask, TRIVET_LESS_EQUAL, a, trivet_scalar(t->type, 2), 0));
}

static trivet_array draw_complex(trivet_trial *t)
{
    return trivet_retype(trivet_draw(t, t->type2, 2 * (size_t)TRIVET_MAP_LENGTH), t->type);
}

static void try_complex(trivet_trial *t)
{
    trivet_array pairs = draw_complex(t);
    trivet_array parts = trivet_draw(t, t->type2, TRIVET_MAP_LENGTH);
    TRIVET_STEP(t, launch_to_complex(t->ctx, t->type, t->type2, pairs, parts));
    pairs = draw_complex(t);
    parts = trivet_draw(t, t->type2, TRIVET_MAP_LENGTH);
    TRIVET_STEP(t, launch_real_parts(t->ctx, t->type, t->type2, parts, pairs));
}

/* Any bits will do, since these programs give NaNs and denormals the same bits on every device. */
static void try_half(trivet_trial *t)
{
    const trivet_type word = trivet_word_type(t->type);
    for (int choice = 0; choice < 4; choice++) {
        const int is_bf16 = choice % 2;
        const int is_signed = choice / 2;
        const bool is_near = is_signed && trivet_is_among(t->type, TRIVET_FLOAT_TYPES);
        trivet_array halves = trivet_draw(t, TRIVET_U16, TRIVET_MAP_LENGTH);
        trivet_array others = trivet_draw(t, is_near ? t->type : word, TRIVET_MAP_LENGTH);
        TRIVET_STEP(t, launch_to_half(t->ctx, t->type, halves, others, is_bf16, is_signed));
        halves = trivet_draw(t, TRIVET_U16, TRIVET_MAP_LENGTH);
        others = trivet_draw(t, word, TRIVET_MAP_LENGTH);
        TRIVET_STEP(
            t, launch_from_half(t->ctx, t->type, others, halves, is_bf16, is_signed, t->is_skewed));
    }
}

TRIVET_TRIALS(convert) = {{VARIANTS_OF_compare, try_compare},
                          {VARIANTS_OF_to_complex, try_complex},
                          {VARIANTS_OF_to_half, try_half},
                          {0}};
