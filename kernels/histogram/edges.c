#include "kernels/histogram/edges.h"

#include <float.h>
#include <string.h>

static double edge_of(size_t bin, size_t count, double lower, double upper)
{
    return lower + (upper - lower) * (double)bin / (double)count;
}

#define TYPED_FILE "kernels/histogram/edges_typed.h"
#include "kernels/common/each_type.h"

trivet_status trivet_make_bins(trivet_context *ctx, trivet_bins *bins, trivet_type type,
                               size_t count, double lower, double upper)
{
    static size_t (*const set_edges[TRIVET_TYPE_LIMIT])(trivet_bins *, double, double) =
        TRIVET_EACH_TYPE(set_edges);
    const double scale = (double)count / (upper - lower);
    *bins = (trivet_bins){.scale = scale < FLT_MAX ? (float)scale : FLT_MAX};
    TRIVET_TRY(trivet_host_scratch(ctx, &bins->edges, type, count));
    bins->edges.count = set_edges[type](bins, lower, upper);
    return TRIVET_OK;
}
