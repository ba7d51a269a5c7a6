#include "lib/call/offload.h"

#include "lib/call/chunks.h"
#include "lib/call/queue.h"
#include "lib/device/loss.h"
#include "lib/memory/mark.h"
#include "lib/memory/scratch.h"
#include "lib/os/os.h"

/* Results may be half way back when the device fails, so the inputs that they replace are kept. */
static trivet_status borrow_backups(trivet_context *ctx, const trivet_job *job,
                                    trivet_backup *backups)
{
    const trivet_operand *operands = job->operands;
    for (size_t i = 0; i < job->operand_count; i++) {
        trivet_array backup = {0};
        if (trivet_is_sent(operands, i) && trivet_is_in_place(job, i))
            TRIVET_TRY(trivet_host_scratch(ctx, &backup, operands[i].array.type,
                                           trivet_element_count(&operands[i])));
        backups[i] = (trivet_backup){backup.data, 0};
    }
    return TRIVET_OK;
}

static void restore_inputs(const trivet_context *ctx, const trivet_job *job,
                           const trivet_backup *backups)
{
    for (size_t i = 0; i < job->operand_count; i++) {
        if (backups[i].data)
            trivet_restore_backup(ctx, backups[i], job->operands[i].array.data,
                                  trivet_extent_of(&job->operands[i]));
    }
}

static trivet_status work(trivet_context *ctx, const trivet_job *job, const trivet_operand *placed,
                          trivet_offloading *offloading)
{
    if (!offloading->times_kernel)
        return job->on_gpu(ctx, placed, job->details);
    TRIVET_TRY(ctx->backend->wait(ctx->queue, trivet_why()));
    const uint64_t start = trivet_os_nanoseconds();
    TRIVET_TRY(job->on_gpu(ctx, placed, job->details));
    TRIVET_TRY(ctx->backend->wait(ctx->queue, trivet_why()));
    offloading->kernel_nanoseconds = trivet_os_nanoseconds() - start;
    return TRIVET_OK;
}

static bool uses_host(const trivet_job *job)
{
    for (size_t i = 0; i < job->operand_count; i++) {
        if (job->operands[i].array.data)
            return true;
    }
    return false;
}

static trivet_status run_whole(trivet_context *ctx, const trivet_job *job,
                               trivet_offloading *offloading)
{
    trivet_operand placed[TRIVET_MAX_PARAMETERS];
    trivet_backup backups[TRIVET_MAX_PARAMETERS] = {0};
    const bool keeps_inputs = offloading->keeps_inputs;
    if (keeps_inputs)
        TRIVET_TRY(borrow_backups(ctx, job, backups));
    TRIVET_TRY(trivet_send_operands(ctx, job->operands, job->operand_count, placed,
                                    keeps_inputs ? backups : NULL));
    ctx->has_queued_work = true;
    TRIVET_TRY(work(ctx, job, placed, offloading));
    if (!uses_host(job))
        return TRIVET_OK;
    for (size_t i = 0; i < job->operand_count && keeps_inputs; i++) {
        if (backups[i].data)
            trivet_finish_backup(ctx, backups[i], job->operands[i].array.data,
                                 trivet_extent_of(&job->operands[i]));
    }
    offloading->has_fetched = true;
    trivet_status status = trivet_fetch_outputs(ctx, job->operands, job->operand_count, placed);
    if (status == TRIVET_OK)
        status = trivet_finish(ctx);
    if (keeps_inputs && trivet_settle(ctx, status) != TRIVET_OK && status != TRIVET_ERROR_INDEX)
        restore_inputs(ctx, job, backups);
    return status;
}

static trivet_status run_whole_or_chunked(trivet_context *ctx, const trivet_job *job,
                                          trivet_offloading *offloading)
{
    const trivet_reason earlier_failure = *trivet_why();
    trivet_status status =
        trivet_is_worth_chunking(ctx, job) ? TRIVET_ERROR_MEMORY : run_whole(ctx, job, offloading);
    if (status == TRIVET_ERROR_MEMORY && !offloading->has_fetched)
        status = trivet_run_in_chunks(ctx, job, offloading);
    if (status == TRIVET_OK)
        *trivet_why() = earlier_failure;
    return status;
}

trivet_status trivet_offload(trivet_context *ctx, const trivet_job *job,
                             trivet_offloading *offloading)
{
    trivet_status status = job->prepare ? job->prepare(ctx, job->details) : TRIVET_OK;
    if (status == TRIVET_OK)
        status = trivet_can_be_chunked(job, offloading) ? run_whole_or_chunked(ctx, job, offloading)
                                                        : run_whole(ctx, job, offloading);
    trivet_settle(ctx, status);
    trivet_release_scratch(ctx, 0);
    return status;
}
