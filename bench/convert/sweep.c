#include "bench/sweep/draw.h"

static trivet_status convert(trivet_context *ctx, const sweep_call *c, const trivet_array *a)
{
    return trivet_convert(ctx, a[0], a[1], c->flags);
}

static trivet_status compare(trivet_context *ctx, const sweep_call *c, const trivet_array *a)
{
    return trivet_compare(ctx, a[0], (trivet_comparison)c->op, a[1], a[2], 0);
}

static trivet_status iota(trivet_context *ctx, const sweep_call *c, const trivet_array *a)
{
    (void)c;
    return trivet_iota(ctx, a[0], 0, 1, 0);
}

/* Every type holds the values, since the peers do not saturate. */
static void draw_convert(sweep_draw *d)
{
    const trivet_type from = (trivet_type)(TRIVET_I8 + draw_below(d, TRIVET_CF64));
    const trivet_type to =
        (trivet_type)(TRIVET_I8 + (from + draw_below(d, TRIVET_CF64 - 1)) % TRIVET_CF64);
    sweep_pattern pattern = pattern_of(d, SHAPE_RANDOM);
    pattern.range = 100;
    name_call(d, "convert", convert);
    label_types(d, from, to);
    if (is_integer_type(to) && !is_integer_type(from) && draw_chance(d, 50)) {
        d->call.flags = TRIVET_TOWARD_ZERO;
        label(d, ", toward zero");
    }
    add_output(d, to, d->call.length);
    add_input(d, from, d->call.length, pattern);
}

static void draw_compare(sweep_draw *d)
{
    const trivet_type type = draw_number_type(d);
    const bool is_broadcast = draw_chance(d, 50);
    name_call(d, "compare", compare);
    draw_comparison(d);
    label_types(d, type, type);
    label(d, "%s", is_broadcast ? ", broadcast" : "");
    add_output(d, TRIVET_U8, d->call.length);
    add_input(d, type, d->call.length, pattern_of(d, SHAPE_RANDOM));
    add_input(d, type, is_broadcast ? 1 : d->call.length, pattern_of(d, SHAPE_RANDOM));
}

static void draw_iota(sweep_draw *d)
{
    const trivet_type type = draw_number_type(d);
    name_call(d, "iota", iota);
    label_types(d, type, type);
    add_output(d, type, d->call.length);
}

void sweep_draw_convert(sweep_draw *d)
{
    static sweep_drawer *const drawers[] = {draw_convert, draw_convert, draw_convert,
                                            draw_compare, draw_compare, draw_iota};
    DRAW_ONE_OF(d, drawers);
}
