#include "bench/sweep/draw.h"

static trivet_status gather(trivet_context *ctx, const sweep_call *c, const trivet_array *a)
{
    (void)c;
    return trivet_gather(ctx, a[0], a[1], a[2], 0);
}

static trivet_status gather_rows(trivet_context *ctx, const sweep_call *c, const trivet_array *a)
{
    return trivet_gather_rows(
        ctx, trivet_as_matrix(a[0], a[2].count, c->columns, c->columns),
        trivet_as_matrix(a[1], a[1].count / c->columns, c->columns, c->columns), a[2], 0);
}

static trivet_status scatter(trivet_context *ctx, const sweep_call *c, const trivet_array *a)
{
    return trivet_scatter(ctx, a[0], a[1], a[2], c->flags);
}

enum {
    MAX_COLUMNS = 1024
};

/* Mostly one of the wide ones, and else any that can reach every place. */
static trivet_type draw_type_of_indices(sweep_draw *d, size_t places)
{
    const trivet_type type = draw_integer_type(d);
    return places <= values_from_zero(type) ? type : draw_index_type(d);
}

static sweep_pattern draw_indices(sweep_draw *d, size_t places)
{
    sweep_pattern pattern = draw_pattern(d);
    pattern.range = places;
    return pattern;
}

static void add_gather(sweep_draw *d, size_t columns)
{
    const trivet_type type = draw_number_type(d);
    const size_t count = d->call.length / columns;
    const size_t places = draw_chance(d, 50) ? count : draw_size(d, 1, count);
    const trivet_type index_type = draw_type_of_indices(d, places);
    label(d, " %s by %s, %zu places", trivet_type_name(type), trivet_type_name(index_type), places);
    add_output(d, type, count * columns);
    add_input(d, type, places * columns, pattern_of(d, SHAPE_RANDOM));
    add_input(d, index_type, count, draw_indices(d, places));
}

static void draw_gather(sweep_draw *d)
{
    name_call(d, "gather", gather);
    add_gather(d, 1);
}

static void draw_gather_rows(sweep_draw *d)
{
    name_call(d, "gather_rows", gather_rows);
    d->call.columns = draw_size(d, 2, d->call.length < MAX_COLUMNS ? d->call.length : MAX_COLUMNS);
    label(d, " of %zu", d->call.columns);
    add_gather(d, d->call.columns);
}

/* Each value is made from its index, so that a peer may let any of the repeated ones win. */
static void draw_scatter(sweep_draw *d)
{
    const trivet_type type = draw_number_type(d);
    const size_t count = d->call.length;
    const bool is_permutation = draw_chance(d, 60);
    const size_t places = is_permutation || draw_chance(d, 50) ? count : draw_size(d, 100, count);
    const trivet_type index_type = draw_type_of_indices(d, places);
    name_call(d, "scatter", scatter);
    label(d, " %s by %s, %zu places", trivet_type_name(type), trivet_type_name(index_type), places);
    sweep_pattern pattern =
        is_permutation ? pattern_of(d, SHAPE_PERMUTATION) : draw_indices(d, places);
    pattern.is_whole_word = true;
    d->call.flags = is_permutation && draw_chance(d, 40) ? TRIVET_DISTINCT_INDICES : 0;
    label(d, "%s%s", is_permutation ? ", permutation" : "", d->call.flags ? ", distinct" : "");
    add_output(d, type, places);
    add_input(d, type, count, pattern);
    add_input(d, index_type, count, pattern);
}

void sweep_draw_indexing(sweep_draw *d)
{
    static sweep_drawer *const drawers[] = {draw_gather, draw_gather_rows, draw_scatter};
    DRAW_ONE_OF(d, drawers);
}
