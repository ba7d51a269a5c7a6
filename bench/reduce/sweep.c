#include "bench/sweep/draw.h"

static trivet_status reduce(trivet_context *ctx, const sweep_call *c, const trivet_array *a)
{
    return trivet_reduce(ctx, a[0], (trivet_op)c->op, a[1], 0);
}

static trivet_status dot(trivet_context *ctx, const sweep_call *c, const trivet_array *a)
{
    (void)c;
    return trivet_dot(ctx, a[0], a[1], a[2], 0);
}

static trivet_status argmin(trivet_context *ctx, const sweep_call *c, const trivet_array *a)
{
    (void)c;
    return trivet_argmin(ctx, a[0], a[1], 0);
}

static trivet_status argmax(trivet_context *ctx, const sweep_call *c, const trivet_array *a)
{
    (void)c;
    return trivet_argmax(ctx, a[0], a[1], 0);
}

static void draw_reduce(sweep_draw *d)
{
    const trivet_type type = draw_number_type(d);
    name_call(d, "reduce", reduce);
    const trivet_op op = draw_op(d, TRIVET_MAX);
    add_output(d, op == TRIVET_ADD ? draw_accumulator(d, type) : type, 1);
    label_types(d, type, d->call.operands[0].type);
    add_input(d, type, d->call.length, draw_pattern_for(d, op));
}

static void draw_dot(sweep_draw *d)
{
    const trivet_type type = draw_chance(d, 50) ? draw_float_type(d) : draw_integer_type(d);
    name_call(d, "dot", dot);
    add_output(d, draw_accumulator(d, type), 1);
    label_types(d, type, d->call.operands[0].type);
    add_input(d, type, d->call.length, pattern_of(d, SHAPE_SIGNS));
    add_input(d, type, d->call.length, pattern_of(d, SHAPE_SIGNS));
}

static void draw_extreme(sweep_draw *d)
{
    const trivet_type type = draw_number_type(d);
    if (draw_chance(d, 50))
        name_call(d, "argmin", argmin);
    else
        name_call(d, "argmax", argmax);
    label_types(d, type, type);
    add_output(d, draw_index_type(d), 1);
    add_input(d, type, d->call.length, draw_pattern(d));
}

void sweep_draw_reduce(sweep_draw *d)
{
    static sweep_drawer *const drawers[] = {draw_reduce, draw_reduce, draw_dot, draw_extreme};
    DRAW_ONE_OF(d, drawers);
}
