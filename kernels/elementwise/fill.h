#ifndef TRIVET_KERNELS_FILL_H
#define TRIVET_KERNELS_FILL_H

#include "kernels/common/element.h"

/* For use inside other calls. Out is on the host, or on the context's GPU. */
trivet_status trivet_fill_with(trivet_context *ctx, trivet_array out, trivet_element value);

#endif
