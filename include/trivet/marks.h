/**
 * @file
 * Marks on a context's queue, and the time between them.
 */
#ifndef TRIVET_MARKS_H
#define TRIVET_MARKS_H

#include <trivet/context.h>

TRIVET_BEGIN_DECLARATIONS

/** The moment at which a context's queue has finished all the calls made before the mark. */
typedef struct trivet_mark trivet_mark;

/**
 * Puts a new mark on a context's queue.
 *
 * It does not wait, and under "auto" it does not start the device.
 *
 * @context
 * @param mark It receives the mark, which trivet_free_mark frees, or NULL on failure.
 * @return TRIVET_OK; TRIVET_ERROR_MEMORY; TRIVET_ERROR_DEVICE; TRIVET_ERROR_ARGUMENT; or
 *     TRIVET_ERROR_UNSUPPORTED while a CUDA graph is being captured.
 */
TRIVET_API trivet_status trivet_make_mark(trivet_context *ctx, trivet_mark **mark);

/**
 * Gives the time between two marks.
 *
 * It waits until the queue has reached the second, but not for later work. The time includes that
 * in which the device was idle, and is at least the time of the calls between the marks that ran on
 * the CPU. Marks can be used any number of times.
 *
 * If the device is lost, or fails to tell the time, a named back end gives an error. Under "auto"
 * the marks then go by the host's clock, and the next trivet_wait reports a loss.
 *
 * @param ctx The context of both marks.
 * @param seconds It receives the time, or 0 on failure.
 * @param from The first mark.
 * @param to The second, which must not be the earlier.
 * @return TRIVET_OK; TRIVET_ERROR_ARGUMENT; TRIVET_ERROR_DEVICE; or TRIVET_ERROR_UNSUPPORTED while
 *     a CUDA graph is being captured.
 */
TRIVET_API trivet_status trivet_time_between(trivet_context *ctx, double *seconds,
                                             const trivet_mark *from, const trivet_mark *to);

/**
 * Frees a mark.
 *
 * It does not wait, and is safe before the queue has reached the mark, on any thread, and after
 * trivet_close.
 *
 * @param mark A mark, or NULL, which is ignored.
 */
TRIVET_API void trivet_free_mark(trivet_mark *mark);

TRIVET_END_DECLARATIONS

#endif
