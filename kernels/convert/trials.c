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

/* A variant's real side is the other type of its width in the second run. */
static trivet_array draw_side(trivet_trial *t, trivet_type type, bool is_complex)
{
    if (is_complex)
        return trivet_retype(trivet_draw(t, type, 2 * (size_t)TRIVET_MAP_LENGTH),
                             type == TRIVET_F32 ? TRIVET_CF32 : TRIVET_CF64);
    if (trivet_is_half(type))
        return trivet_retype(trivet_draw(t, TRIVET_U16, TRIVET_MAP_LENGTH),
                             t->is_skewed ? TRIVET_BF16 : type);
    if (t->is_skewed && !trivet_is_float(type))
        type = trivet_integer_type(trivet_type_size(type), true);
    return trivet_draw(t, type, TRIVET_MAP_LENGTH);
}

static void try_complex(trivet_trial *t)
{
    for (int makes_complex = 0; makes_complex < 2; makes_complex++) {
        if (!trivet_is_among(makes_complex ? t->type : t->type2, TRIVET_FLOAT_TYPES))
            continue;
        const trivet_array out = draw_side(t, t->type, makes_complex);
        const trivet_array in = draw_side(t, t->type2, !makes_complex);
        TRIVET_STEP(t, trivet_convert(t->ctx, out, in, 0));
    }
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
                          {VARIANTS_OF_change_domain, try_complex},
                          {VARIANTS_OF_to_half, try_half},
                          {0}};
