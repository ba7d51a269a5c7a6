#include "bench/sweep/draw.h"

static trivet_status select_by_mask(trivet_context *ctx, const sweep_call *c, const trivet_array *a)
{
    (void)c;
    return trivet_select(ctx, a[0], a[1], a[2], a[3], 0);
}

static trivet_status select_if(trivet_context *ctx, const sweep_call *c, const trivet_array *a)
{
    return trivet_select_if(ctx, a[0], a[1], (trivet_comparison)c->op, a[2], a[3], 0);
}

static trivet_status unique(trivet_context *ctx, const sweep_call *c, const trivet_array *a)
{
    (void)c;
    return trivet_unique(ctx, a[0], a[1], a[2], 0);
}

static trivet_status reduce_by_key(trivet_context *ctx, const sweep_call *c, const trivet_array *a)
{
    return trivet_reduce_by_key(ctx, a[0], a[1], a[2], (trivet_op)c->op, a[3], a[4], 0);
}

static trivet_type add_outputs(sweep_draw *d)
{
    const trivet_type type = draw_number_type(d);
    label_types(d, type, type);
    add_output(d, type, d->call.length);
    add_output(d, draw_index_type(d), 1);
    return type;
}

/* Short runs are the more usual. */
static sweep_pattern draw_runs(sweep_draw *d)
{
    sweep_pattern pattern = pattern_of(d, SHAPE_RUNS);
    pattern.period = draw_size(d, 1, draw_chance(d, 50) ? 100 : d->call.length);
    label(d, ", runs of %zu", (size_t)pattern.period);
    return pattern;
}

static void draw_by_mask(sweep_draw *d)
{
    static const int percents[] = {1, 10, 50, 50, 90, 100};
    sweep_pattern mask = pattern_of(d, SHAPE_MASK);
    mask.period = (uint64_t)percents[draw_below(d, sizeof percents / sizeof *percents)];
    name_call(d, "select", select_by_mask);
    const trivet_type type = add_outputs(d);
    label(d, ", %d%% kept", (int)mask.period);
    add_input(d, type, d->call.length, pattern_of(d, SHAPE_RANDOM));
    add_input(d, TRIVET_U8, d->call.length, mask);
}

static void draw_by_comparison(sweep_draw *d)
{
    name_call(d, "select_if", select_if);
    draw_comparison(d);
    const trivet_type type = add_outputs(d);
    add_input(d, type, d->call.length, draw_pattern(d));
    add_input(d, type, 1, pattern_of(d, SHAPE_RANDOM));
}

static void draw_unique(sweep_draw *d)
{
    name_call(d, "unique", unique);
    const trivet_type type = add_outputs(d);
    add_input(d, type, d->call.length, draw_runs(d));
}

static void draw_by_key(sweep_draw *d)
{
    const trivet_type type = draw_number_type(d);
    name_call(d, "reduce_by_key", reduce_by_key);
    const trivet_op op = draw_op(d, TRIVET_MAX);
    const trivet_type out_type = op == TRIVET_ADD ? draw_accumulator(d, type) : type;
    /* Each pairing takes CUB seconds to compile, so only plain sums get every width of key. */
    const trivet_type key_type =
        op == TRIVET_ADD && out_type == type ? draw_number_type(d) : TRIVET_I32;
    label_types(d, type, out_type);
    label(d, " by %s", trivet_type_name(key_type));
    add_output(d, key_type, d->call.length);
    add_output(d, out_type, d->call.length);
    add_output(d, draw_index_type(d), 1);
    add_input(d, key_type, d->call.length, draw_runs(d));
    add_input(d, type, d->call.length, draw_pattern_for(d, op));
}

void sweep_draw_select(sweep_draw *d)
{
    static sweep_drawer *const drawers[] = {draw_by_mask, draw_by_comparison, draw_unique,
                                            draw_by_key};
    DRAW_ONE_OF(d, drawers);
}
