/* Small transfers that share the one wait at the end of their call. They pass through host memory
   of the context's own, so the caller's is safe even if the call fails before that wait. */
#ifndef TRIVET_LIB_MEMORY_MAILBOX_H
#define TRIVET_LIB_MEMORY_MAILBOX_H

#include "lib/memory/buffer.h"

/* The room that one call has left. Start from zeros. */
typedef struct trivet_mail {
    size_t sent_bytes;
    size_t expected_bytes;
} trivet_mail;

/* Room for bytes on their way to the device, or from it; NULL if they must go another way. */
void *trivet_outgoing_room(trivet_context *ctx, trivet_mail *mail, size_t bytes);
void *trivet_incoming_room(trivet_context *ctx, trivet_mail *mail, size_t bytes);

/* Both are queued. What comes in is in its room after the next wait. */
trivet_status trivet_post(trivet_context *ctx, trivet_place to, void *room, const void *from,
                          size_t bytes);
trivet_status trivet_request(trivet_context *ctx, void *room, trivet_place from, size_t bytes);

/* Makes the array a device view of its incoming room, if kernels can write there themselves. */
bool trivet_point_at_room(const trivet_context *ctx, trivet_array *array, const void *room);

/* The queue must have finished. */
void trivet_close_mailbox(trivet_context *ctx);

#endif
