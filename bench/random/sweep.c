#include "bench/sweep/draw.h"

static trivet_status random_bits(trivet_context *ctx, const sweep_call *c, const trivet_array *a)
{
    (void)c;
    return trivet_random_bits(ctx, a[0], 1, 0, 0, 0);
}

static trivet_status random_uniform(trivet_context *ctx, const sweep_call *c, const trivet_array *a)
{
    (void)c;
    return trivet_random_uniform(ctx, a[0], 1, 0, 0, 0);
}

static trivet_status random_normal(trivet_context *ctx, const sweep_call *c, const trivet_array *a)
{
    (void)c;
    return trivet_random_normal(ctx, a[0], 1, 0, 0, 0);
}

void sweep_draw_random(sweep_draw *d)
{
    const uint64_t choice = draw_below(d, 3);
    const trivet_type type = choice == 0 ? draw_integer_type(d) : draw_float_type(d);
    if (choice == 0)
        name_call(d, "random_bits", random_bits);
    else if (choice == 1)
        name_call(d, "random_uniform", random_uniform);
    else
        name_call(d, "random_normal", random_normal);
    label_types(d, type, type);
    /* cuRAND makes normal numbers in pairs, and bits in words. */
    d->call.length &= ~(size_t)3;
    d->call.agreement = SWEEP_SAME_MOMENTS;
    add_output(d, type, d->call.length);
}
