/* Reductions and scans, with TRIVET_ADD, TRIVET_MUL, TRIVET_MIN or TRIVET_MAX. */
#ifndef TRIVET_REDUCE_H
#define TRIVET_REDUCE_H

#include <trivet/array.h>

TRIVET_BEGIN_DECLARATIONS

enum {
    TRIVET_EXCLUSIVE = 1 /* trivet_scan: leave in[i] out of out[i] */
};

/* out[0] = in[0] op in[1] op ...; for empty input, the operation's identity. In a sum, out's type
   is the accumulator: any integer type at least as wide as an integer input, or f64 for f32.
   Otherwise the types must match. No flags. */
TRIVET_API trivet_status trivet_reduce(trivet_context *ctx, trivet_array out, trivet_op op,
                                       trivet_array in, unsigned flags);

/* out[i] = in[0] op ... op in[i]. With TRIVET_EXCLUSIVE the same results stand one place later,
   after the identity. Out may be exactly in, and may have a wider type, as in a sum. */
TRIVET_API trivet_status trivet_scan(trivet_context *ctx, trivet_array out, trivet_op op,
                                     trivet_array in, unsigned flags);

TRIVET_END_DECLARATIONS

#endif
