/* Bringing host operands to a GPU and back. Those on the device are passed over. */
#ifndef TRIVET_LIB_CALL_TRAVEL_H
#define TRIVET_LIB_CALL_TRAVEL_H

#include "lib/call/job.h"
#include "lib/memory/mailbox.h"
#include "lib/memory/transfer.h"

/* How a job goes to a GPU. */
typedef struct trivet_offloading {
    /* Asked for. */
    bool keeps_inputs; /* a failure leaves host inputs as they were, even those that are outputs */
    bool times_kernel;
    /* Found out. */
    uint64_t kernel_nanoseconds;
    size_t chunks;    /* begun; 0 if the arrays went whole */
    bool has_fetched; /* so inputs may be gone, and there is no starting over */
    bool follows_queued_work;
} trivet_offloading;

/* Whether the call itself ran short of memory, and can be tried in another way. A driver may report
   a shortage in earlier queued work from any later call, and that must reach the application. */
bool trivet_may_start_over(const trivet_context *ctx, const trivet_offloading *offloading,
                           trivet_status status);

/* Whether the job's work takes this, as its operand i, as it is. */
static inline bool trivet_takes_value(const trivet_job *job, const trivet_operand *operand,
                                      size_t i)
{
    return job->scalar_operands >> i & 1 && trivet_is_value(operand->array);
}

trivet_extent trivet_extent_of(const trivet_operand *operand);

/* Whether operand i is sent: a host input that is no earlier input's alias. */
bool trivet_is_sent(const trivet_operand *operands, size_t i);

/* Whether operand i is an input that an output replaces. */
bool trivet_is_in_place(const trivet_job *job, size_t i);

/* Operands on their way to the device and back. */
typedef struct trivet_journey {
    const trivet_job *job;
    const trivet_operand *operands;     /* the job's, or a chunk's of them */
    trivet_operand *placed;             /* is set to them as they lie on the device */
    trivet_backup *backups;             /* NULL, or one for each */
    trivet_mail *mail;                  /* NULL unless a wait will follow the fetch */
    void *rooms[TRIVET_MAX_PARAMETERS]; /* of the outputs that come by mail */
} trivet_journey;

/* Places the operands, and sends those that are read. */
trivet_status trivet_send_operands(trivet_context *ctx, trivet_journey *journey);

trivet_status trivet_fetch_outputs(trivet_context *ctx, const trivet_journey *journey);

/* After the wait, for the outputs that came by mail. */
void trivet_deliver_outputs(const trivet_journey *journey);

#endif
