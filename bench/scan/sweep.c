#include "bench/sweep/draw.h"

static trivet_status scan(trivet_context *ctx, const sweep_call *c, const trivet_array *a)
{
    return trivet_scan(ctx, a[0], (trivet_op)c->op, a[1], c->flags);
}

void sweep_draw_scan(sweep_draw *d)
{
    const trivet_type type = draw_number_type(d);
    name_call(d, "scan", scan);
    const trivet_op op = draw_op(d, TRIVET_MAX);
    add_output(d, op == TRIVET_ADD ? draw_accumulator(d, type) : type, d->call.length);
    label_types(d, type, d->call.operands[0].type);
    d->call.flags = draw_chance(d, 50) ? TRIVET_EXCLUSIVE : 0;
    label(d, "%s", d->call.flags ? ", exclusive" : "");
    add_input(d, type, d->call.length, draw_pattern_for(d, op));
}
