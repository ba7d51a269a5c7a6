#include "lib/call/travel.h"

#include "lib/call/overlap.h"
#include "lib/memory/buffer.h"
#include "lib/memory/scratch.h"

trivet_extent trivet_extent_of(const trivet_operand *operand)
{
    const trivet_runs runs = trivet_runs_of(operand);
    const size_t size = trivet_type_size(operand->array.type);
    return (trivet_extent){runs.length * size, runs.count, runs.stride * size,
                           (operand->keeps_strides ? runs.stride : runs.length) * size};
}

bool trivet_may_start_over(const trivet_context *ctx, const trivet_offloading *offloading,
                           trivet_status status)
{
    return status == TRIVET_ERROR_MEMORY && !offloading->has_fetched &&
           (ctx->was_refused_memory || !offloading->follows_queued_work);
}

static bool travels(const trivet_operand *operand)
{
    return operand->array.data && operand->array.count > 0;
}

/* Operands that are one array share their device memory. */
static trivet_status place(trivet_context *ctx, const trivet_operand *operands,
                           trivet_operand *placed, size_t i)
{
    const trivet_operand *operand = &operands[i];
    const trivet_runs runs = trivet_runs_of(operand);
    const size_t stride = operand->keeps_strides ? runs.stride : runs.length;
    if (runs.count > 1)
        placed[i].strides[0] = stride;
    for (size_t j = 0; j < i; j++) {
        if (trivet_same_operand(operand, &operands[j])) {
            placed[i].array = trivet_retype(placed[j].array, operand->array.type);
            return TRIVET_OK;
        }
    }
    /* With room for a gap after the last row, which some OpenCL drivers insist on. */
    TRIVET_TRY(trivet_scratch(ctx, &placed[i].array, operand->array.type, runs.count * stride));
    placed[i].array.count -= stride - runs.length;
    return TRIVET_OK;
}

bool trivet_is_sent(const trivet_operand *operands, size_t i)
{
    for (size_t j = 0; j < i; j++) {
        if (trivet_is_read(operands[j].passing) && trivet_same_operand(&operands[i], &operands[j]))
            return false;
    }
    return travels(&operands[i]) && trivet_is_read(operands[i].passing);
}

bool trivet_is_in_place(const trivet_job *job, size_t i)
{
    const trivet_operand *operands = job->operands;
    for (size_t j = 0; j < job->operand_count && trivet_is_read(operands[i].passing); j++) {
        if (trivet_is_written(operands[j].passing) &&
            trivet_same_operand(&operands[i], &operands[j]))
            return true;
    }
    return false;
}

/* All get their memory first, so that nothing travels if it does not all fit. */
trivet_status trivet_send_operands(trivet_context *ctx, const trivet_operand *operands,
                                   size_t count, trivet_operand *placed, trivet_backup *backups)
{
    for (size_t i = 0; i < count; i++) {
        placed[i] = operands[i];
        if (travels(&operands[i]))
            TRIVET_TRY(place(ctx, operands, placed, i));
    }
    for (size_t i = 0; i < count; i++) {
        if (trivet_is_sent(operands, i))
            TRIVET_TRY(trivet_write_and_keep(ctx, trivet_place_of(placed[i].array),
                                             operands[i].array.data, trivet_extent_of(&operands[i]),
                                             backups ? &backups[i] : NULL));
    }
    return TRIVET_OK;
}

trivet_status trivet_fetch_outputs(trivet_context *ctx, const trivet_operand *operands,
                                   size_t count, const trivet_operand *placed)
{
    for (size_t i = 0; i < count; i++) {
        const trivet_operand *operand = &operands[i];
        if (travels(operand) && trivet_is_written(operand->passing))
            TRIVET_TRY(trivet_read(ctx, operand->array.data, trivet_place_of(placed[i].array),
                                   trivet_extent_of(operand)));
    }
    return TRIVET_OK;
}
