/* Filling an array inside another call. */
#ifndef TRIVET_KERNELS_COMMON_FILL_H
#define TRIVET_KERNELS_COMMON_FILL_H

#include "lib/family.h"

/* Out is where the context works, and has one of TRIVET_WORD_SIZED_TYPES. */
trivet_status trivet_fill_with(trivet_context *ctx, trivet_array out, trivet_element value);

#endif
