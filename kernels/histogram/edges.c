#include "kernels/histogram/edges.h"

#include "kernels/common/isa.h"
#include "kernels/histogram/edges_kernels.h"
#include "kernels/histogram/tuning.h"

#include <string.h>

/* The key of a table of edges. */
typedef struct division {
    double lower;
    double upper;
    uint64_t bins;
} division;

static double edge_of(size_t bin, const division *d)
{
    return d->lower + (d->upper - d->lower) * (double)bin / (double)d->bins;
}

#define TYPED_SET TRIVET_NUMBER_TYPES
#define TYPED_FILE "kernels/histogram/edges_typed.h"
#include "kernels/common/each_type.h"

static trivet_status fill_edges(trivet_context *ctx, trivet_array table, const void *key)
{
    static void (*const set_edges[TRIVET_TYPE_LIMIT])(trivet_array, const division *) =
        TYPED_TABLE(set_edges);
    const division *d = key;
    trivet_array on_host = table;
    if (!trivet_is_cpu(ctx) && trivet_abilities_of(ctx)->has_f64)
        return launch_set_edges(
            ctx, table.type,
            (trivet_grid){trivet_divide_up(table.count, HISTOGRAM_GROUP), HISTOGRAM_GROUP}, table,
            d->lower, d->upper, (double)d->bins);
    if (!trivet_is_cpu(ctx))
        TRIVET_TRY(trivet_host_scratch(ctx, &on_host, table.type, table.count));
    set_edges[table.type](on_host, key);
    return trivet_is_cpu(ctx) ? TRIVET_OK : trivet_upload(ctx, table, on_host);
}

trivet_bins trivet_bound_bins(trivet_type type, size_t count, double lower, double upper)
{
    static size_t (*const count_reached[TRIVET_TYPE_LIMIT])(
        trivet_element *, trivet_element *, const division *) = TYPED_TABLE(count_reached);
    trivet_bins bins = {0};
    bins.reached =
        count_reached[type](&bins.lowest, &bins.highest, &(division){lower, upper, count});
    return bins;
}

trivet_status trivet_borrow_edges(trivet_context *ctx, trivet_bins *bins, trivet_type type,
                                  size_t count, double lower, double upper)
{
    const division d = {lower, upper, count};
    if (bins->reached == 0)
        return TRIVET_OK;
    /* A range is often computed from the data. */
    return trivet_borrow_table(ctx, &bins->edges,
                               &(trivet_table_request){fill_edges, type, bins->reached, &d,
                                                       sizeof d, .may_not_recur = true});
}
