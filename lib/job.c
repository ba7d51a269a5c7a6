#include "lib/job.h"

#include "lib/float_mode.h"

static trivet_status check(const trivet_context *ctx, const trivet_job *job)
{
    TRIVET_TRY(trivet_check_context(ctx));
    TRIVET_TRY(trivet_check_operands(job->operands, job->operand_count));
    for (size_t i = 0; i < job->operand_count; i++) {
        const trivet_buffer *buffer = job->operands[i].array.buffer;
        if (buffer && buffer->ctx != ctx)
            return TRIVET_REFUSE("%s belongs to another context; bring it over with trivet_copy",
                                 job->operands[i].name);
    }
    if (job->flags & ~job->known_flags)
        return TRIVET_REFUSE("flags has bits 0x%x, which this call does not know",
                             job->flags & ~job->known_flags);
    return job->check(job->operands, job->details);
}

static bool has_output(const trivet_job *job)
{
    for (size_t i = 0; i < job->operand_count; i++) {
        if (trivet_is_written(job->operands[i].passing) && job->operands[i].array.count > 0)
            return true;
    }
    return false;
}

static trivet_status run_on_cpu(trivet_context *ctx, const trivet_job *job)
{
    trivet_array arrays[TRIVET_MAX_PARAMETERS];
    for (size_t i = 0; i < job->operand_count; i++)
        arrays[i] = trivet_on_host(job->operands[i].array);
    return job->on_cpu(ctx, arrays, job->details);
}

trivet_status trivet_upload(trivet_context *ctx, trivet_array *copy, trivet_array host)
{
    TRIVET_TRY(trivet_scratch(ctx, copy, host.type, host.count));
    return ctx->backend->write(ctx->queue, trivet_place_of(*copy), host.data,
                               trivet_one_row(trivet_bytes_of(host)), trivet_why());
}

trivet_status trivet_copy_on_device(trivet_context *ctx, trivet_array out, trivet_array in)
{
    if (in.count == 0)
        return TRIVET_OK;
    return ctx->backend->copy(ctx->queue, trivet_place_of(out), trivet_place_of(in),
                              trivet_bytes_of(in), trivet_why());
}

static bool needs_staging(const trivet_operand *operand)
{
    return operand->array.data && operand->array.count > 0;
}

/* Gives host operand i device memory. Operands that are one array share it, and travel once. */
static trivet_status stage(trivet_context *ctx, const trivet_job *job, trivet_array *arrays,
                           size_t i)
{
    const trivet_operand *operand = &job->operands[i];
    bool is_placed = false;
    bool is_sent = false;
    for (size_t j = 0; j < i; j++) {
        if (trivet_same_operand(operand, &job->operands[j])) {
            arrays[i] = trivet_retype(arrays[j], operand->array.type);
            is_placed = true;
            is_sent |= trivet_is_read(job->operands[j].passing);
        }
    }
    if (!is_placed) {
        /* With room for a gap after the last row, which some OpenCL drivers insist on. */
        const size_t count = operand->array.count;
        TRIVET_TRY(trivet_scratch(ctx, &arrays[i], operand->array.type,
                                  count + operand->row_stride - operand->row_length));
        arrays[i].count = count;
    }
    if (is_sent || !trivet_is_read(operand->passing))
        return TRIVET_OK;
    return ctx->backend->write(ctx->queue, trivet_place_of(arrays[i]), operand->array.data,
                               trivet_extent_of(operand), trivet_why());
}

static trivet_status run_on_gpu(trivet_context *ctx, const trivet_job *job)
{
    trivet_array arrays[TRIVET_MAX_PARAMETERS];
    bool uses_host = false;
    for (size_t i = 0; i < job->operand_count; i++) {
        arrays[i] = job->operands[i].array;
        uses_host |= arrays[i].data != NULL;
        if (needs_staging(&job->operands[i]))
            TRIVET_TRY(stage(ctx, job, arrays, i));
    }
    TRIVET_TRY(job->on_gpu(ctx, arrays, job->details));
    if (!uses_host)
        return TRIVET_OK;
    for (size_t i = 0; i < job->operand_count; i++) {
        const trivet_operand *operand = &job->operands[i];
        if (needs_staging(operand) && trivet_is_written(operand->passing))
            TRIVET_TRY(ctx->backend->read(ctx->queue, operand->array.data,
                                          trivet_place_of(arrays[i]), trivet_extent_of(operand),
                                          trivet_why()));
    }
    return trivet_finish(ctx);
}

static bool may_run_on_cpu(const trivet_context *ctx, const trivet_job *job)
{
    for (size_t i = 0; i < job->operand_count; i++) {
        if (job->operands[i].array.buffer)
            return false;
    }
    return ctx->is_auto && !trivet_is_cpu(ctx);
}

static trivet_status run(trivet_context *ctx, const trivet_job *job)
{
    trivet_status status = job->prepare ? job->prepare(ctx, job->details) : TRIVET_OK;
    trivet_reclaim_scratch(ctx);
    if (status == TRIVET_OK)
        status = trivet_is_cpu(ctx) ? run_on_cpu(ctx, job) : run_on_gpu(ctx, job);
    trivet_reclaim_scratch(ctx);
    /* A limit is met before anything is copied back, so the host's arrays are as they were. */
    if (status == TRIVET_ERROR_UNSUPPORTED && may_run_on_cpu(ctx, job)) {
        status = run_on_cpu(ctx, job);
        trivet_reclaim_scratch(ctx);
    }
    return status;
}

trivet_status trivet_run(trivet_context *ctx, const trivet_job *job)
{
    const trivet_float_mode mode = trivet_swap_float_mode(TRIVET_DEFAULT_FLOAT_MODE);
    trivet_status status = check(ctx, job);
    if (status == TRIVET_OK && has_output(job))
        status = run(ctx, job);
    trivet_swap_float_mode(mode);
    return trivet_report(job->name, status);
}
