#include "kernels/histogram/edges.h"

#include "kernels/common/isa.h"

#include <float.h>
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
    trivet_array on_host = table;
    if (!trivet_is_cpu(ctx))
        TRIVET_TRY(trivet_host_scratch(ctx, &on_host, table.type, table.count));
    set_edges[table.type](on_host, key);
    return trivet_is_cpu(ctx) ? TRIVET_OK : trivet_upload(ctx, table, on_host);
}

trivet_status trivet_make_bins(trivet_context *ctx, trivet_bins *bins, trivet_type type,
                               size_t count, double lower, double upper)
{
    static size_t (*const count_reached[TRIVET_TYPE_LIMIT])(trivet_element *, const division *) =
        TYPED_TABLE(count_reached);
    const division d = {lower, upper, count};
    const double scale = (double)count / (upper - lower);
    *bins = (trivet_bins){.scale = scale < FLT_MAX ? (float)scale : FLT_MAX};
    const size_t reached = count_reached[type](&bins->highest, &d);
    if (reached == 0)
        return TRIVET_OK;
    /* A range is often computed from the data. */
    return trivet_borrow_table(
        ctx, &bins->edges,
        &(trivet_table_request){fill_edges, type, reached, &d, sizeof d, .may_not_recur = true});
}
