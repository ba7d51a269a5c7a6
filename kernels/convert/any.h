/* Conversions between any two element types, on non-empty arrays that are where the context works.
 */
#ifndef TRIVET_KERNELS_CONVERT_ANY_H
#define TRIVET_KERNELS_CONVERT_ANY_H

#include "lib/family.h"

trivet_status trivet_convert_any(trivet_context *ctx, trivet_array out, trivet_array in,
                                 bool truncates);

#endif
