#include "bench/sweep/draw.h"

static trivet_status sort(trivet_context *ctx, const sweep_call *c, const trivet_array *a)
{
    return trivet_sort(ctx, a[0], c->flags);
}

static trivet_status sort_pairs(trivet_context *ctx, const sweep_call *c, const trivet_array *a)
{
    return trivet_sort_pairs(ctx, a[0], a[1], c->flags);
}

static trivet_status argsort(trivet_context *ctx, const sweep_call *c, const trivet_array *a)
{
    return trivet_argsort(ctx, a[0], a[1], c->flags);
}

static trivet_status lower_bound(trivet_context *ctx, const sweep_call *c, const trivet_array *a)
{
    (void)c;
    return trivet_lower_bound(ctx, a[0], a[1], a[2], 0);
}

/* Each pairing takes CUB seconds to compile, so values descend only if they have 32 bits. */
static void draw_direction(sweep_draw *d, trivet_type values)
{
    d->call.flags = trivet_type_size(values) == 4 && draw_chance(d, 30) ? TRIVET_DESCENDING : 0;
    label(d, "%s", d->call.flags ? ", descending" : "");
}

static void draw_keys(sweep_draw *d)
{
    const trivet_type type = draw_number_type(d);
    name_call(d, "sort", sort);
    label_types(d, type, type);
    draw_direction(d, TRIVET_U32);
    add_operand(d, (sweep_operand){SWEEP_SPOILED, type, d->call.length, draw_pattern(d)});
}

static void draw_pairs(sweep_draw *d)
{
    const trivet_type type = draw_number_type(d);
    const trivet_type values = draw_number_type(d);
    name_call(d, "sort_pairs", sort_pairs);
    label(d, " %s with %s", trivet_type_name(type), trivet_type_name(values));
    draw_direction(d, values);
    add_operand(d, (sweep_operand){SWEEP_SPOILED, type, d->call.length, draw_pattern(d)});
    add_operand(
        d, (sweep_operand){SWEEP_SPOILED, values, d->call.length, pattern_of(d, SHAPE_RANDOM)});
}

static void draw_argsort(sweep_draw *d)
{
    const trivet_type type = draw_number_type(d);
    const trivet_type indices = draw_index_type(d);
    name_call(d, "argsort", argsort);
    label(d, " %s into %s", trivet_type_name(type), trivet_type_name(indices));
    draw_direction(d, indices);
    add_output(d, indices, d->call.length);
    add_input(d, type, d->call.length, draw_pattern(d));
}

static void draw_search(sweep_draw *d)
{
    const trivet_type type = draw_number_type(d);
    const size_t sorted = draw_size(d, 10, d->call.length);
    name_call(d, "lower_bound", lower_bound);
    label(d, " %s among %zu", trivet_type_name(type), sorted);
    add_output(d, draw_index_type(d), d->call.length);
    add_input(d, type, sorted, pattern_of(d, SHAPE_ASCENDING));
    add_input(d, type, d->call.length, draw_pattern(d));
}

void sweep_draw_sort(sweep_draw *d)
{
    static sweep_drawer *const drawers[] = {draw_keys,  draw_keys,    draw_pairs,
                                            draw_pairs, draw_argsort, draw_search};
    DRAW_ONE_OF(d, drawers);
}
