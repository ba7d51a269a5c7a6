/* Marks on a context's queue, and the time between them. */
#ifndef TRIVET_MARKS_H
#define TRIVET_MARKS_H

#include <trivet/context.h>

TRIVET_BEGIN_DECLARATIONS

/* The moment at which a context's queue has finished all the calls made before the mark. */
typedef struct trivet_mark trivet_mark;

/* Puts a new mark on the queue. It does not wait, and under auto it does not start the device.
   The caller owns the mark, and frees it with trivet_free_mark. On failure *mark is NULL. */
TRIVET_API trivet_status trivet_make_mark(trivet_context *ctx, trivet_mark **mark);

/* Waits until the queue has reached the second mark, but not for later work, and gives the time
   from the first. That includes time in which the device was idle, and is at least the time of the
   calls between them that ran on the CPU. Both marks must be ctx's, and "to" must not be the
   earlier. They can be used any number of times. On failure *seconds is 0.

   If the device is lost, or fails to tell the time, a named back end gives an error. Under auto
   both calls then go by the host's clock, and the next trivet_wait reports a loss. */
TRIVET_API trivet_status trivet_time_between(trivet_context *ctx, double *seconds,
                                             const trivet_mark *from, const trivet_mark *to);

/* NULL is ignored. It does not wait, and is safe before the queue has reached the mark, on any
   thread, and after trivet_close. */
TRIVET_API void trivet_free_mark(trivet_mark *mark);

TRIVET_END_DECLARATIONS

#endif
