#include "bench/sweep/draw.h"

static trivet_status histogram(trivet_context *ctx, const sweep_call *c, const trivet_array *a)
{
    (void)c;
    return trivet_histogram(ctx, a[0], a[1], 0);
}

static trivet_status histogram_even(trivet_context *ctx, const sweep_call *c, const trivet_array *a)
{
    return trivet_histogram_even(ctx, a[0], a[1], c->lower, c->upper, 0);
}

enum {
    USUAL_BINS = 1 << 14,
    MAX_BINS = 1 << 24
};

static void draw_bytes(sweep_draw *d)
{
    name_call(d, "histogram", histogram);
    add_output(d, draw_index_type(d), 256);
    label_types(d, TRIVET_U8, d->call.operands[0].type);
    add_input(d, TRIVET_U8, d->call.length, draw_pattern(d));
}

/* The bins cover the values, and are no more than those. */
static void draw_even(sweep_draw *d)
{
    const trivet_type type = draw_number_type(d);
    const size_t values = is_integer_type(type) ? values_from_zero(type) - 1 : MAX_BINS;
    const size_t wanted = draw_size(d, 2, draw_chance(d, 80) ? USUAL_BINS : MAX_BINS);
    const size_t bins = wanted < values ? wanted : values;
    name_call(d, "histogram_even", histogram_even);
    add_output(d, draw_index_type(d), bins);
    label_types(d, type, d->call.operands[0].type);
    label(d, ", %zu bins", bins);
    sweep_pattern pattern = draw_pattern(d);
    pattern.range = is_integer_type(type) ? draw_size(d, bins, values) : draw_size(d, 1, 1000);
    d->call.upper = (double)pattern.range;
    d->call.agreement = SWEEP_NEAR_COUNTS;
    add_input(d, type, d->call.length, pattern);
}

void sweep_draw_histogram(sweep_draw *d)
{
    static sweep_drawer *const drawers[] = {draw_bytes, draw_even, draw_even, draw_even, draw_even};
    DRAW_ONE_OF(d, drawers);
}
