/* Even bins, restated in the input's own type so that every device compares alike. */
#ifndef TRIVET_KERNELS_HISTOGRAM_EDGES_H
#define TRIVET_KERNELS_HISTOGRAM_EDGES_H

#include "kernels/common/element.h"

typedef struct trivet_bins {
    trivet_array edges;     /* the least element of each bin; shorter than the counts if the last
                               bins lie above the type, and empty if no element can be counted */
    size_t reached;         /* their number */
    trivet_element lowest;  /* the least element that is counted, */
    trivet_element highest; /* and the greatest */
} trivet_bins;

/* All but the edges. */
trivet_bins trivet_bound_bins(trivet_type type, size_t count, double lower, double upper);

/* Adds the edges, as a borrowed table where the context works. */
trivet_status trivet_borrow_edges(trivet_context *ctx, trivet_bins *bins, trivet_type type,
                                  size_t count, double lower, double upper);

#endif
