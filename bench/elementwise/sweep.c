#include "bench/sweep/draw.h"

static trivet_status fill(trivet_context *ctx, const sweep_call *c, const trivet_array *a)
{
    (void)c;
    return trivet_fill(ctx, a[0], a[1], 0);
}

static trivet_status binary(trivet_context *ctx, const sweep_call *c, const trivet_array *a)
{
    return trivet_binary(ctx, a[0], (trivet_op)c->op, a[1], a[2], 0);
}

static trivet_status axpy(trivet_context *ctx, const sweep_call *c, const trivet_array *a)
{
    return trivet_axpy(ctx, a[0], c->lower, a[1], 0);
}

static trivet_status axpby(trivet_context *ctx, const sweep_call *c, const trivet_array *a)
{
    return trivet_axpby(ctx, a[0], trivet_scalar(a[0].type, c->lower), a[1],
                        trivet_scalar(a[0].type, c->upper), 0);
}

static void draw_fill(sweep_draw *d)
{
    const trivet_type type = (trivet_type)(TRIVET_I8 + draw_below(d, TRIVET_CF64));
    name_call(d, "fill", fill);
    label_types(d, type, type);
    add_output(d, type, d->call.length);
    add_input(d, type, 1, pattern_of(d, SHAPE_RANDOM));
}

static void draw_binary(sweep_draw *d)
{
    const trivet_type type = draw_number_type(d);
    const bool is_broadcast = draw_chance(d, 25);
    sweep_pattern first = pattern_of(d, SHAPE_RANDOM);
    sweep_pattern second = pattern_of(d, SHAPE_RANDOM);
    name_call(d, "binary", binary);
    /* The peers round a negative quotient in other ways, or cannot divide by 0. */
    if (draw_op(d, TRIVET_DIV) == TRIVET_DIV && is_integer_type(type)) {
        first.range = values_from_zero(type);
        second.least = 1;
        second.range = 100;
    }
    label_types(d, type, type);
    label(d, "%s", is_broadcast ? ", broadcast" : "");
    add_output(d, type, d->call.length);
    add_input(d, type, d->call.length, first);
    add_input(d, type, is_broadcast ? 1 : d->call.length, second);
}

/* The factors are powers of two, so a peer that fuses a product gives the same bits. */
static void draw_axpy(sweep_draw *d)
{
    const trivet_type type = draw_float_type(d);
    const bool has_beta = draw_chance(d, 50);
    name_call(d, has_beta ? "axpby" : "axpy", has_beta ? axpby : axpy);
    label_types(d, type, type);
    d->call.lower = 0.5;
    d->call.upper = has_beta ? 0.25 : 1;
    add_operand(d,
                (sweep_operand){SWEEP_UPDATED, type, d->call.length, pattern_of(d, SHAPE_RANDOM)});
    add_input(d, type, d->call.length, pattern_of(d, SHAPE_RANDOM));
}

void sweep_draw_elementwise(sweep_draw *d)
{
    static sweep_drawer *const drawers[] = {draw_fill,   draw_axpy,   draw_binary,
                                            draw_binary, draw_binary, draw_binary};
    DRAW_ONE_OF(d, drawers);
}
