#include "lib/call/travel.h"

#include "lib/call/overlap.h"
#include "lib/memory/buffer.h"
#include "lib/memory/scalars.h"
#include "lib/memory/scratch.h"

#include <string.h>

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
    return trivet_is_host(operand->array) && operand->array.count > 0;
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

static bool may_go_by_mail(const trivet_journey *j, size_t i)
{
    return j->mail && travels(&j->operands[i]) && trivet_runs_of(&j->operands[i]).count == 1;
}

static bool is_only_stored(const trivet_journey *j, size_t i)
{
    for (size_t other = 0; other < j->job->operand_count; other++) {
        if (other != i && trivet_same_operand(&j->operands[i], &j->operands[other]))
            return false;
    }
    return j->job->only_stores && !trivet_is_read(j->operands[i].passing);
}

static trivet_status find_place(trivet_context *ctx, trivet_journey *j, size_t i)
{
    const trivet_operand *operand = &j->operands[i];
    trivet_array *placed = &j->placed[i].array;
    j->placed[i] = *operand;
    j->rooms[i] = trivet_is_written(operand->passing) && may_go_by_mail(j, i)
                      ? trivet_incoming_room(ctx, j->mail, trivet_bytes_of(operand->array))
                      : NULL;
    if (j->rooms[i] && is_only_stored(j, i) && trivet_point_at_room(ctx, placed, j->rooms[i]))
        return TRIVET_OK;
    if (travels(operand))
        return place(ctx, j->operands, j->placed, i);
    const bool stays = placed->count == 0 || trivet_takes_value(j->job, operand, i);
    return stays ? TRIVET_OK : trivet_place_scalar(ctx, placed);
}

static trivet_status send(trivet_context *ctx, const trivet_journey *j, size_t i)
{
    const trivet_operand *operand = &j->operands[i];
    const trivet_place to = trivet_place_of(j->placed[i].array);
    void *room = may_go_by_mail(j, i)
                     ? trivet_outgoing_room(ctx, j->mail, trivet_bytes_of(operand->array))
                     : NULL;
    return room ? trivet_post(ctx, to, room, operand->array.data, trivet_bytes_of(operand->array))
                : trivet_write_and_keep(ctx, to, operand->array.data, trivet_extent_of(operand),
                                        j->backups ? &j->backups[i] : NULL);
}

/* All get their memory first, so that nothing travels if it does not all fit. */
trivet_status trivet_send_operands(trivet_context *ctx, trivet_journey *journey)
{
    for (size_t i = 0; i < journey->job->operand_count; i++)
        TRIVET_TRY(find_place(ctx, journey, i));
    for (size_t i = 0; i < journey->job->operand_count; i++) {
        if (trivet_is_sent(journey->operands, i))
            TRIVET_TRY(send(ctx, journey, i));
    }
    return TRIVET_OK;
}

trivet_status trivet_fetch_outputs(trivet_context *ctx, const trivet_journey *journey)
{
    for (size_t i = 0; i < journey->job->operand_count; i++) {
        const trivet_operand *operand = &journey->operands[i];
        const trivet_place from = trivet_place_of(journey->placed[i].array);
        if (journey->rooms[i])
            TRIVET_TRY(
                trivet_request(ctx, journey->rooms[i], from, trivet_bytes_of(operand->array)));
        else if (travels(operand) && trivet_is_written(operand->passing))
            TRIVET_TRY(trivet_read(ctx, operand->array.data, from, trivet_extent_of(operand)));
    }
    return TRIVET_OK;
}

void trivet_deliver_outputs(const trivet_journey *journey)
{
    for (size_t i = 0; i < journey->job->operand_count; i++) {
        const trivet_operand *operand = &journey->operands[i];
        if (journey->rooms[i])
            memcpy(operand->array.data, journey->rooms[i], trivet_bytes_of(operand->array));
    }
}
