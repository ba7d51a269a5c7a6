/* Loans from a context are numbered, so that those of one step can be given back together. */
#ifndef TRIVET_LIB_MEMORY_MARK_H
#define TRIVET_LIB_MEMORY_MARK_H

#include <trivet/context.h>

/* The number of loans so far. It only ever grows. */
typedef uint64_t trivet_scratch_mark;

trivet_scratch_mark trivet_mark_scratch(const trivet_context *ctx);

/* Gives back the scratch memory and the tables that were borrowed since the mark. Queued work may
   go on using them, since the queue is in order. The end of a call gives back all. */
void trivet_release_scratch(trivet_context *ctx, trivet_scratch_mark since);

/* The same, but what was borrowed after the second mark stays lent. */
void trivet_release_scratch_between(trivet_context *ctx, trivet_scratch_mark since,
                                    trivet_scratch_mark until);

#endif
