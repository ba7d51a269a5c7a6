#include "lib/memory/mailbox.h"

#include "lib/os/os.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* Each direction has its own half, since a failed call may leave a transfer in the queue. */
    HALF_BYTES = 32 << 10,
    FLAG_OFFSET = 2 * HALF_BYTES,
    ROOM_ALIGNMENT = 64,
    MAILBOX_BYTES = FLAG_OFFSET + ROOM_ALIGNMENT
};

/* Where device memory has addresses, it is pinned and has one too. OpenCL would need it unmapped
   for that, so there it is ordinary memory. */
typedef struct trivet_mailbox {
    trivet_pinned memory;
    trivet_array on_device;
    bool is_flag_taken;
} mailbox;

static bool pin(trivet_context *ctx, mailbox *box)
{
    trivet_reason ignored;
    if (ctx->backend->pin(ctx->queue, &box->memory, MAILBOX_BYTES, &ignored) != TRIVET_OK)
        return false;
    if (trivet_new_buffer(ctx, &box->on_device, box->memory.data, TRIVET_U8, MAILBOX_BYTES,
                          &ignored) == TRIVET_OK)
        return true;
    ctx->backend->unpin(ctx->queue, box->memory, &ignored);
    return false;
}

static bool open_mailbox(trivet_context *ctx)
{
    mailbox *box = calloc(1, sizeof *box);
    if (box && (trivet_abilities_of(ctx)->has_addresses
                    ? pin(ctx, box)
                    : (box->memory.data = trivet_os_allocate(MAILBOX_BYTES)) != NULL)) {
        ctx->mailbox = box;
        ctx->setups++;
    } else {
        free(box);
    }
    return ctx->mailbox != NULL;
}

static void *take_room(trivet_context *ctx, size_t half, size_t *taken, size_t bytes)
{
    if (bytes > HALF_BYTES - *taken || (!ctx->mailbox && !open_mailbox(ctx)))
        return NULL;
    void *room = (char *)ctx->mailbox->memory.data + half * HALF_BYTES + *taken;
    *taken += trivet_divide_up(bytes, ROOM_ALIGNMENT) * ROOM_ALIGNMENT;
    return room;
}

void *trivet_outgoing_room(trivet_context *ctx, trivet_mail *mail, size_t bytes)
{
    return take_room(ctx, 0, &mail->sent_bytes, bytes);
}

void *trivet_incoming_room(trivet_context *ctx, trivet_mail *mail, size_t bytes)
{
    return take_room(ctx, 1, &mail->expected_bytes, bytes);
}

static trivet_extent queued_row(size_t bytes)
{
    trivet_extent row = trivet_one_row(bytes);
    row.is_queued = true;
    return row;
}

trivet_status trivet_post(trivet_context *ctx, trivet_place to, void *room, const void *from,
                          size_t bytes)
{
    memcpy(room, from, bytes);
    ctx->counters.bytes_to_device += bytes;
    return ctx->backend->write(ctx->queue, to, room, queued_row(bytes), NULL, trivet_why());
}

trivet_status trivet_request(trivet_context *ctx, void *room, trivet_place from, size_t bytes)
{
    ctx->counters.bytes_from_device += bytes;
    if (from.memory == ctx->mailbox->memory.data)
        return TRIVET_OK;
    return ctx->backend->read(ctx->queue, room, from, queued_row(bytes), NULL, trivet_why());
}

bool trivet_point_at_room(const trivet_context *ctx, trivet_array *array, const void *room)
{
    const mailbox *box = ctx->mailbox;
    if (!box->on_device.buffer)
        return false;
    const size_t offset = (size_t)((const char *)room - (const char *)box->memory.data);
    *array =
        trivet_retype(trivet_slice(box->on_device, offset, trivet_bytes_of(*array)), array->type);
    return true;
}

volatile uint32_t *trivet_take_flag(trivet_context *ctx, trivet_array *on_device)
{
    if (!trivet_abilities_of(ctx)->has_addresses || (!ctx->mailbox && !open_mailbox(ctx)) ||
        ctx->mailbox->is_flag_taken)
        return NULL;
    mailbox *box = ctx->mailbox;
    volatile uint32_t *flag = (uint32_t *)box->memory.data + FLAG_OFFSET / sizeof *flag;
    box->is_flag_taken = true;
    *on_device = trivet_retype(trivet_slice(box->on_device, FLAG_OFFSET, sizeof *flag), TRIVET_U32);
    *flag = 0;
    return flag;
}

void trivet_close_mailbox(trivet_context *ctx)
{
    mailbox *box = ctx->mailbox;
    trivet_reason ignored;
    if (!box)
        return;
    if (!box->on_device.buffer)
        trivet_os_release(box->memory.data);
    else if (!trivet_is_inherited(ctx))
        ctx->backend->unpin(ctx->queue, box->memory, &ignored);
    trivet_free_buffer(&box->on_device);
    free(box);
    ctx->mailbox = NULL;
}
